// The acts on a post's thread.
#include "lib/app/moderation/post_action.h"
#include "lib/app/posting/posting.h"
#include "lib/app/reading/contents.h"
#include "lib/forum/posts/address.h"
#include "lib/forum/posts/moves.h"
#include "lib/forum/search/terms.h"
#include "lib/prose/fields.h"
#include "lib/prose/text/text.h"

namespace breakroom::actions {
namespace {

// A number alone is a thread of the same board.
PostRef typed_original(const Target& target) {
  const std::string typed = text::trim(target.request.original);
  return PastedAddress::parse(parse_id(typed) ? target.board.name + "/" + typed : typed).ref;
}

}  // namespace

bool pin_thread(const Target& target) {
  const auto status = posts::find_status(target.tx, target.post.key.thread_key());
  if (status && status->archived) throw Refusal(Code::kThreadArchived);
  return posts::set_pinned(target.tx, target.post.key.thread_key(), true);
}

bool unpin_thread(const Target& target) {
  return posts::set_pinned(target.tx, target.post.key.thread_key(), false);
}

bool keep_for_good(const Target& target) {
  return posts::set_preserved(target.tx, target.post.key.thread_key(), true);
}

bool stop_keeping(const Target& target) {
  const ThreadId thread = target.post.key.thread_key();
  if (!posts::set_preserved(target.tx, thread, false)) return false;
  if (posts::has_expired(target.tx, thread, target.tx.context.clock.today()))
    target.tx.losses.push_back({"expire", {{"count", 1}}});
  return true;
}

bool lock_thread(const Target& target) {
  return posts::set_locked(target.tx, target.post.key.thread_key(), true);
}

bool unlock_thread(const Target& target) {
  return posts::set_locked(target.tx, target.post.key.thread_key(), false);
}

// A board that is missing and one that is private get the same refusal.
bool lock_duplicate(const Target& target) {
  const ThreadId thread = target.post.key.thread_key();
  const PostRef typed = posts::follow(target.tx, typed_original(target));
  const auto board = access::find_board(target.tx, typed.board);
  if (!board) throw Refusal(Code::kNoSuchOriginal);
  const ThreadId original{board->id, typed.thread};
  if (!posts::may_link(target.tx, thread, original)) throw Refusal(Code::kNoSuchOriginal);
  if (posts::original_of(target.tx, original)) throw Refusal(Code::kOriginalIsDuplicate);
  return posts::lock_as_duplicate(target.tx, thread, original);
}

bool retitle_thread(const Target& target) {
  const PostId opener = target.post.key.opening_post();
  if (!posts::set_title(target.tx, opener.thread_key(), checked_title(target.request.title)))
    return false;
  const auto contents = reading::read_contents(target.tx, PostRanges(std::vector{opener}));
  posts::set_words(target.tx, {opener}, {search::words_of(contents.at(opener))});
  return true;
}

}  // namespace breakroom::actions
