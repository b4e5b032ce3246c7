#include "lib/app/posting/pinning.h"

#include "lib/forum/posts/authorships.h"
#include "lib/forum/posts/pinned_replies.h"
#include "lib/moderation/access/place.h"
#include "lib/moderation/access/writing.h"
#include "lib/store/rate_limits.h"

namespace breakroom::actions {
namespace {

constexpr int kPinsPerHour = 30;

}  // namespace

PostRef pin_reply(const Context& context, const Member& member, const PinRequest& request) {
  WriteTx tx(context);
  const HeldPlace place(tx, member.as_reader(), request.reply);
  const PostId& id = place.post;
  if (access::require_participant(tx, member, place.board).warned) throw Refusal(Code::kWarned);
  if (id.opens_thread()) throw Refusal(Code::kNotAReply);
  const auto reply = LockedPost::lock(tx, id);
  access::require_writable(place.board, false);
  access::require_unlocked(posts::find_status(tx, id.thread), false);
  if (!reply || reply->state != PostState::kShown) throw Refusal(Code::kNoSuchPost);
  if (!posts::is_written_by(tx, id.opening_post(), member.key))
    throw Refusal(Code::kOnlyOpenerPins);
  const posts::Pin before = posts::pin_of(tx, id.thread);
  if ((before.reply == id.number) == request.pins) return place.ref();
  if (before.by_staff) throw Refusal(Code::kPinStands);

  if (!posts::was_published_at_once(tx, id.opening_post(), member.key)) {
    Question question{
        .button = request.pins ? PhraseKey("own.pin_anyway") : PhraseKey("own.unpin_anyway"),
        .back = place.address().path()};
    question.losses.add("ask.pin_shows_time");
    request.consent.require(question);
  }
  // For each thread, since a count for the member would tie their threads together.
  rate_limits::consume(tx, {Code::kTooManyPins, kPinsPerHour, Hours(1)}, id.thread.str());
  posts::set_pin(tx, *reply, {request.pins ? std::optional(id.number) : std::nullopt});
  tx.commit();
  return place.ref();
}

}  // namespace breakroom::actions
