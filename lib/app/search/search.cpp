#include "lib/app/search/search.h"

#include <algorithm>

#include "lib/app/search/scan.h"
#include "lib/base/refusal/refusal.h"
#include "lib/forum/search/passage.h"

namespace breakroom::search {
namespace {

constexpr std::size_t kPerPage = 30;
constexpr std::size_t kRankedPosts = 1000;
constexpr std::size_t kRankedTitles = 300;

// A match counts for more in a title, beside the query's other words, and in a short post.
std::vector<PostId> by_rank(ReadTx& tx, const std::vector<PostId>& ids, const Query& query) {
  const PostArrays columns(ids);
  return db::map(
      tx.exec(R"(SELECT k.* FROM unnest($1::bigint[], $2::int[]) k (thread_id, post_number),
      LATERAL (SELECT words, serial FROM posts WHERE (thread_id, number) = (k.thread_id, post_number) OFFSET 0) p
      ORDER BY ts_rank_cd(words, $3::tsquery, 1) DESC, serial DESC)",
              {columns.threads, columns.numbers, query.tsquery(Query::Use::kRanking)}),
      to_post_id);
}

// At least `count`, if there are so many.
std::vector<PostId> find_ids(ReadTx& tx, Scan& scan, const Query& query, const Request& request,
                             std::size_t count) {
  const Within within = request.is_titles_only ? Within::kTitles : Within::kPosts;
  const Grouping grouping =
      request.is_one_for_each_thread ? Grouping::kOneForEachThread : Grouping::kAll;
  if (request.order == Order::kNewest) return scan.newest(within, grouping, count);

  std::vector<PostId> ids = scan.newest(within, Grouping::kAll, kRankedPosts);
  const bool has_older = ids.size() == kRankedPosts;
  const auto add = [&](const std::vector<PostId>& more) {
    ids.insert(ids.end(), more.begin(), more.end());
  };
  if (has_older && within == Within::kPosts)
    add(scan.newest(Within::kTitles, Grouping::kAll, kRankedTitles));
  ids = distinct(by_rank(tx, ids, query), grouping);
  if (has_older && ids.size() < count) add(scan.newest(within, grouping, count));
  return distinct(ids, grouping);
}

std::vector<Match> describe(ReadTx& tx, const std::vector<PostId>& ids, const Query& query) {
  const auto contents = posts::read_contents(tx, PostRanges(ids));
  const auto responses = polls::read_responses(tx, ids);
  const PostArrays columns(ids);
  const db::Rows rows = tx.exec(
      R"(SELECT a.*, post_number, created_at, (SELECT archived_on FROM threads WHERE id = thread)
         FROM unnest($1::bigint[], $2::int[]) WITH ORDINALITY k (thread, post_number, n),
         LATERAL (SELECT created_at FROM posts WHERE (thread_id, number) = (thread, post_number) OFFSET 0) p,
         LATERAL (SELECT * FROM thread_addresses WHERE thread_id = thread OFFSET 0) a ORDER BY n)",
      {columns.threads, columns.numbers});
  return db::map(rows, [&](const db::Row& row) {
    const PostId id = to_post_id(row);
    return Match{to_address(row).ref(id.number), row.text("thread_title"),
                 row.minute("created_at"),       passage_of(contents.at(id), query),
                 !row.is_null("archived_on"),    responses.at(id)};
  });
}

Matches read_page(ReadTx& tx, const Query& query, const Request& request) {
  Scan scan(tx, query, request.scope);
  const bool has_skipped = request.after && request.order == Order::kNewest &&
                           !request.is_one_for_each_thread && scan.skip_past(*request.after);
  const std::size_t end = (has_skipped ? 1 : request.page) * kPerPage;
  const std::vector<PostId> ids = find_ids(tx, scan, query, request, end + 1);
  const auto at = [&](std::size_t index) {
    return ids.begin() + static_cast<std::ptrdiff_t>(std::min(index, ids.size()));
  };
  return {describe(tx, {at(end - kPerPage), at(end)}, query),
          ids.size() > end ? std::optional(request.page + 1) : std::nullopt};
}

}  // namespace

Matches find(ReadTx& tx, const Request& request) {
  const Query query(request.typed);
  if (request.scope.boards.empty()) return {};
  try {
    return read_page(tx, query, request);
  } catch (const db::TimedOut&) {
    throw Refusal(Code::kSearchTooSlow);
  }
}

}  // namespace breakroom::search
