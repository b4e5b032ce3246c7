#include <set>

#include "lib/forum/polls/votes.h"
#include "migrations/author_keys.h"

namespace breakroom::migrations {
namespace {

// A mark is one-way, so each account is tried. For "same here" that would take too long, and its
// marks are dropped.
void convert_marks(WriteTx& tx, const OldSite& site, std::int64_t poll) {
  const auto stored = db::column<std::string>(
      tx.exec("SELECT voter_hash FROM old_voters WHERE poll_serial = $1", {poll}), "voter_hash");
  const std::set<std::string> old(stored.begin(), stored.end());
  std::vector<std::string> marks;
  for (const auto& [account, key] : site.keys) {
    if (old.contains(tx.keys.hash("voter", std::to_string(poll) + " " + std::to_string(account))))
      marks.push_back(polls::vote_mark(key, poll));
  }
  std::ranges::sort(marks);
  tx.exec("INSERT INTO voters SELECT $1, unnest($2::text[])", {poll, marks});
}

// A batch was its size as a digit, and then a letter for each vote's option.
std::string votes_in(const OldLink& batch) {
  return batch.note.empty() ? "" : batch.note.substr(1);
}

}  // namespace

void convert_votes(WriteTx& tx, const OldSite& site) {
  for (const db::Row& row : tx.exec("SELECT DISTINCT poll_serial FROM old_voters"))
    convert_marks(tx, site, row.bigint("poll_serial"));
  for (const OldLink& batch : site.links_of("waiting_votes")) {
    for (const char vote : votes_in(batch))
      tx.exec("UPDATE polls SET votes[$2] = votes[$2] + 1 WHERE serial = $1",
              {batch.owner, vote - 'a' + 1});
  }
  for (const OldLink& batch : site.links_of("waiting_agreements"))
    tx.exec("UPDATE agreements SET count = count + $2 WHERE serial = $1",
            {batch.owner, votes_in(batch).size()});
}

}  // namespace breakroom::migrations
