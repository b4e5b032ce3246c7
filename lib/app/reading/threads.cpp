#include "lib/app/reading/threads.h"

#include <limits>
#include <map>

#include "lib/forum/media/rows.h"
#include "lib/prose/markup/markup.h"

namespace breakroom::reading {
namespace {

constexpr int kThreadsPerPage = 15;
constexpr int kCatalogPage = 500;
constexpr int kArchivePage = 100;
constexpr int kAllBoardsPages = 10;

// A query that gives board_id and the columns of a board's view, and how to order its rows.
struct Choice {
  std::string query;
  const char* order;
  const char* among = "shown_threads";
};

// Takes the board's id, a limit and an offset.
Choice from_view(const Board& board, CatalogOrder order = CatalogOrder::kBumped) {
  const char* sorted = order == CatalogOrder::kNewest    ? "v.thread_id DESC"
                       : order == CatalogOrder::kReplies ? "v.post_count DESC, v.bump DESC"
                                                         : "v.pinned DESC, v.bump DESC";
  return {"SELECT $1::int AS board_id, * FROM board_view_" + board.id.str() + " v ORDER BY " +
              sorted + " LIMIT $2 OFFSET $3",
          sorted};
}

// Takes the boards' ids, a limit and an offset. The N latest threads are among the N latest of each
// of the N boards that were bumped last, so it reads no others.
Choice latest_threads() {
  return {R"(SELECT board_id, t.id AS thread_id, pinned, t.bump, post_count,
                    ARRAY(SELECT * FROM last_replies(board_id, t.id)) AS last_replies
      FROM (SELECT b.id AS board, head.*
            FROM (SELECT id FROM unnest($1::int[]) b (id)
                  ORDER BY (SELECT max(bump) FROM shown_threads WHERE board_id = b.id)
                           DESC NULLS LAST LIMIT $2::int + $3::int) b,
            LATERAL (SELECT id, bump FROM shown_threads WHERE board_id = b.id
                     ORDER BY bump DESC LIMIT $2 + $3) head
            ORDER BY bump DESC LIMIT $2 OFFSET $3) latest,
      LATERAL (SELECT * FROM threads WHERE board_id = latest.board AND id = latest.id LIMIT 1) t)",
          "v.bump DESC"};
}

ThreadHeader to_header(const db::Row& row) {
  return {{row.get<BoardId>("board_id"), row.get<ThreadNumber>("thread_id")},
          row.text("board"),
          row.text("title"),
          row.boolean("pinned"),
          row.boolean("locked"),
          row.integer("post_count"),
          row.boolean("kept"),
          row.maybe<Date>("archived_on")};
}

// Of the chosen threads, those that still show, joined with `more`.
db::Rows select_chosen(db::Tx& tx, const Choice& choice, const char* more_columns, const char* more,
                       db::Params params) {
  return tx.exec(
      std::string("SELECT v.board_id, v.thread_id, b.name AS board, t.title, v.pinned, t.locked, "
                  "v.post_count, t.kept, t.archived_on, ") +
          more_columns + " FROM (" + choice.query + R"() v JOIN boards b ON b.id = v.board_id,
          LATERAL (SELECT * FROM )" +
          choice.among + " WHERE board_id = v.board_id AND id = v.thread_id LIMIT 1) t, " + more +
          " ORDER BY " + choice.order + ", v.thread_id",
      params);
}

std::vector<Thread> read_previews(db::Tx& tx, const Choice& choice, db::Params params) {
  std::vector<Thread> threads;
  std::vector<PostId> keys;
  std::map<ThreadId, std::size_t> places;
  std::map<BoardId, std::string> names;
  for (const db::Row& row :
       select_chosen(tx, choice, "post_id", "unnest(1 || v.last_replies) post_id", params)) {
    const PostId& key = keys.emplace_back(to_key(row));
    if (!places.emplace(key.thread_key(), threads.size()).second) continue;
    threads.push_back({to_header(row)});
    names[key.board] = threads.back().board;
  }
  for (Post& post : read_ranges(tx, PostRanges(keys), Include::kShown,
                                [&](BoardId id) { return names.at(id); })) {
    threads[places.at(post.key.thread_key())].posts.push_back(std::move(post));
  }
  return threads;
}

std::vector<Summary> read_summaries(db::Tx& tx, const Choice& choice, db::Params params) {
  std::vector<Summary> threads;
  std::vector<PostId> openers;
  for (const db::Row& row :
       select_chosen(tx, choice, R"(p.id AS post_id, left(p.html, 1000) AS start, p.created_at,
                        (SELECT created_at FROM posts WHERE (board_id, thread_id, id) =
                           (v.board_id, t.id, v.last_replies[1])) AS last_time)",
                     R"(LATERAL (SELECT * FROM posts
                       WHERE board_id = v.board_id AND thread_id = t.id AND id = 1 LIMIT 1) p)",
                     params)) {
    threads.push_back({to_header(row), markup::excerpt(row.text("start"), 140),
                       row.minute("created_at"),
                       row.is_null("last_time") ? "" : row.minute("last_time")});
    openers.push_back(to_key(row));
  }
  std::map<ThreadId, media::File> first_files;
  for (auto& [key, file] : media::read_files(tx, PostRanges(openers), Include::kShown))
    first_files.try_emplace(key.thread_key(), std::move(file));
  for (Summary& thread : threads) {
    if (auto found = first_files.extract(thread.key)) thread.file = std::move(found.mapped());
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

std::optional<Thread> find_thread(db::Tx& tx, const Board& board, ThreadNumber id, Include include,
                                  const PostRanges& ranges, int most_backlinks) {
  const auto row = tx.find(
      R"(SELECT board_id, id AS thread_id, $3::text AS board, title, pinned, locked, post_count,
                kept, archived_on
         FROM threads WHERE board_id = $1 AND id = $2 AND ($4 OR NOT hidden))",
      {board.id, id, board.name, include == Include::kHiddenToo});
  if (!row) return std::nullopt;
  ThreadHeader header = to_header(*row);
  if (header.locked) header.original = posts::original_of(tx, header.key);
  return Thread{header,
                read_ranges(
                    tx, ranges, include, [&](BoardId) { return board.name; }, most_backlinks)};
}

