#include "lib/actions/filters.h"

#include "lib/actions/transaction.h"

namespace breakroom::actions {

void add_filter(const Context& context, const Staff& admin, const std::optional<BoardName>& board,
                const filters::Rule& rule) {
  access::require_admin(admin);
  Transaction tx(context);
  filters::add(tx, access::id_of(tx, board), rule);
  tx.log(admin, Act::kAddFilter);
  tx.commit();
}

void remove_filter(const Context& context, const Staff& admin, FilterId id) {
  access::require_admin(admin);
  Transaction tx(context);
  if (filters::remove(tx, id)) tx.log(admin, Act::kRemoveFilter);
  tx.commit();
}

}  // namespace breakroom::actions
