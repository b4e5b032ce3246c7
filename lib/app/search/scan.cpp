#include "lib/app/search/scan.h"

#include <algorithm>
#include <limits>
#include <set>
#include <span>

namespace breakroom::search {
namespace {

constexpr Seconds kTimeLimit{2};
constexpr std::size_t kMostBlocksAtOnce = 12;

std::optional<Date> day_after(std::optional<Date> day) {
  return day ? std::optional(*day + Days(1)) : std::nullopt;
}

// Those that have posts and may reach into the scope's days, newest first. Times follow serials
// only roughly, so there is one block to spare at each end.
std::vector<std::string> read_blocks(db::Tx& tx, const Scope& scope,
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
         WHERE coalesce(newer >= $1::date, true) AND coalesce(older < $2::date, true)
         ORDER BY serial DESC)",
      {scope.from, day_after(scope.to), below.value_or(std::numeric_limits<std::int64_t>::max())});
  return db::map(rows, [](const db::Row& row) { return "@" + row.text("block"); });
}

std::string any_of(std::span<const std::string> words) {
  std::string query;
  for (const std::string& word : words) query += (query.empty() ? "" : " | ") + lexeme(word);
  return "(" + query + ")";
}

std::string any_place(const std::vector<BoardId>& boards, std::optional<ThreadNumber> thread) {
  std::vector<std::string> places;
  places.reserve(boards.size());
  for (const BoardId board : boards)
    places.push_back("#" + board.str() + (thread ? "/" + thread->str() : ""));
  return any_of(places);
}

}  // namespace

std::vector<PostId> distinct(const std::vector<PostId>& keys, Grouping grouping) {
  std::set<PostId> seen;
  std::vector<PostId> first;
  for (const PostId& key : keys) {
    if (seen.insert(grouping == Grouping::kAll ? key : key.opening_post()).second)
      first.push_back(key);
  }
  return first;
}

Scan::Scan(db::Tx& tx, const Query& query, const Scope& scope)
    : tx_(tx),
      query_(query),
      scope_(scope),
      deadline_(std::chrono::steady_clock::now() + kTimeLimit) {
  tx.script("SET LOCAL statement_timeout = '" + std::to_string(kTimeLimit.count()) + "s'");
  backlog_below_ = db::column<std::int64_t>(tx.find("SELECT below FROM search_backlog"), "below");
}

bool Scan::skip_past(const PostId& post) {
  if (has_backlog() || std::ranges::count(scope_.boards, post.board) == 0) return false;
  below_ = db::column<std::int64_t>(
      tx_.find("SELECT serial FROM shown_posts WHERE (board_id, thread_id, id) = ($1, $2, $3)",
               {post.board, post.thread, post.post}),
      "serial");
  return below_.has_value();
}

// OFFSET 0 keeps the planner from walking all posts in order, and from joining the threads before
// it has the matches, as it would for shown_posts. With three conditions the index skips ahead in
// each by the others, whereas within one tsquery it would test every post of the blocks.
std::vector<PostId> Scan::fetch(const Wanted& wanted, Grouping grouping, std::size_t count) {
  if (std::chrono::steady_clock::now() > deadline_) throw db::TimedOut("a search took too long");
  const std::string matches = R"(
      FROM (SELECT board_id, thread_id, id, serial, hidden, created_at FROM posts
            WHERE words @@ $7::tsquery AND words @@ $8::tsquery AND words @@ $1::tsquery OFFSET 0) m
      WHERE post_shows(hidden) AND coalesce(thread_id = $2, true) AND coalesce(serial < $3, true)
        AND coalesce(created_at >= $4::date, true) AND coalesce(created_at < $5::date, true))";
  const std::string rows =
      grouping == Grouping::kAll
          ? "SELECT board_id, thread_id, id, serial" + matches
          : "SELECT board_id, thread_id, max(id) AS id, max(serial) AS serial" + matches +
                " GROUP BY 1, 2";
  return db::map(tx_.exec("SELECT board_id, thread_id, id AS post_id FROM (" + rows + R"(
                  ORDER BY serial DESC OFFSET 0) p
                WHERE EXISTS (SELECT FROM readable_threads WHERE board_id = p.board_id AND id = p.thread_id OFFSET 0)
                ORDER BY serial DESC LIMIT $6)",
                          {wanted.words, scope_.thread, wanted.below, scope_.from,
                           day_after(scope_.to), count, wanted.blocks, wanted.places}),
                 to_key);
}

// These have the words that PostgreSQL found in them for 0.1.0: no blocks, threads or titles.
std::vector<PostId> Scan::fetch_from_backlog(Within within, Grouping grouping, std::size_t count) {
  if (!backlog_below_ || within == Within::kTitles) return {};
  const db::Row parsed = tx_.one(
      R"(SELECT q, querytree(q) FROM websearch_to_tsquery('russian', translate($1, '<>~«»“”', '   """"')) q)",
      {query_.line()});
  if (parsed.text("q").empty() || parsed.text("querytree") == "T") return {};
  const std::string boards = any_place(scope_.boards, std::nullopt);
  return fetch({parsed.text("q"), boards, boards, backlog_below_}, grouping, count);
}

std::vector<PostId> Scan::newest(Within within, Grouping grouping, std::size_t count) {
  const auto use = within == Within::kTitles ? Query::Use::kFindingTitles : Query::Use::kFinding;
  Wanted wanted{query_.tsquery(use), any_place(scope_.boards, scope_.thread), "", below_};
  std::vector<PostId> found;
  const auto add = [&](const std::vector<PostId>& more) {
    found.insert(found.end(), more.begin(), more.end());
    if (grouping != Grouping::kAll || has_backlog()) found = distinct(found, grouping);
  };
  // A thread can turn up again in an older block.
  const auto missing = [&] { return grouping == Grouping::kAll ? count - found.size() : count; };
  const std::vector<std::string> all_blocks = read_blocks(tx_, scope_, below_);
  std::span<const std::string> rest = all_blocks;
  for (std::size_t size = 1; !rest.empty() && found.size() < count;
       size = std::min(size * 3, kMostBlocksAtOnce)) {
    const auto blocks = rest.first(std::min(size, rest.size()));
    wanted.blocks = any_of(blocks);
    add(fetch(wanted, grouping, missing()));
    rest = rest.subspan(blocks.size());
  }
  if (found.size() < count) add(fetch_from_backlog(within, grouping, count));
  if (found.size() > count)
    found.erase(found.begin() + static_cast<std::ptrdiff_t>(count), found.end());
  return found;
}

}  // namespace breakroom::search
