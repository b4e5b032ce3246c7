#include "lib/app/jobs/housekeeping.h"

#include "lib/app/account/erasure.h"
#include "lib/app/jobs/link_sweep.h"
#include "lib/app/jobs/row_order.h"
#include "lib/app/moderation/removal.h"
#include "lib/app/search/word_index.h"
#include "lib/base/log.h"
#include "lib/forum/media/rows.h"
#include "lib/forum/media/sync.h"
#include "lib/forum/polls/polls.h"
#include "lib/forum/posts/pending.h"
#include "lib/moderation/reports.h"
#include "lib/moderation/retention.h"
#include "lib/moderation/staff/seats.h"
#include "lib/people/accounts/blacklist.h"
#include "lib/people/accounts/codes.h"
#include "lib/people/accounts/mailboxes.h"
#include "lib/people/companies/mail_allowance.h"
#include "lib/people/companies/requests.h"
#include "lib/people/flash.h"
#include "lib/site/freshness/thread_changes.h"
#include "lib/site/weekly_counts.h"
#include "lib/store/rate_limits.h"

namespace breakroom::actions {
namespace {

constexpr Days kRestorableDays{7};

// Runs steps, each with a report of its own, whatever became of those before.
class Steps {
 public:
  explicit Steps(const Context& context) : context_(context) {}

  void run(const std::string& name, const std::function<void(faults::Run&)>& step) {
    faults::Run run(context_.db, "housekeeping of " + name);
    run.attempt([&] { step(run); });
    run.finish();
    if (run.has_failed()) failed_ += (failed_.empty() ? "" : ", ") + name;
  }

  // For rows that one statement erases, and that nothing else hangs on.
  void at_once(const std::string& name, const std::function<void(Transaction&)>& erase) {
    run(name, [&](faults::Run&) { commit(erase); });
  }

  // Each row that `list` returns gets a transaction of its own.
  template <class List, class Erase>
  void one_by_one(const std::string& name, List list, Erase erase) {
    run(name, [&](faults::Run& run) {
      std::invoke_result_t<List, Transaction&> rows;
      commit([&](Transaction& tx) { rows = list(tx); });
      for (const auto& row : rows)
        run.attempt([&] { commit([&](Transaction& tx) { erase(tx, row); }); });
    });
  }

  void require_success() const {
    if (!failed_.empty()) throw std::runtime_error("all is done but for some of: " + failed_);
  }

 private:
  void commit(const std::function<void(Transaction&)>& work) const {
    Transaction tx(context_);
    work(tx);
    tx.commit();
  }

  const Context& context_;
  std::string failed_;
};

void expire_small_rows(const Context& context, Steps& steps) {
  const Time now = context.clock.now();
  const Date today = context.clock.today();
  steps.at_once("kept clients", [&](db::Tx& tx) { retention::expire(tx, now); });
  steps.at_once("codes", [&](db::Tx& tx) { accounts::expire_codes(tx, now); });
  steps.at_once("mail allowances", [&](db::Tx& tx) { companies::expire_mail_allowances(tx, now); });
  steps.at_once("domain requests", [&](db::Tx& tx) { companies::expire_requests(tx, today); });
  steps.at_once("seats", [&](db::Tx& tx) { staff::expire_vacant_seats(tx, today); });
  steps.at_once("closed reports", [&](db::Tx& tx) { reports::expire_closed(tx, now); });
  steps.at_once("sanctions", [&](db::Tx& tx) { sanctions::expire(tx, now); });
  steps.at_once("revoked tokens", [&](db::Tx& tx) { accounts::expire_blacklist(tx, today); });
  steps.at_once("answers", [&](db::Tx& tx) { flash::expire(tx, now); });
  steps.at_once("rate limits", [&](db::Tx& tx) { rate_limits::expire(context, tx); });
  steps.at_once("the log", [&](db::Tx& tx) { staff::expire_log(tx, now); });
  steps.at_once("rounds", [&](db::Tx& tx) {
    freshness::expire_thread_changes(tx, access::moderated_ids(tx, Staff::host_operator()));
  });
}

void purge_if_deleted(Transaction& tx, const PostId& key) {
  const auto post = lock_post(tx, key);
  // A ban keeps its copy of the text, for its appeal.
  if (post && post->state == PostState::kDeleted) posts::purge(tx, key);
}

// Staff may have kept it since it was listed.
void purge_if_expired(Transaction& tx, const ThreadId& thread) {
  const PostId opener{thread.board, thread.thread, kOpeningPost};
  if (lock_post(tx, opener) && posts::has_expired(tx, thread, tx.context.clock.today()))
    posts::purge(tx, opener);
}

void expire_posts_and_accounts(const Context& context, Steps& steps) {
  const Time now = context.clock.now();
  const Time oldest = now - kRestorableDays;
  steps.one_by_one(
      "pending posts", [&](db::Tx& tx) { return posts::expired_pending(tx, now); },
      posts::remove_pending);
  steps.one_by_one(
      "accounts", [&](db::Tx& tx) { return accounts::list_unrecoverable(context, tx); },
      erase_account);
  steps.one_by_one(
      "deleted posts", [&](db::Tx& tx) { return posts::deleted_before(tx, oldest); },
      purge_if_deleted);
  steps.one_by_one(
      "the archive", [&](db::Tx& tx) { return posts::expired_threads(tx, context.clock.today()); },
      purge_if_expired);
  steps.one_by_one(
      "deleted files", [&](db::Tx& tx) { return media::deleted_before(tx, oldest); },
      media::purge_if_deleted);
  steps.run("links", [&](faults::Run& run) { sweep_links(context, run); });
  steps.one_by_one(
      "mailboxes",
      [&](db::Tx& tx) { return accounts::lock_released_mailboxes(tx, std::nullopt, now); },
      erase_if_released);
}

void tidy(const Context& context, Steps& steps) {
  const media::Store store(context.config.paths.media);
  steps.run("row order", [&](faults::Run&) { forget_row_order(context.db); });
  steps.run("polls", [&](faults::Run&) { polls::forget_old_counts(context.db); });
  steps.at_once("withheld files", media::queue_withheld_files);
  steps.run("files", [&](faults::Run&) { media::sync_files(context.db, store); });
  steps.run("orphans", [&](faults::Run& run) {
    if (const int orphans = media::remove_orphans(context.db, store, run); orphans > 0)
      log_event("orphans removed", std::to_string(orphans));
  });
  steps.run("the search index",
            [&](faults::Run&) { search::renew_word_index(context.db, context.clock.today()); });
}

}  // namespace

void run_housekeeping(const Context& context) {
  Steps steps(context);
  steps.at_once("the weekly counts",
                [&](db::Tx& tx) { weekly_counts::record(tx, context.clock.today()); });
  expire_small_rows(context, steps);
  expire_posts_and_accounts(context, steps);
  tidy(context, steps);
  steps.require_success();
}

}  // namespace breakroom::actions
