#include "lib/app/posting/reporting.h"

#include <limits>

#include "lib/app/moderation/removal.h"
#include "lib/forum/media/rows.h"
#include "lib/forum/posts/moves.h"
#include "lib/moderation/access/writing.h"
#include "lib/people/accounts/tenure.h"
#include "lib/prose/fields.h"
#include "lib/store/rate_limits.h"

namespace breakroom::actions {
namespace {

constexpr int kMaxNote = 2000;

std::optional<posts::Post> lock_shown(Transaction& tx, const PostId& key) {
  lock_post(tx, key);
  const auto found = posts::read(tx, PostRanges(std::vector{key}), Include::kShown);
  return found.empty() ? std::nullopt : std::optional(found.front());
}

}  // namespace

void hide_if_reported(Transaction& tx, const PostId& key) {
  const auto enough = tx.context.config.moderation.reports_to_hide;
  if (enough == 0 || reports::count_towards_hiding(tx, key) < enough) return;
  const auto shown = lock_shown(tx, key);
  if (!shown || shown->by_staff) return;
  change_state(tx, key, PostState::kReported);
  staff::add_to_log(tx, "", name_of(Act::kHide), key, "", tx.context.clock.minute());
}

void report_post(const Context& context, const Member& member, const PostRef& post,
                 const reports::Report& report) {
  const Config& config = context.config;
  Transaction tx(context);
  const Board board = access::require_board(tx, post.board);
  const sanctions::Status status = access::require_participant(context, tx, member, board);
  if (report.reason == reports::Reason::kTakedown) throw missing(Field::kReason);
  const std::string note = checked_text(report.note, Field::kNote, kMaxNote, Need::kOptional);
  if (status.reports_muted) throw Refusal(Code::kReportsMuted);
  const auto shown = lock_shown(tx, {board.id, post.thread, post.post});
  if (!shown) throw not_found();
  rate_limits::consume(context, tx,
                       {Code::kTooManyReports, config.limits.reports_per_hour, Hours(1)},
                       member.id().str());

  // One mailbox can hold any number of recovered accounts, and pass from one to the next.
  const bool is_established =
      !member.account.was_recovered &&
      accounts::tenure_of(context, tx, member.id()).last_older_post <
          posts::serial_of(tx, shown->key) &&
      access::has_waited(context, member, Days(config.moderation.established_days));
  reports::add(tx.context, tx, shown->key, reports::Reporter{member.id(), is_established},
               {report.reason, note});
  hide_if_reported(tx, shown->key);
  tx.commit();
}

PostRef post_of_file(const Context& context, const PastedFile& file) {
  db::Tx tx(context.db, db::Tx::Mode::kSnapshot);
  const auto owner = media::find_owner(tx, file.name);
  const auto* key = owner ? std::get_if<PostId>(&owner->post) : nullptr;
  if (key == nullptr)
    return {file.board, ThreadNumber(std::numeric_limits<int>::max()), kOpeningPost};
  return {BoardName::parse(access::require_board(tx, key->board).name), key->thread, key->post};
}

void request_takedown(const Context& context, const PostRef& post, std::string_view note) {
  const reports::Report report{reports::Reason::kTakedown,
                               checked_text(note, Field::kNote, kMaxNote, Need::kRequired)};
  Transaction tx(context);
  rate_limits::consume(context, tx, {Code::kTooManyTakedownsOfPost, 3, Days(1)}, post.str());
  rate_limits::consume(context, tx, {Code::kTooManyTakedowns, 60, Hours(1)}, "");
  const PostRef now = posts::follow(tx, post);
  if (const auto board = access::find_board(tx, now.board)) {
    const PostId key{board->id, now.thread, now.post};
    if (!posts::those_that_show(tx, {key}).empty()) {
      reports::add(tx.context, tx, key, std::nullopt, report);
    } else if (access::may_read(std::nullopt, *board)) {
      throw Refusal(Refusal::Kind::kInvalid, Code::kNoSuchPost);
    }
  }
  tx.commit();
}

}  // namespace breakroom::actions
