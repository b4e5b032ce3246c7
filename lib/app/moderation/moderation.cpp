#include <map>

#include "lib/app/moderation/author_attempts.h"
#include "lib/app/moderation/black_out.h"
#include "lib/app/moderation/post_action.h"
#include "lib/prose/fields.h"

namespace breakroom::actions {
namespace {

enum class Needs {
  kAnyState,
  kAuthor,            // Any state, and a link to its author.
  kNotDeleted,        // Neither the post nor its thread.
  kThreadNotDeleted,  // Whatever the post's own state.
  kOpensOrInShown,    // It opens its thread, or its thread shows.
};

enum class Logs { kPost, kThread, kItsOwnActs };

struct PostActRow {
  bool (*action)(const Target&);
  Needs needs;
  Logs logs;
};

#define BREAKROOM_POST_ACT_ROW(act, action, needs, logs) {action, Needs::needs, Logs::logs},
constexpr PostActRow kPostActs[] = {BREAKROOM_POST_ACTS(BREAKROOM_POST_ACT_ROW)};

// Another moderator may have acted since the page was shown.
void require_state(const posts::LockedPost& post, Needs needs) {
  const bool is_reply = !post.key.opens_thread();
  switch (post.thread_state) {
    case PostState::kShown:
      break;
    case PostState::kReported:
      if (needs == Needs::kOpensOrInShown && is_reply) throw Refusal(Code::kThreadHidden);
      break;
    case PostState::kDeleted:
      if (needs == Needs::kAnyState || needs == Needs::kAuthor) break;
      if (needs == Needs::kOpensOrInShown && !is_reply) break;
      throw Refusal(Code::kThreadDeleted);
  }
  switch (post.state) {
    case PostState::kShown:
    case PostState::kReported:
      break;
    case PostState::kDeleted:
      if (needs == Needs::kNotDeleted) throw Refusal(Code::kPostDeleted);
  }
}

}  // namespace

std::vector<ChangedPost> act_on_posts(const Context& context, const Staff& staff,
                                      const PostActRequest& typed) {
  const PostActRequest request = typed.act == Act::kBlackOut ? with_checked_names(typed) : typed;
  if (request.posts.empty() || std::ssize(request.posts) > kMaxPostsAtOnce)
    throw Refusal(Code::kChoosePosts, {{"limit", kMaxPostsAtOnce}});
  if (static_cast<std::size_t>(request.act) >= std::size(kPostActs)) throw missing(Field::kAct);
  const PostActRow& row = kPostActs[static_cast<std::size_t>(request.act)];

  Transaction tx(context);
  std::map<std::string, Board> boards;
  std::map<PostId, const Board*> keys;  // In one order, so that two moderators cannot deadlock.
  std::vector<PostRef> refs = request.posts;
  if (request.act == Act::kBlackOut) {
    for (const NameInPost& near : request.near_matches) refs.push_back(near.post);
  }
  for (const PostRef& ref : refs) {
    if (!boards.contains(ref.board.str()))
      boards.emplace(ref.board.str(), access::moderated_board(tx, staff, ref.board));
    const Board& board = boards.at(ref.board.str());
    keys.emplace(PostId{board.id, ref.thread, ref.post}, &board);
  }

  bool found = false;
  std::vector<ChangedPost> changed;
  const bool bans = request.act == Act::kBan || request.act == Act::kDeleteAndBan;
  const auto act_on_each = [&] {
    for (const auto& [key, board] : keys) {
      const auto post = lock_post(tx, key);
      if (!post) continue;
      found = true;
      require_state(*post, row.needs);
      const auto earlier = bans ? sanctions::sternest_ban_for(tx, key, tx.now()) : std::nullopt;
      if (!row.action({tx, staff, request, *board, *post})) continue;
      changed.push_back({{BoardName::parse(board->name), key.thread, key.post},
                         *post,
                         earlier.has_value(),
                         bans && (!earlier || is_sterner(request.ban, *earlier))});
      tx.note_removal(key.thread_key());
      if (row.logs != Logs::kItsOwnActs)
        tx.log(staff, request.act, row.logs == Logs::kThread ? key.opening_post() : key);
    }
  };
  if (row.needs == Needs::kAuthor) {
    attempt_on_author(tx, staff, keys.begin()->first.board, act_on_each);
  } else {
    act_on_each();
  }
  if (!found) throw Refusal(Code::kNoSuchPost);
  if (changed.empty() && request.act == Act::kBlackOut) throw Refusal(Code::kNameNotFound);
  if (request.act == Act::kKeepAndMute) tx.losses.push_back({"keep_and_mute", {}});
  ask_before_losses(tx, request.consent);
  tx.sync_files_after_commit();
  tx.commit();
  return changed;
}

}  // namespace breakroom::actions
