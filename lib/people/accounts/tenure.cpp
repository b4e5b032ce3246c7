#include "lib/people/accounts/tenure.h"

#include "lib/store/links.h"

namespace breakroom::accounts {

Tenure tenure_of(ReadTx& tx, AccountId id) {
  Tenure tenure;
  if (const auto link = links::find(tx, links::Kind::kTenure, id.str())) {
    std::istringstream note(link->note);
    note >> tenure.last_older_poll >> tenure.last_older_post;
    if (!(note >> tenure.last_post_before_voice))
      tenure.last_post_before_voice = tenure.last_older_post;
  }
  return tenure;
}

void begin_tenure(WriteTx& tx, AccountId id, bool keeps_invite) {
  const db::Row last = tx.one(R"(SELECT coalesce(pg_sequence_last_value('poll_serials'), 0) AS poll,
                                        coalesce(pg_sequence_last_value('bumps'), 0) AS post)");
  const std::string post =
      keeps_invite ? std::to_string(tenure_of(tx, id).last_older_post) : last.text("post");
  links::add(tx, {links::Kind::kTenure, id},
             {{id.str(), last.text("poll") + " " + post + " " + last.text("post")}});
}

}  // namespace breakroom::accounts
