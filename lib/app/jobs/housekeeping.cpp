#include "lib/app/jobs/housekeeping.h"

#include "lib/app/account/erasure.h"
#include "lib/app/acts/history.h"
#include "lib/app/jobs/row_order.h"
#include "lib/base/log.h"
#include "lib/forum/erasures.h"
#include "lib/forum/media/rows.h"
#include "lib/forum/media/sync.h"
#include "lib/forum/posts/changes.h"
#include "lib/forum/posts/pending.h"
#include "lib/forum/posts/recent.h"
#include "lib/moderation/access/moderating.h"
#include "lib/moderation/reports.h"
#include "lib/moderation/retention.h"
#include "lib/moderation/staff/log.h"
#include "lib/moderation/staff/seats.h"
#include "lib/people/accounts/blacklist.h"
#include "lib/people/accounts/codes.h"
#include "lib/people/accounts/mailboxes.h"
#include "lib/people/companies/mail_allowance.h"
#include "lib/people/companies/requests.h"
#include "lib/people/flash.h"
#include "lib/site/freshness/thread_changes.h"
#include "lib/site/site_state.h"
#include "lib/site/weekly_counts.h"
#include "lib/store/faults.h"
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

  // Erases rows that take one statement, and that nothing else hangs on.
  void at_once(const std::string& name, const std::function<void(WriteTx&)>& erase) {
    run(name, [&](faults::Run&) { commit(erase); });
  }

  // Each row that `list` returns gets a transaction of its own.
  template <class List, class Erase>
  void one_by_one(const std::string& name, List list, Erase erase) {
    run(name, [&](faults::Run& run) {
      std::invoke_result_t<List, WriteTx&> rows;
      commit([&](WriteTx& tx) { rows = list(tx); });
      for (const auto& row : rows)
        run.attempt([&] { commit([&](WriteTx& tx) { erase(tx, row); }); });
    });
  }

  void require_success() const {
    if (!failed_.empty()) throw std::runtime_error("all is done but for some of: " + failed_);
  }

 private:
  void commit(const std::function<void(WriteTx&)>& work) const {
    WriteTx tx(context_);
    work(tx);
    tx.commit();
  }

  const Context& context_;
  std::string failed_;
};

void expire_small_rows(const Context& context, Steps& steps) {
  const Time now = context.clock.now();
  const Date today = context.clock.today();
  steps.at_once("what the law obliges", [&](WriteTx& tx) { retention::expire(tx, now); });
  steps.at_once("codes", [&](WriteTx& tx) { accounts::expire_codes(tx, now); });
  steps.at_once("mail allowances",
                [&](WriteTx& tx) { companies::expire_mail_allowances(tx, now); });
  steps.at_once("domain requests", [&](WriteTx& tx) { companies::expire_requests(tx, today); });
  steps.at_once("seats", [&](WriteTx& tx) { staff::expire_vacant_seats(tx, today); });
  steps.at_once("closed reports", [&](WriteTx& tx) { reports::expire_closed(tx, now); });
  steps.at_once("the history of acts", [&](WriteTx& tx) { acts::history::expire(tx, now); });
  steps.at_once("sanctions", [&](WriteTx& tx) { sanctions::expire(tx); });
  steps.at_once("revoked tokens", [&](WriteTx& tx) { accounts::expire_blacklist(tx, today); });
  steps.at_once("erasures", erasures::expire);
  steps.at_once("flash data", [&](WriteTx& tx) { flash::expire(tx, now); });
  steps.at_once("rate limits", [&](WriteTx& tx) { rate_limits::expire(tx); });
  steps.at_once("the log", [&](WriteTx& tx) { staff::expire_log(tx, now); });
  steps.at_once("threads' changes", [&](WriteTx& tx) {
    freshness::expire_thread_changes(tx, access::moderated_ids(tx, Staff::host_operator()));
  });
}

void purge_if_deleted(WriteTx& tx, const PostId& id) {
  const auto post = LockedPost::lock(tx, id);
  if (post && post->state == PostState::kDeleted) posts::purge(tx, *post);
}

// Staff may have preserved the thread since it was listed.
void purge_if_expired(WriteTx& tx, ThreadId thread) {
  const auto opener = LockedPost::lock(tx, {thread});
  if (opener && posts::has_expired(tx, thread)) posts::purge(tx, *opener);
}

void expire_posts_and_accounts(const Context& context, Steps& steps) {
  const Time now = context.clock.now();
  const Time oldest = now - kRestorableDays;
  steps.one_by_one("pending posts", posts::expired_pending, posts::remove_pending);
  steps.one_by_one("accounts", accounts::list_unrecoverable, erase_account);
  steps.one_by_one(
      "deleted posts", [&](WriteTx& tx) { return posts::deleted_before(tx, oldest); },
      purge_if_deleted);
  steps.one_by_one(
      "the archive", [&](WriteTx& tx) { return posts::expired_threads(tx); }, purge_if_expired);
  steps.one_by_one(
      "deleted files", [&](WriteTx& tx) { return media::deleted_before(tx, oldest); },
      media::purge_if_deleted);
  steps.at_once("links", [](WriteTx& tx) {
    retention::retain_links(tx, posts::expire_authorships(tx), retention::Ending::kOther);
  });
  steps.at_once("recent posts", posts::expire_recent);
  steps.at_once("mailboxes", [](WriteTx& tx) { accounts::expire_mailboxes(tx); });
}

void tidy(const Context& context, Steps& steps) {
  steps.run("row order", [&](faults::Run&) { forget_row_order(context.db); });
  steps.at_once("withheld files", media::queue_withheld_files);
  steps.run("files", [&](faults::Run&) { media::sync_files(context); });
  steps.run("orphans", [&](faults::Run& run) {
    if (const int orphans = media::remove_orphans(context, run); orphans > 0)
      log_event("orphans removed", std::to_string(orphans));
  });
  steps.run("the search index", [&](faults::Run&) { renew_word_index(context); });
}

}  // namespace

void renew_word_index(const Context& context) {
  WriteTx tx(context, db::kAutocommit);
  if (!site_state::claim_daily_reindex(tx, tx.clock.today())) return;
  // A rebuild that was cut short leaves one of these, which every post would still be written to.
  tx.script("DROP INDEX CONCURRENTLY IF EXISTS posts_words_idx_ccnew");
  tx.script("DROP INDEX CONCURRENTLY IF EXISTS posts_words_idx_ccold");
  tx.script("REINDEX INDEX CONCURRENTLY posts_words_idx");
}

void run_housekeeping(const Context& context) {
  Steps steps(context);
  steps.at_once("the weekly counts",
                [&](WriteTx& tx) { weekly_counts::record(tx, context.clock.today()); });
  expire_small_rows(context, steps);
  expire_posts_and_accounts(context, steps);
  tidy(context, steps);
  steps.require_success();
}

}  // namespace breakroom::actions
