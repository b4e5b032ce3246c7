// The acts on a post's state, and on its thread.
#include "lib/actions/post_action.h"
#include "lib/refusal/refusal.h"
#include "lib/reports/reports.h"

namespace breakroom::actions {
namespace {

constexpr Days kMuteDays{30};

}  // namespace

bool delete_post(const Target& target) {
  reports::close(target.tx, target.post.key);
  if (target.post.state == PostState::kDeleted) return false;
  change_state(target.tx, target.post.key, PostState::kDeleted);
  return true;
}

bool restore_post(const Target& target) {
  switch (target.post.state) {
    case PostState::kShown:
      return false;
    case PostState::kReported:
      break;
    case PostState::kDeleted:
      change_state(target.tx, target.post.key, PostState::kShown);
  }
  keep_post(target);
  return true;
}

bool purge_post(const Target& target) {
  purge(target.tx, target.post.key);
  return true;
}

// Closes the reports, shows the post again if they hid it, and keeps later ones from hiding it.
bool keep_post(const Target& target) {
  const PostKey& key = target.post.key;
  const bool was_hidden = target.post.state == PostState::kReported;
  if (was_hidden) change_state(target.tx, key, PostState::kShown);
  const bool had_reports = reports::close(target.tx, key);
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

bool pin_thread(const Target& target) {
  const auto status = posts::find_status(target.tx, target.post.key.thread_key());
  if (status && status->archived) throw Refusal(Code::kThreadArchived);
  return posts::set_pinned(target.tx, target.post.key.thread_key(), true);
}

bool unpin_thread(const Target& target) {
  return posts::set_pinned(target.tx, target.post.key.thread_key(), false);
}

bool keep_for_good(const Target& target) {
  return posts::set_kept(target.tx, target.post.key.thread_key(), true);
}

bool stop_keeping(const Target& target) {
  const ThreadKey thread = target.post.key.thread_key();
  if (!posts::set_kept(target.tx, thread, false)) return false;
  if (posts::has_expired(target.tx, thread, target.tx.context.clock.today()))
    require_consent(target.request.consent, Code::kErasesThreads, {{"count", 1}});
  return true;
}

bool lock_thread(const Target& target) {
  return posts::set_locked(target.tx, target.post.key.thread_key(), true);
}

bool unlock_thread(const Target& target) {
  return posts::set_locked(target.tx, target.post.key.thread_key(), false);
}

}  // namespace breakroom::actions
