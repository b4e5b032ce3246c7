#include "lib/app/posting/editing.h"

#include "lib/app/posting/posting.h"
#include "lib/app/posting/publishing.h"
#include "lib/app/reading/posts.h"
#include "lib/forum/media/rows.h"
#include "lib/forum/polls/agreements.h"
#include "lib/forum/posts/authorships.h"
#include "lib/forum/posts/changes.h"
#include "lib/forum/posts/pinned_replies.h"
#include "lib/forum/posts/recent.h"
#include "lib/moderation/reports.h"
#include "lib/moderation/staff/log.h"
#include "lib/store/rate_limits.h"

namespace breakroom::actions {
namespace {

// A member's post, locked.
struct Original : EditablePost {
  Place place;
  std::optional<LockedPost> published;
  std::optional<posts::LockedPending> pending;
};

bool is_moderated(ReadTx& tx, const PostId& id) {
  return posts::those_that_show(tx, {id}).empty() || !reports::reports_of(tx, id).empty() ||
         staff::has_acted_on(tx, id) || posts::pin_of(tx, id.thread) == posts::Pin{id.number, true};
}

std::optional<Code> obstacle_to_editing(ReadTx& tx, const Member& author, const PostId& id) {
  // A post's time is rounded down to the minute, so this gives up to a minute more.
  if (posts::those_made_since(tx, {id}, tx.clock.minute() - kEditTime).empty())
    return Code::kEditTooLate;
  if (is_moderated(tx, id)) return Code::kEditModerated;
  if (!posts::was_published_at_once(tx, id, author.key)) return Code::kEditAfterWait;
  return std::nullopt;
}

Original lock_original(WriteTx& tx, const Member& member, const PostRef& ref) {
  const auto found = access::locate(tx, ref);
  if (!found || !posts::is_written_by(tx, found->post, member.key))
    throw Refusal(Code::kNotYourPost);
  const HeldPlace place(tx, ref);
  const PostId id = place.post;
  const auto post = LockedPost::lock(tx, id);
  if (!post) throw Refusal(Code::kNotYourPost);
  Original original{
      {posts::content_of(tx, id), {}, obstacle_to_editing(tx, member, id), id.opens_thread()},
      place,
      post};
  // Its badge stays as it is, but the staff's mark decides where it may be written.
  original.content.badge.clear();
  original.content.descriptions.clear();  // No edit changes them.
  for (reading::Post& shown : reading::read_posts(tx, {id}, Include::kShown)) {
    original.content.by_staff = shown.by_staff;
    original.files = std::move(shown.files);
  }
  return original;
}

Original lock_original(WriteTx& tx, const Member& member, PendingId id) {
  const auto pending = posts::LockedPending::lock(tx, id);
  if (!pending || !pending->is_by(member.key) || pending->failure)
    throw Refusal(Code::kNoLongerPending);
  // Staff must publish the text that they have read.
  const auto obstacle =
      pending->awaits_review() ? std::optional(Code::kEditModerated) : std::nullopt;
  return {{pending->post.content, media::files_of(tx, id), obstacle, !pending->post.thread},
          access::require_place(tx, pending->address.ref()),
          std::nullopt,
          pending};
}

Original lock_own(WriteTx& tx, const Member& member, const OwnPostName& name) {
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
void consume_edit_limits(WriteTx& tx, const Member& member, const Board& board, bool by_staff) {
  const std::string editor = posts::poster_name(member.key, by_staff) + " edit";
  if (!by_staff) {
    rate_limits::consume(tx, {Code::kBoardSlowed, 1, Seconds(board.restrictions.slow_seconds)},
                         editor + " " + board.name);
  }
  rate_limits::consume(tx, {Code::kPostTooSoon, 1, Seconds(tx.config.limits.post_seconds)}, editor);
}

}  // namespace

std::vector<PostId> those_editable(ReadTx& tx, const Member& author,
                                   const std::vector<PostId>& own) {
  const std::vector<PostId> recent =
      posts::those_made_since(tx, own, tx.clock.minute() - kEditTime);
  std::vector<PostId> editable;
  for (const reading::Post& shown : reading::read_posts(tx, recent, Include::kShown)) {
    const Board board = access::load_board(tx, shown.address.board_id);
    try {
      check_place(tx, board,
                  {board.id, shown.id.thread, {.by_staff = shown.by_staff}, shown.id.number});
    } catch (const Refusal&) {
      continue;
    }
    if (!obstacle_to_editing(tx, author, shown.id)) editable.push_back(shown.id);
  }
  return editable;
}

EditablePost read_own_post(const Context& context, const Member& member, const OwnPostName& name) {
  WriteTx tx(context);
  const Original original = lock_own(tx, member, name);
  return {original.content, original.files, original.obstacle, original.opens_thread};
}

Edited edit_post(const Context& context, const Member& member, const EditRequest& request) {
  WriteTx tx(context);
  const Original original = lock_own(tx, member, request.post);
  if (original.obstacle) throw Refusal(*original.obstacle);
  const auto& [board, thread, id] = original.place;
  posts::NewPost post{board.id, id.thread, edited_content(original, request), std::nullopt,
                      std::nullopt};
  if (original.pending) {
    post.thread = original.pending->post.thread;
  } else {
    post.edited = id.number;
    if (request.text)
      post.content.source =
          requoted(tx, post.content.source, std::get<PostRef>(request.post), original.place);
    posts::remove_edits_of(tx, id);
  }
  if (all_text(post.content) == all_text(original.content)) {
    tx.commit();
    return {};
  }

  const Review of_author = check_author(tx, member, board, post);
  check_place(tx, board, post);
  consume_edit_limits(tx, member, board, post.content.by_staff);
  const Review of_text = check_text(tx, board, post.content);
  check_before_posting(tx, member, board, post.content, request.check,
                       original.published ? polls::LockedAgreements(tx, id).count : 0);
  const bool is_held = of_author == Review::kNeeded || of_text == Review::kNeeded;
  if (original.pending) {
    posts::rewrite_pending(tx, *original.pending, post.content, is_held);
  } else if (is_held) {
    posts::require_room_to_wait(tx, member.key);
    link_to_author(tx, posts::add_pending(tx, post, {.due = tx.clock.now(), .held = true}), member,
                   post.content.by_staff);
  } else {
    apply_edit(tx, original.published.value(), post.content);
  }
  tx.commit();
  return {is_held};
}

void apply_edit(WriteTx& tx, const LockedPost& post, const posts::Content& edit) {
  if (is_moderated(tx, post.id)) throw Refusal(Code::kEditModerated);  // While the edit was held.
  posts::Content content = posts::content_of(tx, post.id);
  content.title = edit.title;
  content.source = edit.source;
  rewrite(tx, post, content);
  posts::mark_edited(tx, post);
}

}  // namespace breakroom::actions
