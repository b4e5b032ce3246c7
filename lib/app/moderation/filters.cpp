#include "lib/app/moderation/filters.h"

#include "lib/app/transaction.h"

namespace breakroom::actions {

FilterId add_filter(const Context& context, const Staff& admin,
                    const std::optional<BoardName>& board, const filters::Rule& rule) {
  access::require_admin(admin);
  Transaction tx(context);
  const FilterId id = filters::add(tx, access::id_of(tx, board), rule);
  tx.log(admin, Act::kAddFilter);
  tx.commit();
  return id;
}

std::optional<filters::Filter> remove_filter(const Context& context, const Staff& admin,
                                             FilterId id) {
  access::require_admin(admin);
  Transaction tx(context);
  auto removed = filters::remove(tx, id);
  if (removed) tx.log(admin, Act::kRemoveFilter);
  tx.commit();
  return removed;
}

}  // namespace breakroom::actions
