#include "lib/forum/polls/polls.h"

#include <sstream>

#include "lib/prose/fields.h"
#include "lib/prose/markup/markup.h"

namespace breakroom::polls {
namespace {

constexpr int kMaxOptions = 10;
constexpr int kMaxOptionLength = 100;

}  // namespace

std::vector<std::string> checked_options(std::string_view typed) {
  std::istringstream lines(checked_text(typed, Field::kPoll, 4000, Need::kOptional));
  std::vector<std::string> options;
  bool has_twins = false;
  for (std::string line; std::getline(lines, line);) {
    std::string option =
        markup::to_source(checked_line(line, Field::kOption, kMaxOptionLength, Need::kOptional));
    has_twins |= std::find(options.begin(), options.end(), option) != options.end();
    if (!option.empty()) options.push_back(std::move(option));
  }
  if (has_twins || options.size() == 1 || std::ssize(options) > kMaxOptions)
    throw Refusal(Code::kPollOptions, {{"limit", kMaxOptions}});
  return options;
}

std::string checked_question(std::string_view typed) {
  return markup::to_source(
      checked_line(typed, Field::kPollNumber, kMaxOptionLength, Need::kOptional));
}

void add(db::Tx& tx, const ThreadId& thread, const std::vector<std::string>& options,
         bool asks_number) {
  tx.exec(R"(INSERT INTO polls (board_id, thread_id, options, votes, plots)
             VALUES ($1, $2, $3, $4, CASE WHEN $5 THEN $6::text[] END))",
          {thread.board, thread.thread, options, std::vector<int>(options.size()), asks_number,
           std::vector<std::string>(options.size())});
}

bool set_options(db::Tx& tx, const ThreadId& thread, const std::vector<std::string>& options) {
  return tx.any(R"(UPDATE polls SET options = $3
                   WHERE board_id = $1 AND thread_id = $2 AND options <> $3 RETURNING 1)",
                {thread.board, thread.thread, options});
}

std::vector<std::pair<PostId, Option>> read_options(db::Tx& tx, const PostRanges& ranges) {
  const db::Rows rows = tx.exec(
      R"(SELECT board_id, thread_id, post_id, o.text, o.votes, o.plot
         FROM unnest($1::int[], $2::int[], $3::int[]) r (board, thread, first),
         LATERAL (SELECT * FROM polls WHERE board_id = r.board AND thread_id = r.thread OFFSET 0) p,
         unnest(p.options, p.votes, p.plots) WITH ORDINALITY o (text, votes, plot, n)
         WHERE r.first = 1 ORDER BY o.n)",
      {ranges.boards, ranges.threads, ranges.firsts});
  return db::map(rows, [](const db::Row& row) {
    Option option{row.text("text"), row.integer("votes")};
    if (!row.is_null("plot")) option.plot = plot_from(row.text("plot"));
    return std::pair(to_key(row), std::move(option));
  });
}

std::optional<Poll> lock(db::Tx& tx, const ThreadId& thread) {
  const auto row = tx.find(R"(SELECT serial, cardinality(options), plots IS NOT NULL AS asks_number
                              FROM polls WHERE board_id = $1 AND thread_id = $2 FOR NO KEY UPDATE)",
                           {thread.board, thread.thread});
  if (!row) return std::nullopt;
  return Poll{row->bigint("serial"), row->integer("cardinality"), row->boolean("asks_number")};
}

std::vector<std::string> those_that_exist(db::Tx& tx, const std::vector<std::string>& serials) {
  return db::column<std::string>(
      tx.exec("SELECT serial FROM polls WHERE serial = ANY ($1)", {serials}), "serial");
}

void forget_old_counts(db::Connection& connection) {
  db::Tx(connection, db::Tx::Mode::kAutocommit).script("VACUUM (FULL, SKIP_LOCKED) polls");
}

}  // namespace breakroom::polls
