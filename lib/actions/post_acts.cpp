// The acts on a post's state and text, and on its thread.
#include "lib/actions/post_action.h"
#include "lib/blackout/blackout.h"
#include "lib/fields/fields.h"
#include "lib/reading/posts.h"
#include "lib/reports/reports.h"

namespace breakroom::actions {
namespace {

constexpr Days kMuteDays{30};

bool black_out_poll(db::Tx& tx, const PostKey& key, const std::string& name) {
  std::vector<std::string> options;
  for (const auto& [post, option] : polls::read_options(tx, PostRanges(std::vector{key})))
    options.push_back(black_out(option.text, name));
  return !options.empty() && polls::set_options(tx, key.thread_key(), options);
}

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

// For good, in the post's source, HTML, title and poll.
bool black_out_name(const Target& target) {
  const auto& [tx, staff, request, board, post] = target;
  const std::string name = checked_line(request.name, Field::kName, 200, Need::kRequired);
  const std::string source = black_out(post.source, name);
  const bool was_in_poll = black_out_poll(tx, post.key, name);
  const bool was_in_title =
      post.key.opens_thread() &&
      posts::set_title(tx, post.key.thread_key(), black_out(post.title, name));
  if (source == post.source && !was_in_poll && !was_in_title) return false;
  posts::set_text(tx, post.key, source, reading::render_source(tx, board, post.key.thread, source));
  sanctions::replace_copies(tx, post.key, source);
  keep_post(target);
  return true;
}

bool pin_thread(const Target& target) {
  return posts::set_pinned(target.tx, target.post.key.thread_key(), true);
}

bool unpin_thread(const Target& target) {
  return posts::set_pinned(target.tx, target.post.key.thread_key(), false);
}

bool lock_thread(const Target& target) {
  return posts::set_locked(target.tx, target.post.key.thread_key(), true);
}

bool unlock_thread(const Target& target) {
  return posts::set_locked(target.tx, target.post.key.thread_key(), false);
}

}  // namespace breakroom::actions
