#include "lib/app/reading/threads.h"

#include <limits>
#include <map>
#include <set>

#include "lib/forum/media/rows.h"
#include "lib/prose/markup/markup.h"

namespace breakroom::reading {
namespace {

constexpr int kThreadsPerPage = 15;
constexpr int kCatalogPage = 500;
constexpr int kArchivePage = 100;
constexpr int kAllBoardsPages = 10;
constexpr int kTopThreads = 30;
constexpr Days kTopDays{7};

// A query that gives the columns of a board's view, and how to order its rows. It takes the boards'
// ids, a limit and an offset.
struct Choice {
  std::string query;
  const char* order;
  const char* among = "shown_threads";
};

Choice from_view(const Board& board, CatalogOrder order = CatalogOrder::kBumped) {
  const char* sorted = order == CatalogOrder::kNewest    ? "v.number DESC"
                       : order == CatalogOrder::kReplies ? "v.post_count DESC, v.bump DESC"
                                                         : "v.pinned DESC, v.bump DESC";
  return {"SELECT * FROM board_view_" + board.id.str() + " v ORDER BY " + sorted +
              " LIMIT $2 OFFSET $3",
          sorted};
}

// The N latest threads are among the N latest of each
// of the N boards that were bumped last, so it reads no others.
Choice latest_threads() {
  return {R"(SELECT t.id AS thread_id, pinned, t.bump, post_count,
                    ARRAY(SELECT * FROM last_replies(t.id)) AS last_replies
      FROM (SELECT head.*
            FROM (SELECT id FROM unnest($1::int[]) b (id)
                  ORDER BY (SELECT max(bump) FROM shown_threads WHERE board_id = b.id)
                           DESC NULLS LAST LIMIT $2::int + $3::int) b,
            LATERAL (SELECT id, bump FROM shown_threads WHERE board_id = b.id
                     ORDER BY bump DESC LIMIT $2 + $3) head
            ORDER BY bump DESC LIMIT $2 OFFSET $3) latest,
      LATERAL (SELECT * FROM threads WHERE id = latest.id LIMIT 1) t)",
          "v.bump DESC"};
}

ThreadHeader to_header(const db::Row& row) {
  return {row.get<ThreadId>("thread_id"),
          to_address(row),
          row.text("title"),
          row.boolean("pinned"),
          row.boolean("locked"),
          row.integer("post_count"),
          row.boolean("preserved"),
          row.maybe<Date>("archived_on"),
          row.text("feed_id"),
          row.maybe<PostNumber>("pinned_number")};
}

// Joins `more` to those of the chosen threads that still show on one of `$1`'s boards.
db::Rows select_chosen(ReadTx& tx, const Choice& choice, const char* more_columns, const char* more,
                       db::Params params) {
  return tx.exec(
      std::string(
          R"(SELECT v.thread_id, t.board_id, b.name AS board, t.number AS thread_number, t.title,
           v.pinned, t.locked, v.post_count, t.preserved, t.archived_on, t.feed_id,
           (SELECT post_number FROM shown_pinned_replies WHERE thread_id = t.id) AS pinned_number, )") +
          more_columns + " FROM (" + choice.query + ") v, LATERAL (SELECT * FROM " + choice.among +
          " WHERE id = v.thread_id AND board_id = ANY ($1) LIMIT 1) t JOIN boards b ON b.id = "
          "t.board_id, " +
          more + " ORDER BY " + choice.order + ", v.thread_id",
      params);
}

std::vector<Thread> read_previews(ReadTx& tx, const Choice& choice, db::Params params) {
  std::vector<Thread> threads;
  std::vector<PostId> ids;
  std::map<ThreadId, std::size_t> places;
  std::map<ThreadId, ThreadAddress> addresses;
  for (const db::Row& row : select_chosen(tx, choice, "post_number",
                                          "unnest(1 || v.last_replies) post_number", params)) {
    const PostId id = ids.emplace_back(to_post_id(row));
    if (!places.emplace(id.thread, threads.size()).second) continue;
    threads.push_back({to_header(row)});
    addresses.emplace(id.thread, threads.back().address);
  }
  const std::set<PostId> listed(ids.begin(), ids.end());
  for (const Thread& thread : threads) {
    if (thread.pinned_number) ids.push_back({thread.id, *thread.pinned_number});
  }
  for (Post& post : read_ranges(tx, PostRanges(ids), Include::kShown, addresses)) {
    Thread& thread = threads[places.at(post.id.thread)];
    if (post.id.number == thread.pinned_number) thread.pinned_reply = post;
    if (listed.contains(post.id)) thread.posts.push_back(std::move(post));
  }
  return threads;
}

std::vector<Summary> read_summaries(ReadTx& tx, const Choice& choice, db::Params params) {
  std::vector<Summary> threads;
  std::vector<PostId> openers;
  for (const db::Row& row : select_chosen(
           tx, choice, R"(p.number AS post_number, left(p.html, 1000) AS start, p.created_at,
                        (SELECT created_at FROM posts WHERE (thread_id, number) = (t.id, v.last_replies[1])) AS last_time)",
           "LATERAL (SELECT * FROM posts WHERE (thread_id, number) = (t.id, 1) LIMIT 1) p",
           params)) {
    threads.push_back({to_header(row), markup::excerpt(row.text("start"), 140),
                       row.minute("created_at"),
                       row.is_null("last_time") ? "" : row.minute("last_time")});
    openers.push_back(to_post_id(row));
  }
  std::map<ThreadId, media::File> first_files;
  for (auto& [id, file] : media::read_files(tx, PostRanges(openers), Include::kShown))
    first_files.try_emplace(id.thread, std::move(file));
  const auto responses = polls::read_responses(tx, openers);
  for (Summary& thread : threads) {
    thread.response = responses.at({thread.id});
    if (auto found = first_files.extract(thread.id)) thread.file = std::move(found.mapped());
  }
  return threads;
}

