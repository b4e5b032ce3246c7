#include "lib/app/acts/history.h"

namespace breakroom::acts::history {
namespace {

// It differs from subject to subject, so that it ties no two decisions together.
std::string mark_of(ReadTx& tx, const std::string& subject, std::optional<AccountId> account) {
  return account ? tx.keys.hash("act history", account->str() + " " + subject) : "";
}

}  // namespace

std::int64_t add(WriteTx& tx, const std::string& subject, const Members& members,
                 std::optional<AccountId> exempt) {
  return tx
      .one(R"(INSERT INTO act_history (subject, members, made_at, exempt)
              VALUES ($1, $2, $3, nullif($4, '')) RETURNING id)",
           {tx.keys.hash("act history", subject), std::vector(members.begin(), members.end()),
            tx.clock.minute(), mark_of(tx, subject, exempt)})
      .bigint("id");
}

Members take_back(WriteTx& tx, const std::string& subject, std::int64_t number,
                  std::optional<AccountId> sender) {
  Members members;
  for (const db::Row& row : tx.exec(
           R"(WITH own AS (DELETE FROM act_history WHERE subject = $1 AND id = $2 RETURNING members)
              SELECT unnest(members) AS member FROM own
              EXCEPT SELECT unnest(members) FROM act_history
              WHERE subject = $1 AND id > $2 AND exempt IS DISTINCT FROM $3)",
           {tx.keys.hash("act history", subject), number, mark_of(tx, subject, sender)}))
    members.insert(row.text("member"));
  return members;
}

// An Undo button works for less than an hour.
void expire(WriteTx& tx, Time now) {
  tx.exec("DELETE FROM act_history WHERE made_at < $1", {now - Hours(1)});
}

}  // namespace breakroom::acts::history
