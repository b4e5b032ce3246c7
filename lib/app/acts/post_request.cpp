#include "lib/app/acts/post_request.h"

#include "lib/forum/posts/authorships.h"
#include "lib/moderation/access/place.h"
#include "lib/store/rate_limits.h"

namespace breakroom::acts {
namespace {

constexpr std::int64_t kAttemptsPerHour = 200;
constexpr std::int64_t kCostOfAMiss = 20;

void require_state(const LockedPost& post, Needs needs) {
  if (needs == Needs::kAnyState || (needs == Needs::kOpensOrInShown && post.id.opens_thread()))
    return;
  if (post.thread_state == PostState::kDeleted) throw Refusal(Code::kThreadDeleted);
  if (needs == Needs::kOpensOrInShown && post.thread_state == PostState::kReported)
    throw Refusal(Code::kThreadHidden);
  if (needs == Needs::kNotDeleted && post.state == PostState::kDeleted)
    throw Refusal(Code::kPostDeleted);
}

}  // namespace

std::vector<PostRef> chosen_posts(const Fields& fields) {
  std::vector<PostRef> refs;
  for (const std::string& typed : fields.all("post")) refs.push_back(PostRef::parse(typed));
  if (refs.empty() || std::ssize(refs) > kMaxPostsAtOnce)
    throw Refusal(Code::kChoosePosts, {{"limit", kMaxPostsAtOnce}});
  return refs;
}

void PostRequest::for_each(Acting& acting, Needs needs,
                           const std::function<void(const LockedPost&)>& work) const {
  std::set<PostId> ids;
  for (const Place& place : access::moderated_places(acting.tx, acting.staff, posts)) {
    if (needs != Needs::kThread) {
      ids.insert(place.post);
    } else if (!posts::read(acting.tx, place.post, Include::kHiddenToo).empty()) {
      ids.insert(place.post.opening_post());
    }
  }
  acting.lock_thread_lists(ids);
  bool has_found = false;
  for (const PostId& id : ids) {
    const auto post = acting.lock(id);
    if (!post) continue;
    has_found = true;
    require_state(*post, needs);
    acting.concerns(*post);
    work(*post);
  }
  if (!has_found) throw Refusal(Code::kNoSuchPost);
}

void PostRequest::for_each_author(
    Acting& acting, const std::function<void(const LockedPost&, const crypto::Tag&)>& work) const {
  attempt_on_author(acting, access::moderated_place(acting.tx, acting.staff, posts[0]).board.id,
                    [&] {
                      for_each(acting, Needs::kAnyState, [&](const LockedPost& post) {
                        const auto author = posts::tag_of(acting.tx, post.id);
                        if (!author) throw Refusal(Code::kNoAuthor);
                        work(post, *author);
                      });
                    });
}

void PostRequest::require_board_seen(Acting& acting, const LockedPost& post) const {
  const auto is_there = [&](const PostRef& ref) {
    return boards::id_named(acting.tx, ref.board) == post.address.board_id;
  };
  if (Consent(fields).asks() && std::ranges::none_of(posts, is_there))
    throw Refusal(Code::kChangedMeanwhile,
                  {{"field", "board"}, {"length", 1}, {"value", post.address.board}});
}

void attempt_on_author(Acting& acting, BoardId board, const std::function<void()>& work) {
  acting.ask();  // A question after the look-up would tell its result for free.
  WriteTx& tx = acting.tx;
  const auto& account = acting.staff.account;
  const RefusingLimit limit(Code::kTooManyAuthorActs, kAttemptsPerHour, Hours(1));
  if (account) rate_limits::consume(tx, limit, account->str());
  tx.script("SAVEPOINT attempt");
  try {
    work();
  } catch (const Refusal& refusal) {
    if (refusal.code() != Code::kNoAuthor) throw;
    tx.script("ROLLBACK TO attempt");
    if (account) rate_limits::count(tx, limit, account->str(), kCostOfAMiss - 1);
    // The log names no post: each of its readers would learn what that author has done.
    acting.log("act.miss_author", {board});
    tx.commit();
    throw;
  }
}

}  // namespace breakroom::acts
