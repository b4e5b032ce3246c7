#include "lib/forum/polls/number_counts.h"

#include <sstream>

namespace breakroom::polls {
namespace {

std::vector<Counts> read_counts(ReadTx& tx, const Poll& poll) {
  std::vector<Counts> groups(poll.option_count);
  const auto row = tx.find("SELECT key_id, sealed FROM number_counts WHERE id = $1", {poll.serial});
  if (!row) return groups;
  std::istringstream text(tx.keys.open(kSealedCounts.purpose, sealed::to_sealed(*row)));
  for (Answer answer{}; text >> answer.group >> answer.amount;)
    text >> groups.at(answer.group)[answer.amount];
  return groups;
}

// The question's place in `votes` has the count of answers that shows. The row changes only with
// what shows, so that no page tells of a single answer.
void draw_plots(WriteTx& tx, std::int64_t serial, const std::vector<Counts>& groups) {
  auto texts = db::column<std::string>(
      tx.exec("SELECT unnest(plots) AS plot FROM polls WHERE serial = $1", {serial}), "plot");
  std::vector<Plot> plots;
  int answers = 0;
  for (std::size_t group = groups.size() > 1 ? 1 : 0; group < groups.size(); ++group) {
    texts.at(group) =
        to_text(plots.emplace_back(redraw(plot_from(texts.at(group)), groups[group])));
    for (const auto& [amount, count] : groups[group]) answers += count;
  }
  tx.exec(R"(UPDATE polls SET plots = $2, votes[1] = $3
             WHERE serial = $1 AND (plots <> $2 OR votes[1] <> $3))",
          {serial, texts, shown_answers(plots, answers)});
}

}  // namespace

void count_answer(WriteTx& tx, const Poll& poll, const Answer& answer) {
  std::vector<Counts> groups = read_counts(tx, poll);
  ++groups.at(answer.group)[rounded(answer.amount)];
  store_counts(tx, poll.serial, groups);
}

void store_counts(WriteTx& tx, std::int64_t poll_serial, const std::vector<Counts>& groups) {
  std::ostringstream text;
  for (std::size_t group = 0; group < groups.size(); ++group) {
    for (const auto& [amount, count] : groups[group])
      text << group << ' ' << amount << ' ' << count << ' ';
  }
  const crypto::Sealed row = kSealedCounts.seal(tx.keys, text.str());
  tx.exec(R"(INSERT INTO number_counts VALUES ($1, $2, $3)
             ON CONFLICT (id) DO UPDATE SET key_id = $2, sealed = $3)",
          {poll_serial, row.key_id, row.hex});
  draw_plots(tx, poll_serial, groups);
}

}  // namespace breakroom::polls