// A post's markup weighs about 400 bytes beside its text, and a backlink about 100.
std::vector<PostRanges> split_thread(db::Tx& tx, const ThreadId& thread) {
  constexpr int kPartBytes = 1 << 20;
  const PostNumber end(std::numeric_limits<int>::max());
  if (tx.any(R"(SELECT WHERE $3 > (SELECT coalesce(sum(octet_length(html) + 400), 0) FROM posts
                                   WHERE board_id = $1 AND thread_id = $2) +
                                  (SELECT count(*) * 100 FROM backlinks
                                   WHERE target_board_id = $1 AND target_thread_id = $2))",
             {thread.board, thread.thread, kPartBytes})) {
    return {{thread, kOpeningPost, end}};
  }
  const db::Rows rows = tx.exec(
      R"(SELECT min(id), max(id) FROM (
           SELECT id, sum(octet_length(html) + 400 + 100 * (
                    SELECT count(*) FROM backlinks
                    WHERE (target_board_id, target_thread_id, target_post_id) = ($1, $2, id)))
                  OVER (ORDER BY id)::bigint / $3 AS part
           FROM posts WHERE board_id = $1 AND thread_id = $2) p
         GROUP BY part ORDER BY part)",
      {thread.board, thread.thread, kPartBytes});
  if (rows.empty()) return {{thread, kOpeningPost, end}};
  return db::map(rows, [&](const db::Row& row) {
    return PostRanges(thread, row.get<PostNumber>("min"), row.get<PostNumber>("max"));
  });
}

PostRanges end_of_thread(db::Tx& tx, const ThreadId& thread, int replies) {
  std::vector<PostId> keys = db::map(tx.exec(R"(SELECT board_id, thread_id, id AS post_id FROM posts
                 WHERE board_id = $1 AND thread_id = $2 AND post_shows(hidden) ORDER BY id DESC LIMIT $3)",
                                             {thread.board, thread.thread, replies}),
                                     to_key);
  keys.push_back({thread.board, thread.thread, kOpeningPost});
  return PostRanges(keys);
}

ListPage<Thread> read_board_page(db::Tx& tx, const Board& board, int page) {
  const freshness::BoardStamp stamp = freshness::board_stamp(tx, board.id);
  const int pages = count_pages(stamp.thread_count, kThreadsPerPage, page);
  return {read_previews(tx, from_view(board),
                        {board.id, kThreadsPerPage, (page - 1) * kThreadsPerPage}),
          pages, stamp.modified};
}

ListPage<Thread> read_all_boards_page(db::Tx& tx, const std::vector<BoardId>& boards, int page) {
  // ORDER BY keeps the planner to the index of bumps, whatever the table's statistics.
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

ListPage<Summary> read_catalog(db::Tx& tx, const Board& board, int page, CatalogOrder order) {
  const freshness::BoardStamp stamp = freshness::board_stamp(tx, board.id);
  const int pages = count_pages(stamp.thread_count, kCatalogPage, page);
  return {read_summaries(tx, from_view(board, order),
                         {board.id, kCatalogPage, (page - 1) * kCatalogPage}),
          pages, stamp.modified};
}

ListPage<Summary> read_archive(db::Tx& tx, const Board& board, int page) {
  const std::string archive =
      " FROM readable_threads WHERE board_id = $1 AND archived_on IS NOT NULL";
  const int count = tx.one("SELECT count(*)" + archive, {board.id}).integer("count");
  const int pages = count_pages(count, kArchivePage, page);
  const Choice choice{R"(SELECT board_id, t.id AS thread_id, pinned, t.bump, post_count,
                                ARRAY(SELECT * FROM last_replies($1, t.id)) AS last_replies
                         FROM (SELECT id)" +
                          archive + R"( ORDER BY bump DESC LIMIT $2 OFFSET $3) page,
                         LATERAL (SELECT * FROM threads WHERE board_id = $1 AND id = page.id LIMIT 1) t)",
                      "v.bump DESC", "readable_threads"};
  return {read_summaries(tx, choice, {board.id, kArchivePage, (page - 1) * kArchivePage}), pages,
          freshness::board_stamp(tx, board.id).modified};
}

std::vector<Summary> read_active_threads(db::Tx& tx, const std::vector<BoardId>& boards,
                                         int limit) {
  return read_summaries(tx, latest_threads(), {boards, limit, 0});
}

std::vector<Thread> read_newest_threads(db::Tx& tx, const Board& board, int limit) {
  return read_previews(tx,
                       {R"(SELECT board_id, id AS thread_id, pinned, bump, post_count,
                                  '{}'::int[] AS last_replies
                           FROM shown_threads WHERE board_id = $1 ORDER BY id DESC LIMIT $2)",
                        "v.thread_id DESC"},
                       {board.id, limit});
}

}  // namespace breakroom::reading
