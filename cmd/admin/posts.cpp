#include <iostream>

#include "cmd/admin/handlers.h"
#include "lib/media/upkeep.h"
#include "lib/moderation/acts.h"
#include "lib/posting/retention.h"
#include "lib/site/fields.h"

namespace breakroom::admin {
namespace {

void act_on_post(Call& call, moderation::Order order) {
  {
    db::Tx tx(call.db());
    order.posts = {call.post(tx)};
    moderation::carry_out(call.site(), tx, host_operator(), order);
    tx.commit();
  }
  media::settle_after_commit(call.site());
}

}  // namespace

void delete_post(Call& call) {
  act_on_post(call, {call.has("--purge") ? "purge" : "delete"});
}

void ban(Call& call) {
  moderation::Sentence sentence{.reason = call.text("--reason"), .site_wide = true};
  if (call.has("--days")) sentence.days = call.number("--days", 1, kMostDays);
  act_on_post(call, {.act = "ban", .sentence = sentence});
}

void unban(Call& call) {
  db::Tx tx(call.db());
  if (moderation::lift_bans_for(tx, host_operator(), call.post(tx)) == 0) {
    throw std::runtime_error("no ban was given for that post");
  }
  tx.commit();
}

void disclose(Call& call) {
  db::Tx tx(call.db());
  const auto found =
      posting::disclose(call.site(), tx, PostRef::parse(call.text("POST")), call.text("--reason"));
  tx.commit();
  if (found.address.reveal().empty()) {
    std::cerr << "No address is known: the link to the account was erased, or the account came by "
                 "invite.\n";
  } else {
    std::cout << found.address.reveal() << '\n';
  }
  if (!found.client.reveal().empty()) std::cout << found.client.reveal() << '\n';
}

}  // namespace breakroom::admin
