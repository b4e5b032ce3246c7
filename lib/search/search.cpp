#include "lib/search/search.h"

#include <algorithm>
#include <sstream>

#include "lib/fields/fields.h"
#include "lib/refusal/refusal.h"

namespace breakroom::search {
namespace {

constexpr int kPerPage = 30;
constexpr int kMaxDashes = 25;
constexpr int kRecentPosts = 20'000;

// As shown_posts, which the planner would join before it has found the matches.
const std::string kShows = R"(post_shows(p.hidden) AND EXISTS (
    SELECT FROM shown_threads WHERE board_id = p.board_id AND id = p.thread_id OFFSET 0))";

// The index finds all matches before it can order them, which is slow for a common word. But a
// common word fills the page from the newest posts alone.
std::vector<PostKey> find_newest(db::Tx& tx, const std::vector<BoardId>& board_ids,
                                 const std::string& query, int count) {
  const db::Rows recent = tx.exec(R"(SELECT board_id, thread_id, id AS post_id
         FROM (SELECT * FROM posts ORDER BY serial DESC LIMIT $4) p
         WHERE board_id = ANY ($1) AND words @@ $2::tsquery AND )" +
                                      kShows + " ORDER BY serial DESC LIMIT $3",
                                  {board_ids, query, count, kRecentPosts});
  if (std::ssize(recent) == count) return db::map(recent, to_key);
  std::string boards;
  for (const BoardId id : board_ids) boards += (boards.empty() ? "'#" : " | '#") + id.str() + "'";
  // OFFSET 0 keeps the planner from walking all posts in order.
  return db::map(tx.exec(R"(SELECT board_id, thread_id, id AS post_id
         FROM (SELECT * FROM (SELECT board_id, thread_id, id, serial, hidden FROM posts
                              WHERE words @@ $1::tsquery OFFSET 0) m
               ORDER BY serial DESC OFFSET 0) p
         WHERE )" + kShows + " ORDER BY serial DESC LIMIT $2",
                         {"(" + query + ") & (" + boards + ")", count}),
                 to_key);
}

// No post holds a control character, so those stand for the marks and for what the parser would
// take for a tag. Lines stay lines, since each may run its own way.
std::vector<Match> describe(db::Tx& tx, const std::vector<PostKey>& keys,
                            const std::string& query) {
  const KeyArrays columns(keys);
  std::vector<Match> matches;
  for (const db::Row& row : tx.exec(
           R"(SELECT b.name, k.thread, k.post, t.title, p.created_at,
                translate(ts_headline('russian',
                  translate(regexp_replace(concat_ws(E'\n', CASE WHEN p.id = 1 THEN nullif(t.title, '') END,
                                                     regexp_replace(p.source, '\n+', E'\n', 'g')),
                                           '\|\|[^\n]+?\|\|', '▒▒▒', 'g'), '<>~', E'\x02\x03\x04'),
                  $4::tsquery, E'StartSel="\x01", StopSel="\x01", MaxWords=45, MinWords=30'),
                  E'\x02\x03\x04', '<>~') AS passage
              FROM unnest($1::int[], $2::int[], $3::int[]) WITH ORDINALITY k (board, thread, post, n)
              JOIN posts p ON (p.board_id, p.thread_id, p.id) = (k.board, k.thread, k.post)
              JOIN threads t ON (t.board_id, t.id) = (k.board, k.thread)
              JOIN boards b ON b.id = k.board ORDER BY k.n)",
           {columns.boards, columns.threads, columns.posts, query})) {
    Match& match = matches.emplace_back(Match{row.text("name"), row.get<ThreadId>("thread"),
                                              row.get<PostId>("post"), row.text("title"),
                                              row.minute("created_at")});
    std::istringstream headline(row.text("passage"));
    for (std::string piece; std::getline(headline, piece, '\x01');) match.pieces.push_back(piece);
  }
  return matches;
}

Matches read_page(db::Tx& tx, const std::vector<BoardId>& board_ids, const std::string& query,
                  int page) {
  const int end = page * kPerPage;
  std::vector<PostKey> keys = find_newest(tx, board_ids, query, end + 1);
  const bool has_more = std::ssize(keys) > end && page < kMaxPages;
  if (std::ssize(keys) > end) keys.pop_back();
  keys.erase(keys.begin(),
             keys.begin() + std::min<std::ptrdiff_t>(std::ssize(keys), end - kPerPage));
  return {describe(tx, keys, query), has_more ? std::optional(page + 1) : std::nullopt};
}

}  // namespace

Matches find(db::Tx& tx, const std::vector<BoardId>& board_ids, std::string_view typed, int page) {
  const std::string words = checked_line(typed, Field::kSearch, 200, Need::kRequired);
  if (page > kMaxPages) throw not_found();
  // PostgreSQL stacks each as a "not", and has room for 32.
  if (std::count(words.begin(), words.end(), '-') > kMaxDashes) {
    throw Refusal(Code::kSearchDashes, {{"limit", kMaxDashes}});
  }
  const db::Row parsed = tx.one(
      "SELECT q, querytree(q) FROM websearch_to_tsquery('russian', translate($1, '<>~«»“”', '   "
      "\"\"\"\"')) q",
      {words});
  if (parsed.text("q").empty() || parsed.text("querytree") == "T")
    throw Refusal(Code::kSearchTooVague);
  if (board_ids.empty()) return {};
  tx.script("SET LOCAL statement_timeout = '2s'");
  try {
    return read_page(tx, board_ids, parsed.text("q"), page);
  } catch (const db::TimedOut&) {
    throw Refusal(Code::kSearchTooSlow);
  }
}

}  // namespace breakroom::search
