#include "lib/app/account/appeals.h"

#include "lib/prose/fields.h"

namespace breakroom::actions {

void mark_sanctions_read(const Context& context, const Member& member) {
  WriteTx tx(context, db::kAutocommit);
  sanctions::mark_read(tx, member);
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
