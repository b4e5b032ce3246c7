#include "lib/app/posting/reporting.h"

#include <limits>

#include "lib/forum/media/rows.h"
#include "lib/forum/posts/changes.h"
#include "lib/forum/posts/moves.h"
#include "lib/moderation/access/place.h"
#include "lib/moderation/access/writing.h"
#include "lib/moderation/staff/log.h"
#include "lib/prose/fields.h"
#include "lib/store/rate_limits.h"

namespace breakroom::actions {
namespace {

constexpr int kMaxNote = 2000;

}  // namespace

bool hide_if_reported(WriteTx& tx, const LockedPost& post) {
  const auto enough = tx.config.moderation.reports_to_hide;
  if (enough == 0 || reports::count_towards_hiding(tx, post.id) < enough) return false;
  const auto shown = posts::read(tx, post.id, Include::kShown);
  if (shown.empty() || shown[0].by_staff) return false;
  posts::set_state(tx, post, PostState::kReported);
  staff::add_to_log(tx, "", "act.hide", {post.address.board_id, post.id, post.address.thread});
  return true;
}

Reported report_post(const Context& context, const Member& member, const PostRef& ref,
                     const reports::Report& report) {
  const Config& config = context.config;
  WriteTx tx(context);
  const HeldPlace place(tx, member.as_reader(), ref);
  const sanctions::Status status = access::require_participant(tx, member, place.board);
  if (report.reason == reports::Reason::kTakedown) throw missing(Field::kReason);
  const std::string note = checked_text(report.note, Field::kNote, kMaxNote, Need::kOptional);
  if (status.reports_muted) throw Refusal(Code::kReportsMuted);
  const auto post = LockedPost::lock(tx, place.post);
  if (!post || posts::those_that_show(tx, {post->id}).empty()) throw not_found();
  rate_limits::consume(tx, {Code::kTooManyReports, config.limits.reports_per_hour, Hours(1)},
                       member.key.hash("reporter"));

  const bool is_established =
      access::is_counted(member) &&
      std::max(member.standing.joined_after, member.standing.voice_after) <
          posts::serial_of(tx, post->id) &&
      access::has_waited(context, member, Days(config.moderation.established_days));
  reports::add(tx, *post, reports::Reporter{member.key, is_established}, {report.reason, note});
  const bool is_hidden = hide_if_reported(tx, *post);
  tx.commit();
  return {post->ref(), is_hidden, place.board.audience.is_unattended()};
}

PostRef post_of_file(const Context& context, const PastedFile& file) {
  ReadTx tx(context);
  const auto owner = media::find_owner(tx, file.name);
  const auto* post = owner ? std::get_if<PostId>(&owner->post) : nullptr;
  if (post == nullptr)
    return {file.board, ThreadNumber(std::numeric_limits<int>::max()), kOpeningPost};
  return posts::addresses_of(tx, {post->thread}).at(post->thread).ref(post->number);
}

void request_takedown(const Context& context, const PostRef& post, std::string_view note) {
  const reports::Report report{reports::Reason::kTakedown,
                               checked_text(note, Field::kNote, kMaxNote, Need::kRequired)};
  WriteTx tx(context);
  rate_limits::consume(tx, {Code::kTooManyTakedownsOfPost, 3, Days(1)}, post.str());
  rate_limits::consume(tx, {Code::kTooManyTakedowns, 60, Hours(1)}, "");
  const auto place = access::locate(tx, post);
  const auto found = place ? LockedPost::lock(tx, place->post) : std::nullopt;
  const bool is_gone =
      !found || found->state == PostState::kDeleted || found->thread_state == PostState::kDeleted;
  if (is_gone && place && access::may_read(std::nullopt, place->board))
    throw Refusal(Refusal::Kind::kInvalid, Code::kNoSuchPost);
  if (found) reports::add(tx, *found, std::nullopt, report);
  tx.commit();
}

}  // namespace breakroom::actions
