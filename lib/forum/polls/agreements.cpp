#include "lib/forum/polls/agreements.h"

namespace breakroom::polls {
namespace {

std::string agreement_mark(const crypto::AuthorKey& member, std::int64_t serial, int version) {
  return member.hash("agreement",
                     std::to_string(serial) + (version > 1 ? " " + std::to_string(version) : ""));
}

db::Rows select_agreements(ReadTx& tx, const PostRanges& ranges) {
  return tx.exec(
      R"(SELECT a.* FROM unnest($1::bigint[], $2::int[], $3::int[]) r (thread, first, last),
         LATERAL (SELECT * FROM agreements
                  WHERE thread_id = r.thread AND post_number BETWEEN r.first AND r.last OFFSET 0) a)",
      {ranges.threads, ranges.firsts, ranges.lasts});
}

Agreements to_agreements(const db::Row& row) {
  return {row.integer("count"), row.integer("version")};
}

}  // namespace

std::vector<std::pair<PostId, Agreements>> read_agreements(ReadTx& tx, const PostRanges& ranges) {
  return db::map(select_agreements(tx, ranges),
                 [](const db::Row& row) { return std::pair(to_post_id(row), to_agreements(row)); });
}

std::map<PostId, int> read_agreed(ReadTx& tx, const PostRanges& ranges,
                                  const crypto::AuthorKey& member) {
  db::Rows rows = select_agreements(tx, ranges);
  std::erase_if(rows, [](const db::Row& row) { return row.integer("count") == 0; });
  if (rows.empty()) return {};
  const auto marks = db::map(rows, [&](const db::Row& row) {
    return agreement_mark(member, row.bigint("serial"), row.integer("version"));
  });
  std::map<PostId, int> agreed;
  for (
      const db::Row& found : tx.exec(
          R"(SELECT place FROM unnest($1::bigint[], $2::text[]) WITH ORDINALITY m (post, mark, place)
              WHERE EXISTS (SELECT FROM agreement_marks WHERE (serial, hash) = (post, mark) OFFSET 0))",
          {db::column<std::int64_t>(rows, "serial"), marks})) {
    const db::Row& row = rows.at(found.bigint("place") - 1);
    agreed.emplace(to_post_id(row), row.integer("version"));
  }
  return agreed;
}

LockedAgreements::LockedAgreements(WriteTx& tx, const PostId& post) : tx_(tx) {
  tx.exec(R"(INSERT INTO agreements SELECT thread_id, number, serial FROM posts
             WHERE (thread_id, number) = ($1, $2) ON CONFLICT DO NOTHING)",
          {post.thread, post.number});
  const db::Row row =
      tx.one("SELECT * FROM agreements WHERE (thread_id, post_number) = ($1, $2) FOR NO KEY UPDATE",
             {post.thread, post.number});
  Agreements::operator=(to_agreements(row));
  serial_ = row.bigint("serial");
}

void LockedAgreements::add(const crypto::AuthorKey& member) {
  if (!tx_.any("INSERT INTO agreement_marks VALUES ($1, $2) ON CONFLICT DO NOTHING RETURNING 1",
               {serial_, agreement_mark(member, serial_, version)}))
    return;
  ++count;
  store();
}

void LockedAgreements::take_back(const crypto::AuthorKey& member) {
  if (!tx_.any("DELETE FROM agreement_marks WHERE (serial, hash) = ($1, $2) RETURNING 1",
               {serial_, agreement_mark(member, serial_, version)}))
    return;
  --count;
  store();
}

void LockedAgreements::clear_for(int new_version) {
  tx_.exec("DELETE FROM agreement_marks WHERE serial = $1", {serial_});
  count = 0;
  version = new_version;
  store();
}

void LockedAgreements::store() {
  tx_.exec("UPDATE agreements SET count = $2, version = $3 WHERE serial = $1",
           {serial_, count, version});
}

}  // namespace breakroom::polls
