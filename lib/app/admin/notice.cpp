#include "lib/app/admin/notice.h"

#include "lib/app/transaction.h"
#include "lib/prose/fields.h"
#include "lib/site/site_state.h"

namespace breakroom::actions {

void set_notice(const Context& context, const Staff& admin, std::string_view text, int hours) {
  access::require_admin(admin);
  const std::string line = checked_line(text, Field::kText, 300, Need::kRequired);
  require_range(hours, Field::kHours, 1, kMostNoticeHours);
  Transaction tx(context);
  site_state::set_notice(tx, line, tx.now() + Hours(hours));
  tx.log(admin, Act::kSetNotice, {}, line);
  tx.commit();
}

void clear_notice(const Context& context, const Staff& admin) {
  access::require_admin(admin);
  Transaction tx(context);
  if (site_state::remove_notice(tx, std::nullopt)) tx.log(admin, Act::kClearNotice);
  tx.commit();
}

void expire_notice(const Context& context) {
  Transaction tx(context);
  site_state::remove_notice(tx, tx.now());
  tx.commit();
}

}  // namespace breakroom::actions
