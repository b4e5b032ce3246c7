#include "lib/app/search/scan.h"

#include <algorithm>
#include <limits>
#include <set>
#include <span>

namespace breakroom::search {
namespace {

constexpr Seconds kTimeLimit{2};
constexpr std::size_t kMostBlocksAtOnce = 12;

std::optional<Time> start_of(const Scope& scope) {
  return scope.from ? std::optional(Time(*scope.from - scope.from_offset)) : std::nullopt;
}

std::optional<Time> end_of(const Scope& scope) {
  return scope.to ? std::optional(Time(*scope.to + Days(1) - scope.to_offset)) : std::nullopt;
}

// Returns the blocks that have posts and may reach into the scope's days, newest first. Times
// follow serials only roughly, so there is one block to spare at each end.
std::vector<std::string> read_blocks(ReadTx& tx, const Scope& scope,
                                     std::optional<std::int64_t> below) {
  const db::Rows rows = tx.exec(
      R"(WITH RECURSIVE ends AS (
           (SELECT serial, created_at FROM posts WHERE serial < $3 ORDER BY serial DESC LIMIT 1)
           UNION ALL SELECT p.* FROM ends e, LATERAL (
             SELECT serial, created_at FROM posts
             WHERE serial < e.serial - e.serial % search_block_size() ORDER BY serial DESC LIMIT 1) p)
         SELECT serial / search_block_size() AS block FROM (
           SELECT serial, lead(created_at) OVER w AS newer, lag(created_at, 2) OVER w AS older
           FROM ends WINDOW w AS (ORDER BY serial)) e
         WHERE coalesce(newer >= $1::timestamptz, true) AND coalesce(older < $2::timestamptz, true)
         ORDER BY serial DESC)",
      {start_of(scope), end_of(scope), below.value_or(std::numeric_limits<std::int64_t>::max())});
  return db::map(rows, [](const db::Row& row) { return "@" + row.text("block"); });
}

std::string any_of(std::span<const std::string> words) {
  std::string query;
  for (const std::string& word : words) query += (query.empty() ? "" : " | ") + lexeme(word);
  return "(" + query + ")";
}

// The index knows a post by its thread and by that thread's first board.
std::string any_place(ReadTx& tx, const Scope& scope) {
  const db::Rows words =
      scope.thread
          ? tx.exec("SELECT thread_word($1) AS word", {scope.thread})
          : tx.exec(
                R"(SELECT '#' || unnest($1::int[]) AS word UNION ALL SELECT thread_word(id) FROM threads
                   WHERE board_id = ANY ($1) AND first_board(id) <> board_id AND first_board(id) <> ALL ($1))",
                {scope.boards});
  return any_of(db::column<std::string>(words, "word"));
}

}  // namespace

std::vector<PostId> distinct(const std::vector<PostId>& ids, Grouping grouping) {
  std::set<PostId> seen;
  std::vector<PostId> first;
  for (const PostId& id : ids) {
    if (seen.insert(grouping == Grouping::kAll ? id : id.opening_post()).second)
      first.push_back(id);
  }
  return first;
}

Scan::Scan(ReadTx& tx, const Query& query, const Scope& scope)
    : tx_(tx),
      query_(query),
      scope_(scope),
      deadline_(std::chrono::steady_clock::now() + kTimeLimit),
      places_(any_place(tx, scope)) {
  tx.script("SET LOCAL statement_timeout = '" + std::to_string(kTimeLimit.count()) + "s'");
}

bool Scan::skip_past(const PostId& post) {
  below_ = db::column<std::int64_t>(tx_.find("SELECT serial FROM shown_posts WHERE (thread_id, "
                                             "number) = ($1, $2) AND board_id = ANY ($3)",
                                             {post.thread, post.number, scope_.boards}),
                                    "serial");
  return below_.has_value();
}

// OFFSET 0 keeps the planner from walking all posts in order, and from joining the threads before
// it has the matches, as it would for shown_posts. With three conditions the index skips ahead in
// each by the others, whereas within one tsquery it would test every post of the blocks.
std::vector<PostId> Scan::fetch(const std::string& words, const std::string& blocks,
                                Grouping grouping, std::size_t count) {
  if (std::chrono::steady_clock::now() > deadline_) throw db::TimedOut("a search took too long");
  const std::string matches = R"(
      FROM (SELECT thread_id, number, serial, hidden, created_at FROM posts
          WHERE words @@ $7::tsquery AND words @@ $8::tsquery AND words @@ $1::tsquery OFFSET 0) m
    WHERE post_shows(hidden) AND coalesce(serial < $3, true)
      AND coalesce(created_at >= $4::timestamptz, true) AND coalesce(created_at < $5::timestamptz, true))";
  const std::string rows = grouping == Grouping::kAll
                               ? "SELECT thread_id, number, serial" + matches
                               : "SELECT thread_id, max(number) AS number, max(serial) AS serial" +
                                     matches + " GROUP BY 1";
  return db::map(tx_.exec("SELECT thread_id, number AS post_number FROM (" + rows + R"(
      ORDER BY serial DESC OFFSET 0) p
      WHERE EXISTS (SELECT FROM readable_threads WHERE id = p.thread_id AND board_id = ANY ($2) OFFSET 0)
      ORDER BY serial DESC LIMIT $6)",
                          {words, scope_.boards, below_, start_of(scope_), end_of(scope_), count,
                           blocks, places_}),
                 to_post_id);
}

std::vector<PostId> Scan::newest(Within within, Grouping grouping, std::size_t count) {
  const std::string words =
      query_.tsquery(within == Within::kTitles ? Query::Use::kFindingTitles : Query::Use::kFinding);
  std::vector<PostId> found;
  // A thread can turn up again in an older block.
  const auto missing = [&] { return grouping == Grouping::kAll ? count - found.size() : count; };
  const std::vector<std::string> all_blocks = read_blocks(tx_, scope_, below_);
  std::span<const std::string> rest = all_blocks;
  for (std::size_t size = 1; !rest.empty() && found.size() < count;
       size = std::min(size * 3, kMostBlocksAtOnce)) {
    const auto blocks = rest.first(std::min(size, rest.size()));
    std::ranges::copy(fetch(words, any_of(blocks), grouping, missing()), std::back_inserter(found));
    if (grouping != Grouping::kAll) found = distinct(found, grouping);
    rest = rest.subspan(blocks.size());
  }
  if (found.size() > count)
    found.erase(found.begin() + static_cast<std::ptrdiff_t>(count), found.end());
  return found;
}

}  // namespace breakroom::search
