#include "lib/app/account/appeals.h"

#include "lib/prose/fields.h"

namespace breakroom::actions {

std::vector<sanctions::Sanction> read_own_sanctions(const Context& context,
                                                    const accounts::Account& account) {
  WriteTx tx(context);
  auto own = sanctions::sanctions_of(tx, account.id);
  if (own.empty()) return own;
  sanctions::mark_seen(tx, account.id);
  tx.commit();
  return own;
}

void appeal(const Context& context, const Secret& pass, std::string_view text) {
  const auto id = sanctions::read_appeal_pass(context, pass);
  if (!id) throw not_found();
  const std::string checked = checked_text(text, Field::kAppeal, 2000, Need::kRequired);
  WriteTx tx(context);
  if (!sanctions::add_appeal(tx, *id, checked)) throw Refusal(Code::kAlreadyAppealed);
  tx.commit();
}

}  // namespace breakroom::actions
