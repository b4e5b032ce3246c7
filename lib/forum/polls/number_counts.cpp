#include "lib/forum/polls/number_counts.h"

#include <numeric>
#include <sstream>

namespace breakroom::polls {
namespace {

constexpr int kAnswersPerChange = 10;
constexpr std::size_t kCountWidth = 7;

struct Tally {
  int answers() const { return std::reduce(counts.begin(), counts.end()); }

  int drawn = 0;  // How many answers there were when its plot was drawn.
  std::vector<int> counts = std::vector<int>(bucket_count());
};

// One in the place of each of the poll's options.
std::vector<Tally> read_tallies(ReadTx& tx, const Poll& poll) {
  std::vector<Tally> tallies(poll.option_count);
  const auto row = tx.find("SELECT key_id, sealed FROM number_counts WHERE id = $1", {poll.serial});
  if (!row) return tallies;
  std::istringstream text(tx.keys.open(kSealedCounts.purpose, sealed::to_sealed(*row)));
  for (Tally& tally : tallies) {
    text >> tally.drawn;
    for (int& count : tally.counts) text >> count;
  }
  return tallies;
}

// Each count has one width, so the row's size tells nothing.
void store_tallies(WriteTx& tx, const Poll& poll, const std::vector<Tally>& tallies) {
  std::string text;
  const auto write = [&](int count) {
    const std::string digits = std::to_string(count);
    text.append(kCountWidth - digits.size(), ' ').append(digits).append(" ");
  };
  for (const Tally& tally : tallies) {
    write(tally.drawn);
    for (const int count : tally.counts) write(count);
  }
  const crypto::Sealed row = kSealedCounts.seal(tx.keys, text);
  tx.exec(R"(INSERT INTO number_counts VALUES ($1, $2, $3)
             ON CONFLICT (id) DO UPDATE SET key_id = $2, sealed = $3)",
          {poll.serial, row.key_id, row.hex});
}

// Everyone knows that the poll has a multiple of ten answers now. Were a group's plot to tell that
// it has at most nine of ten, another group would have the tenth. So each limit here, and each
// count that shows, tells only that a group has at most some multiple of five.
void draw_plots(WriteTx& tx, const Poll& poll, std::vector<Tally>& tallies) {
  auto plots = db::column<std::string>(
      tx.exec("SELECT unnest(plots) AS plot FROM polls WHERE serial = $1", {poll.serial}), "plot");
  for (std::size_t group = 0; group < tallies.size(); ++group) {
    Tally& tally = tallies[group];
    if (tally.answers() - tally.drawn <= kCrowd) continue;
    tally.drawn = tally.answers();
    const bool is_median_alone = group > 0 && tally.drawn <= 2 * kCrowd;
    plots.at(group) = to_text(draw_plot(tally.counts, plot_from(plots.at(group)), is_median_alone));
  }
  tx.exec("UPDATE polls SET plots = $2 WHERE serial = $1 AND plots <> $2", {poll.serial, plots});
}

}  // namespace

void count_answer(WriteTx& tx, const Poll& poll, const Answer& answer) {
  std::vector<Tally> tallies = read_tallies(tx, poll);
  ++tallies.at(answer.group).counts.at(bucket_of(answer.amount));
  int total = 0;
  for (const Tally& tally : tallies) total += tally.answers();
  if (total % kAnswersPerChange == 0) draw_plots(tx, poll, tallies);
  store_tallies(tx, poll, tallies);
}

}  // namespace breakroom::polls
