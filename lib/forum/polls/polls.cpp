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

void add(WriteTx& tx, ThreadId thread, const std::vector<std::string>& options, bool asks_number) {
  tx.exec(R"(INSERT INTO polls (thread_id, options, votes, plots)
             VALUES ($1, $2, $3, CASE WHEN $4 THEN $5::text[] END))",
          {thread, options, std::vector<int>(options.size()), asks_number,
           std::vector<std::string>(options.size())});
}

void set_options(WriteTx& tx, ThreadId thread, const std::vector<std::string>& options) {
  tx.exec("UPDATE polls SET options = $2 WHERE thread_id = $1 AND options <> $2",
          {thread, options});
}

std::vector<std::pair<PostId, Option>> read_options(ReadTx& tx, const PostRanges& ranges) {
  const db::Rows rows = tx.exec(
      R"(SELECT thread_id, post_number, o.text, o.votes, o.plot
         FROM unnest($1::bigint[], $2::int[]) r (thread, first),
         LATERAL (SELECT * FROM polls WHERE thread_id = r.thread OFFSET 0) p,
         unnest(p.options, p.votes, p.plots) WITH ORDINALITY o (text, votes, plot, n)
         WHERE r.first = 1 ORDER BY o.n)",
      {ranges.threads, ranges.firsts});
  return db::map(rows, [](const db::Row& row) {
    Option option{row.text("text"), row.integer("votes")};
    if (!row.is_null("plot")) option.plot = plot_from(row.text("plot"));
    return std::pair(to_post_id(row), std::move(option));
  });
}

std::optional<Poll> lock(WriteTx& tx, ThreadId thread) {
  const auto row = tx.find(R"(SELECT serial, cardinality(options), plots IS NOT NULL AS asks_number
                              FROM polls WHERE thread_id = $1 FOR NO KEY UPDATE)",
                           {thread});
  if (!row) return std::nullopt;
  return Poll{row->bigint("serial"), row->integer("cardinality"), row->boolean("asks_number")};
}

}  // namespace breakroom::polls
