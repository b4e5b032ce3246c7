// The acts on a post's state.
#include "lib/app/moderation/post_action.h"
#include "lib/app/posting/reporting.h"
#include "lib/base/refusal/refusal.h"
#include "lib/moderation/reports.h"
#include "lib/prose/fields.h"

namespace breakroom::actions {
namespace {

constexpr Days kMuteDays{30};

}  // namespace

bool delete_post(const Target& target) {
  const PostId& key = target.post.key;
  const std::string reason = checked_reason(target.request.ban.reason, Need::kOptional);
  if (target.post.state == PostState::kDeleted) return false;
  reports::close(target.tx, key, target.tx.context.clock.minute());
  change_state(target.tx, key, PostState::kDeleted);
  if (!reason.empty()) posts::set_deletion_reason(target.tx, key, reason);
  return true;
}

bool restore_post(const Target& target) {
  switch (target.post.state) {
    case PostState::kShown:
      return false;
    case PostState::kReported:
      if (target.request.is_undo) return false;
      break;
    case PostState::kDeleted:
      change_state(target.tx, target.post.key, PostState::kShown);
  }
  if (target.request.is_undo) {
    reports::reopen(target.tx, target.post.key);
    hide_if_reported(target.tx, target.post.key);
  } else {
    keep_post(target);
  }
  return true;
}

bool purge_post(const Target& target) {
  purge(target.tx, target.post.key);
  return true;
}

// Closes the reports, shows the post again if they hid it, and keeps later ones from hiding it.
bool keep_post(const Target& target) {
  const PostId& key = target.post.key;
  const bool was_hidden = target.post.state == PostState::kReported;
  if (was_hidden) change_state(target.tx, key, PostState::kShown);
  // A second Keep, from a stale page, must not take away what undoes the first.
  const bool had_reports = !reports::reports_of(target.tx, key).empty();
  if (had_reports) reports::close(target.tx, key, target.tx.context.clock.minute());
  return reports::mark_kept(target.tx, key) || had_reports || was_hidden;
}

bool keep_and_mute(const Target& target) {
  const std::vector<AccountId> reporters =
      reports::reporters_of(target.tx.context, target.tx, target.post.key);
  if (reporters.empty()) throw Refusal(Code::kNoReporters);
  const Context& context = target.tx.context;
  for (const AccountId reporter : reporters)
    sanctions::mute_reports_until(context, target.tx, reporter, context.clock.today() + kMuteDays);
  return keep_post(target);
}

// Puts the post back in the queue, as it was before staff kept it.
bool reopen_case(const Target& target) {
  const PostId& key = target.post.key;
  const bool was_kept = reports::unmark_kept(target.tx, key);
  const bool had_reports = reports::reopen(target.tx, key);
  hide_if_reported(target.tx, key);
  return was_kept || had_reports;
}

}  // namespace breakroom::actions
