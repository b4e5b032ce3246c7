#include "lib/accounts/erasure.h"

#include "lib/accounts/account.h"
#include "lib/accounts/invites.h"

namespace breakroom::accounts {
namespace {

// A mailbox that a ban names keeps its keyed hash, and nothing else, until the ban is forgotten.
void erase_released_mailboxes(db::Tx& tx) {
  tx.exec(R"(UPDATE mailboxes SET domain = NULL, key_id = NULL, sealed = NULL, kept_until = NULL
             WHERE id IN (SELECT id FROM mailboxes m WHERE kept_until <= now()
                            AND NOT EXISTS (SELECT FROM accounts WHERE mailbox_id = m.id)
                            AND NOT EXISTS (SELECT FROM kept_authorships WHERE mailbox_id = m.id)))");
  tx.exec(R"(DELETE FROM mailboxes m WHERE sealed IS NULL
               AND NOT EXISTS (SELECT FROM sanctions WHERE mailbox_id = m.id))");
}

}  // namespace

void delete_account(const Site& site, db::Tx& tx, std::int64_t account_id) {
  revoke_all_tokens(site, tx, account_id);
  revoke_invites_of(tx, account_id);
  const auto row = tx.find("DELETE FROM accounts WHERE id = $1 RETURNING mailbox_id", {account_id});
  if (row && !row->is_null(0)) release_mailbox(site, tx, row->bigint(0));
}

void release_mailbox(const Site& site, db::Tx& tx, std::int64_t mailbox_id) {
  tx.exec(R"(UPDATE mailboxes SET kept_until = now() + make_interval(days => $2)
             WHERE id = $1 AND NOT EXISTS (SELECT FROM accounts WHERE mailbox_id = $1))",
          {mailbox_id, site.config.retention.address_days});
  erase_released_mailboxes(tx);
}

void expire_accounts(const Site& site, db::Tx& tx) {
  tx.exec("DELETE FROM codes WHERE expires_at < now()");
  tx.exec("DELETE FROM domain_requests WHERE asked_on < current_date - 365");
  tx.exec("DELETE FROM seats WHERE account_id IS NULL AND created_on < current_date - 7");
  tx.exec("DELETE FROM sanctions WHERE ends_at < now() - interval '30 days'");
  for (const db::Row& closed :
       tx.exec("SELECT id FROM accounts WHERE closed_on + $1::int < current_date",
               {site.config.accounts.recovery_days})) {
    delete_account(site, tx, closed.bigint(0));
  }
  erase_released_mailboxes(tx);
  tx.exec("DELETE FROM blacklist WHERE expires_on < current_date");
}

}  // namespace breakroom::accounts
