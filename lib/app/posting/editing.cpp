#include "lib/app/posting/editing.h"

#include "lib/app/moderation/removal.h"
#include "lib/app/posting/posting.h"
#include "lib/app/posting/publishing.h"
#include "lib/app/reading/contents.h"
#include "lib/app/reading/posts.h"
#include "lib/forum/media/rows.h"
#include "lib/forum/posts/authorships.h"
#include "lib/forum/search/terms.h"
#include "lib/moderation/access/writing.h"
#include "lib/moderation/reports.h"
#include "lib/store/rate_limits.h"

namespace breakroom::actions {
namespace {

// A member's post, locked.
struct Original : EditablePost {
  Board board;
  std::optional<ThreadNumber> thread;
  std::optional<PostId> key;  // None while it waits.
};

posts::Content content_of_post(db::Tx& tx, const PostId& key) {
  return reading::read_contents(tx, PostRanges(std::vector{key})).at(key);
}

bool is_moderated(Transaction& tx, const PostId& key) {
  return posts::those_that_show(tx, {key}).empty() || !reports::reports_of(tx, key).empty() ||
         staff::has_acted_on(tx, key);
}

std::optional<Code> obstacle_to_editing(Transaction& tx, const PostId& key) {
  // A post's time is rounded down to the minute, so this gives up to a minute more.
  if (posts::those_made_since(tx, {key}, tx.context.clock.minute() - kEditTime).empty())
    return Code::kEditTooLate;
  if (is_moderated(tx, key)) return Code::kEditModerated;
  if (!posts::was_published_at_once(tx.context, tx, key)) return Code::kEditAfterWait;
  return std::nullopt;
}

Original lock_original(Transaction& tx, const Member& member, const PostRef& ref) {
  const auto board = access::find_board(tx, ref.board);
  if (!board) throw Refusal(Code::kNotYourPost);
  const PostId key{board->id, ref.thread, ref.post};
  if (posts::author_of(tx.context, tx, key) != member.id() || !lock_post(tx, key))
    throw Refusal(Code::kNotYourPost);
  Original original{
      {content_of_post(tx, key), {}, obstacle_to_editing(tx, key), key.opens_thread()},
      *board,
      key.thread,
      key};
  // Its badge stays as it is, but the staff's mark decides where it may be written.
  original.content.badge.clear();
  for (reading::Post& shown : reading::read_posts(tx, {key}, Include::kShown)) {
    original.content.by_staff = shown.by_staff;
    original.files = std::move(shown.files);
  }
  return original;
}

Original lock_original(Transaction& tx, const Member& member, PendingId id) {
  const auto pending = posts::lock_pending(tx.context, tx, id);
  if (!pending || pending->post.author != member.id() || pending->failure)
    throw Refusal(Code::kNoLongerPending);
  // Staff must publish the text that they have read.
  const auto obstacle =
      pending->awaits_review() ? std::optional(Code::kEditModerated) : std::nullopt;
  return {{pending->post.content, media::files_of(tx, id), obstacle, !pending->post.thread},
          access::require_board(tx, pending->post.board),
          pending->post.thread,
          std::nullopt};
}

Original lock_own(Transaction& tx, const Member& member, const OwnPostName& name) {
  if (!accounts::lock(tx, member.id())) throw Refusal(Code::kSignedOut);
  return std::visit([&](const auto& post) { return lock_original(tx, member, post); }, name);
}

posts::Content edited_content(const Original& original, const EditRequest& request) {
  posts::Content content = original.content;
  if (request.title && original.opens_thread) content.title = checked_title(*request.title);
  if (request.text) content.source = checked_source(*request.text);
  if (content.source.empty() && !original.content.source.empty() && original.files.empty() &&
      content.poll.empty()) {
    throw Refusal(Code::kEmpty);
  }
  return content;
}

// The limits of posts, counted apart, so that a slip can be mended at once.
void consume_edit_limits(Transaction& tx, const Member& member, const Board& board, bool by_staff) {
  const std::string editor = member.id().str() + " edit";
  if (!by_staff) {
    rate_limits::consume(tx.context, tx,
                         {Code::kBoardSlowed, 1, Seconds(board.restrictions.slow_seconds)},
                         editor + " " + board.name);
  }
  rate_limits::consume(tx.context, tx,
                       {Code::kPostTooSoon, 1, Seconds(tx.context.config.limits.post_seconds)},
                       editor);
}

}  // namespace

EditablePost read_own_post(const Context& context, const Member& member, const OwnPostName& name) {
  Transaction tx(context);
  const Original original = lock_own(tx, member, name);
  return {original.content, original.files, original.obstacle, original.opens_thread};
}

Edited edit_post(const Context& context, const Member& member, const EditRequest& request) {
  Transaction tx(context);
  const Original original = lock_own(tx, member, request.post);
  if (original.obstacle) throw Refusal(*original.obstacle);
  const Board& board = original.board;
  const auto& key = original.key;
  posts::NewPost post{board.id, original.thread, edited_content(original, request), member.id()};
  if (key) {
    post.edited = key->post;
    posts::remove_edits_of(tx, *key);
  }
  if (all_text(post.content) == all_text(original.content)) {
    tx.commit();
    return {};
  }

  const Review of_author = check_author(tx, member, board, post, false);
  const Review of_text = check_text(tx, board, post.content);
  check_place(tx, board, post);
  check_before_posting(tx, member, post.content, request.check);
  consume_edit_limits(tx, member, board, post.content.by_staff);
  const bool is_held = of_author == Review::kNeeded || of_text == Review::kNeeded;
  if (!key) {
    posts::rewrite_pending(tx, std::get<PendingId>(request.post), post.content, is_held);
  } else if (is_held) {
    posts::add_pending(context, tx, post, {.due = tx.now(), .held = true});
  } else {
    apply_edit(tx, board, *key, post.content);
  }
  tx.commit();
  return {is_held};
}

void apply_edit(Transaction& tx, const Board& board, const PostId& key,
                const posts::Content& edit) {
  if (!lock_post(tx, key)) throw Refusal(Code::kNoLongerPending);
  if (is_moderated(tx, key)) throw Refusal(Code::kEditModerated);  // While the edit was held.
  posts::Content content = content_of_post(tx, key);
  content.title = edit.title;
  content.source = edit.source;
  if (key.opens_thread()) posts::set_title(tx, key.thread_key(), content.title);
  posts::set_text(tx, key, content.source,
                  reading::render_source(tx, board, key.thread, content.source),
                  search::words_of(content));
  posts::mark_edited(tx, key);
  tx.note_removal(key.thread_key());
}

}  // namespace breakroom::actions
