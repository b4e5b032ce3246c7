#include "lib/forum/erasures.h"

namespace breakroom::erasures {
namespace {

std::string this_month(const Clock& clock) {
  return to_string(month_of(clock.today()));
}

void record_posts(WriteTx& tx, Kind kind, const std::vector<PostId>& posts) {
  const std::string month = this_month(tx.clock);
  std::vector<Record> records;
  records.reserve(posts.size());
  for (const PostId& post : posts) records.push_back({kind, subject_of(post), month});
  add(tx, records);
}

}  // namespace

void record_account(WriteTx& tx, AccountId account) {
  add(tx, {{Kind::kAccount, account.str(), this_month(tx.clock)}});
}

void record_unlinked(WriteTx& tx, const std::vector<PostId>& posts) {
  record_posts(tx, Kind::kUnlinked, posts);
}

void record_withdrawn(WriteTx& tx, const std::vector<PostId>& posts) {
  record_posts(tx, Kind::kWithdrawn, posts);
}

void record_purged(WriteTx& tx, const PostId& post) {
  record_posts(tx, Kind::kPurged, {post});
}

void record_rewritten(WriteTx& tx, const PostId& post) {
  record_posts(tx, Kind::kRewritten, {post});
}

void record_file(WriteTx& tx, const std::string& name) {
  add(tx, {{Kind::kFile, name, this_month(tx.clock)}});
}

void expire(WriteTx& tx) {
  tx.exec("DELETE FROM erasures WHERE month + interval '13 months' <= $1::date",
          {tx.clock.today()});
}

std::optional<PostId> Record::post() const {
  if (kind == Kind::kAccount || kind == Kind::kFile) return std::nullopt;
  return PostId{ThreadId(std::stoll(subject)),
                PostNumber(std::stoi(subject.substr(subject.find('/') + 1)))};
}

std::string subject_of(const PostId& post) {
  return post.thread.str() + "/" + post.number.str();
}

std::vector<Record> read_all(ReadTx& tx) {
  return db::map(tx.exec("SELECT * FROM erasures ORDER BY kind, subject"), [](const db::Row& row) {
    return Record{row.get<Kind>("kind"), row.text("subject"), to_string(row.date("month"))};
  });
}

void add(WriteTx& tx, const std::vector<Record>& records) {
  if (records.empty()) return;
  std::vector<Kind> kinds;
  std::vector<std::string> subjects;
  std::vector<std::string> months;
  for (const auto& [kind, subject, month] : records) {
    kinds.push_back(kind);
    subjects.push_back(subject);
    months.push_back(month);
  }
  tx.exec(R"(INSERT INTO erasures
             SELECT kind, subject, max(month)
             FROM unnest($1::text[], $2::text[], $3::date[]) r (kind, subject, month)
             GROUP BY kind, subject ORDER BY kind COLLATE "C", subject COLLATE "C"
             ON CONFLICT (kind, subject) DO UPDATE SET month = excluded.month
             WHERE erasures.month < excluded.month)",
          {kinds, subjects, months});
}

}  // namespace breakroom::erasures
