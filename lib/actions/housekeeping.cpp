#include "lib/actions/housekeeping.h"

#include "lib/accounts/blacklist.h"
#include "lib/accounts/codes.h"
#include "lib/accounts/mailboxes.h"
#include "lib/actions/erasure.h"
#include "lib/actions/link_sweep.h"
#include "lib/actions/removal.h"
#include "lib/actions/row_order.h"
#include "lib/answers/answers.h"
#include "lib/companies/mail_allowance.h"
#include "lib/companies/requests.h"
#include "lib/freshness/rounds.h"
#include "lib/log/log.h"
#include "lib/media/rows.h"
#include "lib/media/sync.h"
#include "lib/polls/polls.h"
#include "lib/posts/pending.h"
#include "lib/rate_limits/rate_limits.h"
#include "lib/reports/reports.h"
#include "lib/retention/retention.h"
#include "lib/search/word_index.h"
#include "lib/staff/seats.h"
#include "lib/weekly_counts/weekly_counts.h"

namespace breakroom::actions {
namespace {

constexpr Days kRestorableDays{7};

// Runs steps, each with a report of its own, whatever became of those before.
class Steps {
 public:
  explicit Steps(const Context& context) : context_(context) {}

  void run(const std::string& name, const std::function<void(faults::Round&)>& step) {
    faults::Round round(context_.db, "housekeeping of " + name);
    round.attempt([&] { step(round); });
    round.finish();
    if (round.has_failed()) failed_ += (failed_.empty() ? "" : ", ") + name;
  }

  // For rows that one statement erases, and that nothing else hangs on.
  void at_once(const std::string& name, const std::function<void(Transaction&)>& erase) {
    run(name, [&](faults::Round&) { commit(erase); });
  }

  // Each row that `list` returns gets a transaction of its own.
  template <class List, class Erase>
  void one_by_one(const std::string& name, List list, Erase erase) {
    run(name, [&](faults::Round& round) {
      std::invoke_result_t<List, Transaction&> rows;
      commit([&](Transaction& tx) { rows = list(tx); });
      for (const auto& row : rows)
        round.attempt([&] { commit([&](Transaction& tx) { erase(tx, row); }); });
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
  steps.at_once("answers", [&](db::Tx& tx) { answers::expire(tx, now); });
  steps.at_once("rate limits", [&](db::Tx& tx) { rate_limits::expire(context, tx); });
  steps.at_once("the log", [&](db::Tx& tx) { staff::expire_log(tx, now); });
  steps.at_once("rounds", [&](db::Tx& tx) {
    freshness::expire_rounds(tx, access::moderated_ids(tx, Staff::host_operator()));
  });
}

void purge_if_deleted(Transaction& tx, const PostKey& key) {
  const auto post = lock_post(tx, key);
  // A ban keeps its copy of the text, for its appeal.
  if (post && post->state == PostState::kDeleted) posts::purge(tx, key);
}

// Staff may have kept it since it was listed.
void purge_if_expired(Transaction& tx, const ThreadKey& thread) {
  const PostKey opener{thread.board, thread.thread, kOpeningPost};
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
  steps.run("links", [&](faults::Round& round) { sweep_links(context, round); });
  steps.one_by_one(
      "mailboxes",
      [&](db::Tx& tx) { return accounts::lock_released_mailboxes(tx, std::nullopt, now); },
      erase_if_released);
}

void tidy(const Context& context, Steps& steps) {
  const media::Store store(context.config.paths.media);
  steps.run("row order", [&](faults::Round&) { forget_row_order(context.db); });
  steps.run("polls", [&](faults::Round&) { polls::forget_old_counts(context.db); });
  steps.at_once("withheld files", media::queue_withheld_files);
  steps.run("files", [&](faults::Round&) { media::sync_files(context.db, store); });
  steps.run("orphans", [&](faults::Round& round) {
    if (const int orphans = media::remove_orphans(context.db, store, round); orphans > 0)
      log_event("orphans removed", std::to_string(orphans));
  });
  steps.run("the search index",
            [&](faults::Round&) { search::renew_word_index(context.db, context.clock.today()); });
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