// Refuses a page past the last.
int count_pages(int threads, int per_page, int page) {
  const int pages = std::max(1, (threads + per_page - 1) / per_page);
  if (page > pages) throw not_found();
  return pages;
}

}  // namespace

std::optional<ThreadHeader> find_thread(ReadTx& tx, const Board& board, ThreadNumber number,
                                        Include include) {
  auto thread =
      db::map(tx.find(R"(SELECT *, id AS thread_id, $3::text AS board, number AS thread_number,
                           (SELECT post_number FROM shown_pinned_replies WHERE thread_id = id) AS pinned_number
                         FROM threads WHERE (board_id, number) = ($1, $2) AND ($4 OR NOT hidden))",
                      {board.id, number, board.name, include == Include::kHiddenToo}),
              to_header);
  if (thread && thread->locked) thread->original = posts::original_of(tx, thread->id);
  return thread;
}

Thread read_thread(ReadTx& tx, const ThreadHeader& thread, const PostRanges& ranges,
                   Include include, int most_backlinks) {
  Thread found{thread,
               read_ranges(tx, ranges, include, {{thread.id, thread.address}}, most_backlinks)};
  if (!found.posts.empty() && found.posts[0].id.opens_thread())
    found.pinned_reply = read_pinned_reply(tx, found, include, most_backlinks);
  return found;
}

std::optional<Post> read_pinned_reply(ReadTx& tx, const Thread& thread, Include include,
                                      int most_backlinks) {
  if (thread.pinned_reply || !thread.pinned_number) return thread.pinned_reply;
  const PostId id{thread.id, *thread.pinned_number};
  const auto among = std::ranges::find(thread.posts, id, &Post::id);
  if (among != thread.posts.end()) return *among;
  auto read = read_ranges(tx, id, include, {{thread.id, thread.address}}, most_backlinks);
  return read.empty() ? std::nullopt : std::optional(std::move(read[0]));
}

// A post's markup weighs about 400 bytes beside its text, and a backlink about 100.
std::vector<PostRanges> split_thread(ReadTx& tx, ThreadId thread) {
  constexpr int kPartBytes = 1 << 20;
  const PostNumber end(std::numeric_limits<int>::max());
  if (tx.any(R"(SELECT WHERE $2 >
        (SELECT coalesce(sum(octet_length(html) + 400), 0) FROM posts WHERE thread_id = $1) +
        (SELECT coalesce(sum(bit_count(members::bit(64))), 0) * 100 FROM backlink_sets
         WHERE target_thread_id = $1))",
             {thread, kPartBytes})) {
    return {{thread, kOpeningPost, end}};
  }
  const db::Rows rows = tx.exec(
      R"(SELECT min(number), max(number) FROM (
           SELECT number, sum(octet_length(html) + 400 + 100 * (
               SELECT coalesce(sum(bit_count(members::bit(64))), 0) FROM backlink_sets
               WHERE (target_thread_id, target_number) = ($1, number)))
             OVER (ORDER BY number)::bigint / $2 AS part
           FROM posts WHERE thread_id = $1) p
         GROUP BY part ORDER BY part)",
      {thread, kPartBytes});
  if (rows.empty()) return {{thread, kOpeningPost, end}};
  return db::map(rows, [&](const db::Row& row) {
    return PostRanges(thread, row.get<PostNumber>("min"), row.get<PostNumber>("max"));
  });
}

PostRanges end_of_thread(ReadTx& tx, ThreadId thread, int replies) {
  std::vector<PostId> ids = db::map(tx.exec(R"(SELECT thread_id, number AS post_number FROM posts
                         WHERE thread_id = $1 AND post_shows(hidden) ORDER BY number DESC LIMIT $2)",
                                            {thread, replies}),
                                    to_post_id);
  ids.push_back({thread});
  return PostRanges(ids);
}

