#include "lib/app/acts/history.h"

namespace breakroom::acts::history {

std::int64_t add(WriteTx& tx, const std::string& subject, const Members& members) {
  return tx
      .one("INSERT INTO act_history (subject, members, made_at) VALUES ($1, $2, $3) RETURNING id",
           {tx.keys.hash("act history", subject), std::vector(members.begin(), members.end()),
            tx.clock.minute()})
      .bigint("id");
}

Members take_back(WriteTx& tx, const std::string& subject, std::int64_t number) {
  Members members;
  for (const db::Row& row : tx.exec(
           R"(WITH own AS (DELETE FROM act_history WHERE subject = $1 AND id = $2 RETURNING members)
              SELECT unnest(members) AS member FROM own
              EXCEPT SELECT unnest(members) FROM act_history WHERE subject = $1 AND id > $2)",
           {tx.keys.hash("act history", subject), number}))
    members.insert(row.text("member"));
  return members;
}

// An Undo button works for less than an hour.
void expire(WriteTx& tx, Time now) {
  tx.exec("DELETE FROM act_history WHERE made_at < $1", {now - Hours(1)});
}

}  // namespace breakroom::acts::history
