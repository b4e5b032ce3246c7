#include "lib/app/moderation/work_feed.h"

#include "lib/app/reading/moderation.h"
#include "lib/moderation/staff/seats.h"
#include "lib/store/crypto/random.h"

namespace breakroom::actions {

std::optional<Secret> end_work_feed(const Context& context, const Staff& staff, bool renews,
                                    const Consent& consent) {
  WriteTx tx(context);
  Question question{.button =
                        renews ? PhraseKey("work_feed.renew") : PhraseKey("work_feed.revoke")};
  if (staff::has_feed(tx, staff.account.value())) question.losses.add("ask.end_feed");
  consent.require(question);
  auto code = renews ? std::optional(Secret(crypto::random_name(32))) : std::nullopt;
  staff::set_feed_code(tx, staff.account.value(), code);
  tx.commit();
  return code;
}

std::optional<std::string> read_work_feed(ReadTx& tx, const Secret& code) {
  const auto holder = staff::find_feed_holder(tx, code);
  if (!holder) throw not_found();
  return reading::mark_of_waiting_work(tx, access::find_staff(tx, *holder).value());
}

}  // namespace breakroom::actions