ListPage<Thread> read_board_page(ReadTx& tx, const Board& board, int page) {
  const freshness::BoardStamp stamp = freshness::board_stamp(tx, board.id);
  const int pages = count_pages(stamp.thread_count, kThreadsPerPage, page);
  return {read_previews(tx, from_view(board),
                        {std::vector{board.id}, kThreadsPerPage, (page - 1) * kThreadsPerPage}),
          pages, stamp.modified};
}

ListPage<Thread> read_all_boards_page(ReadTx& tx, const std::vector<BoardId>& boards, int page) {
  // ORDER BY holds the planner to the index of bumps, whatever the table's statistics.
  const db::Row threads = tx.one(
      R"(SELECT count(*) FROM (
           SELECT FROM unnest($1::int[]) b (id),
           LATERAL (SELECT FROM shown_threads WHERE board_id = b.id ORDER BY bump LIMIT $2) head
           LIMIT $2) t)",
      {boards, kAllBoardsPages * kThreadsPerPage});
  const int pages = count_pages(threads.integer("count"), kThreadsPerPage, page);
  return {
      read_previews(tx, latest_threads(), {boards, kThreadsPerPage, (page - 1) * kThreadsPerPage}),
      pages};
}

ListPage<Summary> read_catalog(ReadTx& tx, const Board& board, int page, CatalogOrder order) {
  const freshness::BoardStamp stamp = freshness::board_stamp(tx, board.id);
  const int pages = count_pages(stamp.thread_count, kCatalogPage, page);
  return {read_summaries(tx, from_view(board, order),
                         {std::vector{board.id}, kCatalogPage, (page - 1) * kCatalogPage}),
          pages, stamp.modified};
}

bool has_archive(ReadTx& tx, const Board& board) {
  return tx.any(
      R"(SELECT FROM readable_threads WHERE board_id = $1 AND archived_on IS NOT NULL
         ORDER BY bump DESC LIMIT 1)",
      {board.id});
}

ListPage<Summary> read_archive(ReadTx& tx, const Board& board, int page) {
  const std::string archive =
      " FROM readable_threads WHERE board_id = ($1::int[])[1] AND archived_on IS NOT NULL";
  const int count = tx.one("SELECT count(*)" + archive, {std::vector{board.id}}).integer("count");
  const int pages = count_pages(count, kArchivePage, page);
  const Choice choice{R"(SELECT t.id AS thread_id, pinned, t.bump, post_count,
                                ARRAY(SELECT * FROM last_replies(t.id)) AS last_replies
                         FROM (SELECT id)" +
                          archive + R"( ORDER BY bump DESC LIMIT $2 OFFSET $3) page,
                         LATERAL (SELECT * FROM threads WHERE id = page.id LIMIT 1) t)",
                      "v.bump DESC", "readable_threads"};
  return {
      read_summaries(tx, choice, {std::vector{board.id}, kArchivePage, (page - 1) * kArchivePage}),
      pages, freshness::board_stamp(tx, board.id).modified};
}

std::vector<Summary> read_active_threads(ReadTx& tx, const std::vector<BoardId>& boards,
                                         int limit) {
  return read_summaries(tx, latest_threads(), {boards, limit, 0});
}

std::vector<Summary> read_top_threads(ReadTx& tx, const std::vector<BoardId>& boards) {
  const Choice choice{
      R"(SELECT *, ARRAY(SELECT * FROM last_replies(thread_id)) AS last_replies FROM (
        SELECT thread_id, pinned, t.bump, post_count, score FROM posts p,
        LATERAL (SELECT * FROM readable_threads WHERE id = thread_id AND board_id = ANY ($1) OFFSET 0) t,
        LATERAL (SELECT post_count - 1
          + coalesce((SELECT count FROM agreements a WHERE (a.thread_id, post_number) = (t.id, 1)), 0)
          + coalesce((SELECT sum(count) FROM polls q, unnest(votes) count WHERE q.thread_id = t.id), 0)
          OFFSET 0) s (score)
        WHERE p.number = 1 AND created_at >= $3 AND score > 0
        ORDER BY score DESC, t.bump DESC LIMIT $2) top)",
      "v.score DESC, v.bump DESC", "readable_threads"};
  return read_summaries(tx, choice, {boards, kTopThreads, Time(tx.clock.today() - kTopDays)});
}

std::vector<Thread> read_newest_threads(ReadTx& tx, const Board& board, int limit) {
  return read_previews(tx,
                       {R"(SELECT id AS thread_id, number, pinned, bump, post_count,
                                  '{}'::int[] AS last_replies
                           FROM shown_threads WHERE board_id = ($1::int[])[1] ORDER BY number DESC LIMIT $2)",
                        "v.number DESC"},
                       {std::vector{board.id}, limit});
}

}  // namespace breakroom::reading
