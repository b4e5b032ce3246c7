#include "lib/actions/housekeeping.h"

#include "lib/accounts/blacklist.h"
#include "lib/accounts/codes.h"
#include "lib/actions/erasure.h"
#include "lib/actions/link_sweep.h"
#include "lib/actions/removal.h"
#include "lib/actions/row_order.h"
#include "lib/answers/answers.h"
#include "lib/companies/requests.h"
#include "lib/freshness/rounds.h"
#include "lib/log/log.h"
#include "lib/media/rows.h"
#include "lib/media/sync.h"
#include "lib/polls/polls.h"
#include "lib/rate_limits/rate_limits.h"
#include "lib/retention/retention.h"
#include "lib/search/word_index.h"
#include "lib/staff/seats.h"

namespace breakroom::actions {
namespace {

constexpr Days kRestorableDays{7};

void expire_pending_and_kept(Transaction& tx) {
  posts::expire_pending(tx, tx.now());
  retention::expire(tx, tx.now());
}

void expire_accounts(Transaction& tx) {
  const Date today = tx.context.clock.today();
  accounts::expire_codes(tx, tx.now());
  companies::expire_requests(tx, today);
  staff::expire_vacant_seats(tx, today);
  sanctions::expire(tx, tx.now());
  for (const AccountId id : accounts::list_unrecoverable(tx.context, tx)) erase_account(tx, id);
  accounts::expire_blacklist(tx, today);
}

void expire_limits_and_log(Transaction& tx) {
  answers::expire(tx, tx.now());
  rate_limits::expire(tx.context, tx);
  staff::expire_log(tx, tx.now());
  freshness::expire_rounds(tx, access::moderated_ids(tx, Staff::host_operator()));
}

void purge_deleted(Transaction& tx) {
  const Time oldest = tx.now() - kRestorableDays;
  for (const PostKey& key : posts::deleted_before(tx, oldest)) {
    const auto post = lock_post(tx, key);
    // A ban keeps its copy of the text, for its appeal.
    if (post && post->state == PostState::kDeleted) posts::purge(tx, key);
  }
  media::purge_deleted_before(tx, oldest);
}

}  // namespace

void run_housekeeping(const Context& context) {
  for (const auto step :
       {expire_pending_and_kept, expire_accounts, expire_limits_and_log, purge_deleted}) {
    Transaction tx(context);
    step(tx);
    tx.commit();
  }
  sweep_links(context);
  Transaction tx(context);
  erase_released_mailboxes(tx);
  tx.commit();
  forget_row_order(context.db);
  polls::forget_old_counts(context.db);
  const media::Store store(context.config.paths.media);
  media::sync_files(context.db, store);
  if (const int orphans = media::remove_orphans(context.db, store); orphans > 0)
    log_event("orphans removed", std::to_string(orphans));
  search::renew_word_index(context.db, context.clock.today());
}

}  // namespace breakroom::actions
