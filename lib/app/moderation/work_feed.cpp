#include "lib/app/moderation/work_feed.h"

#include "lib/app/reading/moderation.h"
#include "lib/app/transaction.h"
#include "lib/moderation/staff/seats.h"
#include "lib/store/crypto/random.h"

namespace breakroom::actions {

Secret renew_work_feed(const Context& context, const Staff& staff) {
  Secret code(crypto::random_name(32));
  Transaction tx(context);
  staff::set_feed_code(context, tx, staff.account.value(), code);
  tx.commit();
  return code;
}

void revoke_work_feed(const Context& context, const Staff& staff) {
  Transaction tx(context);
  staff::set_feed_code(context, tx, staff.account.value(), std::nullopt);
  tx.commit();
}

std::optional<std::string> read_work_feed(const Context& context, const Secret& code) {
  db::Tx tx(context.db, db::Tx::Mode::kSnapshot);
  const auto holder = staff::find_feed_holder(context, tx, code);
  if (!holder || access::is_locked_out(context, tx, accounts::load(context, tx, *holder)))
    throw not_found();
  return reading::mark_of_waiting_work(context, tx, access::find_staff(tx, *holder).value());
}

}  // namespace breakroom::actions
