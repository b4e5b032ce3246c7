#include "lib/app/search/search.h"

#include <algorithm>

#include "lib/app/reading/contents.h"
#include "lib/app/search/scan.h"
#include "lib/base/refusal/refusal.h"
#include "lib/forum/search/passage.h"

namespace breakroom::search {
namespace {

constexpr std::size_t kPerPage = 30;
constexpr std::size_t kRankedPosts = 1000;
constexpr std::size_t kRankedTitles = 300;

// A match counts for more in a title, beside the query's other words, and in a short post.
std::vector<PostId> by_rank(db::Tx& tx, const std::vector<PostId>& keys, const Query& query) {
  const KeyArrays columns(keys);
  return db::map(tx.exec(R"(SELECT board_id, thread_id, post_id
                 FROM unnest($1::int[], $2::int[], $3::int[]) k (board_id, thread_id, post_id),
                 LATERAL (SELECT words, serial FROM posts
                          WHERE (board_id, thread_id, id) = (k.board_id, k.thread_id, k.post_id) OFFSET 0) p
                 ORDER BY ts_rank_cd(words, $4::tsquery, 1) DESC, serial DESC)",
                         {columns.boards, columns.threads, columns.posts,
                          query.tsquery(Query::Use::kRanking)}),
                 to_key);
}

// At least `count`, if there are so many.
std::vector<PostId> find_keys(db::Tx& tx, Scan& scan, const Query& query, const Request& request,
                              std::size_t count) {
  const Within within = request.is_titles_only ? Within::kTitles : Within::kPosts;
  const Grouping grouping =
      request.is_one_for_each_thread ? Grouping::kOneForEachThread : Grouping::kAll;
  if (request.order == Order::kNewest) return scan.newest(within, grouping, count);

  std::vector<PostId> keys = scan.newest(within, Grouping::kAll, kRankedPosts);
  const bool has_older = keys.size() == kRankedPosts;
  const auto add = [&](const std::vector<PostId>& more) {
    keys.insert(keys.end(), more.begin(), more.end());
  };
  if (has_older && within == Within::kPosts)
    add(scan.newest(Within::kTitles, Grouping::kAll, kRankedTitles));
  keys = distinct(by_rank(tx, keys, query), grouping);
  if (has_older && keys.size() < count) add(scan.newest(within, grouping, count));
  return distinct(keys, grouping);
}

std::vector<Match> describe(db::Tx& tx, const std::vector<PostId>& keys, const Query& query) {
  const auto contents = reading::read_contents(tx, PostRanges(keys));
  const KeyArrays columns(keys);
  const db::Rows rows = tx.exec(
      R"(SELECT p.board_id, p.thread_id, p.id AS post_id, b.name, t.title, p.created_at,
                t.archived_on
         FROM unnest($1::int[], $2::int[], $3::int[]) WITH ORDINALITY k (board, thread, post, n)
         JOIN posts p ON (p.board_id, p.thread_id, p.id) = (k.board, k.thread, k.post)
         JOIN threads t ON (t.board_id, t.id) = (k.board, k.thread)
         JOIN boards b ON b.id = k.board ORDER BY k.n)",
      {columns.boards, columns.threads, columns.posts});
  return db::map(rows, [&](const db::Row& row) {
    const PostId key = to_key(row);
    return Match{row.text("name"),
                 key.thread,
                 key.post,
                 row.text("title"),
                 row.minute("created_at"),
                 passage_of(contents.at(key), query),
                 !row.is_null("archived_on")};
  });
}

Matches read_page(db::Tx& tx, const Query& query, const Request& request) {
  Scan scan(tx, query, request.scope);
  const bool has_skipped = request.after && request.order == Order::kNewest &&
                           !request.is_one_for_each_thread && scan.skip_past(*request.after);
  const std::size_t end = (has_skipped ? 1 : request.page) * kPerPage;
  const std::vector<PostId> keys = find_keys(tx, scan, query, request, end + 1);
  const auto at = [&](std::size_t index) {
    return keys.begin() + static_cast<std::ptrdiff_t>(std::min(index, keys.size()));
  };
  return {describe(tx, {at(end - kPerPage), at(end)}, query),
          keys.size() > end ? std::optional(request.page + 1) : std::nullopt, scan.has_backlog()};
}

}  // namespace

Matches find(db::Tx& tx, const Request& request) {
  const Query query(request.typed);
  if (request.scope.boards.empty()) return {};
  try {
    return read_page(tx, query, request);
  } catch (const db::TimedOut&) {
    throw Refusal(Code::kSearchTooSlow);
  }
}

}  // namespace breakroom::search
