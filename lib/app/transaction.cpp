#include "lib/app/transaction.h"

#include "lib/app/jobs/row_order.h"
#include "lib/base/log.h"
#include "lib/forum/media/sync.h"
#include "lib/site/freshness/snapshot.h"
#include "lib/site/freshness/stamps.h"

namespace breakroom::actions {

void Transaction::log(const Staff& staff, Act act, const staff::Subject& subject,
                      const std::string& detail) {
  staff::add_to_log(*this, staff.label, name_of(act), subject, detail, context.clock.minute());
}

void Transaction::note_removal(const ThreadId& thread) {
  freshness::note_removal(*this, thread);
  removals_.insert(thread.board);
}

void Transaction::commit() {
  db::Tx::commit();
  for (const AccountId account : written_accounts_) hide_among_others(context, account);
  const media::Store store(context.config.paths.media);
  try {
    if (links_media_) {
      db::Tx tx(context.db, Mode::kAutocommit);
      freshness::link_public_media(access::list_boards(tx), store);
    }
    if (syncs_files_) media::sync_files(context.db, store);
  } catch (const std::exception&) {  // Its message could name a file.
    log_event("files not synced");
  }
  try {
    for (const BoardId board : removals_)
      freshness::mark_removal(context.config.paths.snapshot, board);
  } catch (const std::system_error&) {
    log_event("removal not marked");
  }
}

}  // namespace breakroom::actions
