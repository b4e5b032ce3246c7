#include "lib/boards/overview.h"

#include "lib/boards/thread_rows.h"
#include "lib/markup/markup.h"
#include "lib/media/rows.h"
#include "lib/refusal/refusal.h"

namespace breakroom::boards {
namespace {

constexpr int kCatalogPage = 500;
constexpr int kAllBoardsPages = 10;

// `chosen` gives the columns board_id, thread_id, pinned, bump and post_count.
std::vector<Summary> read_summaries(db::Tx& tx, const std::string& chosen, const std::string& order,
                                    db::Params params) {
  constexpr int kFirst = media::kFileColumnCount;
  std::vector<Summary> threads;
  for (const db::Row& row : tx.exec(std::string("SELECT ") + media::kFileColumns +
                                        R"(, b.name, t.id, t.title, left(p.html, 1000),
                  p.created_at, v.post_count, v.pinned, t.locked
           FROM ()" + chosen + R"() v JOIN boards b ON b.id = v.board_id,
           LATERAL (SELECT * FROM threads
                    WHERE board_id = v.board_id AND id = v.thread_id AND NOT hidden LIMIT 1) t,
           LATERAL (SELECT * FROM posts
                    WHERE board_id = v.board_id AND thread_id = t.id AND id = 1 LIMIT 1) p
           LEFT JOIN LATERAL (SELECT * FROM files
                              WHERE board_id = p.board_id AND thread_id = p.thread_id AND post_id = 1
                                AND deleted_at IS NULL ORDER BY position LIMIT 1) f ON true
           ORDER BY )" + order,
                                    params)) {
    threads.push_back({row.text(kFirst), row.integer(kFirst + 1), row.text(kFirst + 2),
                       markup::excerpt(row.text(kFirst + 3), 140), row.minute(kFirst + 4),
                       row.integer(kFirst + 5), row.boolean(kFirst + 6), row.boolean(kFirst + 7)});
    if (!row.is_null(0)) threads.back().file = media::to_file(row);
  }
  return threads;
}

// Takes the boards' ids, a limit and an offset. The N latest threads are among the N latest of each
// of the N boards that were bumped last, so it reads no others.
std::string latest_threads(const std::string& columns) {
  return "SELECT board_id, t.id AS thread_id, pinned, t.bump, post_count" + columns + R"(
      FROM (SELECT b.id AS board, head.*
            FROM (SELECT id FROM unnest($1::int[]) b (id)
                  ORDER BY (SELECT max(bump) FROM threads WHERE board_id = b.id AND NOT hidden)
                           DESC NULLS LAST LIMIT $2::int + $3::int) b,
            LATERAL (SELECT id, bump FROM threads WHERE board_id = b.id AND NOT hidden
                     ORDER BY bump DESC LIMIT $2 + $3) head
            ORDER BY bump DESC LIMIT $2 OFFSET $3) latest,
      LATERAL (SELECT * FROM threads WHERE board_id = latest.board AND id = latest.id LIMIT 1) t)";
}

}  // namespace

Catalog read_catalog(db::Tx& tx, const Board& board, int page) {
  const BoardStamp stamp = read_stamp(tx, board, page, kCatalogPage);
  return {read_summaries(tx, view_page(board), "v.pinned DESC, v.bump DESC",
                         {board.id, kCatalogPage, (page - 1) * kCatalogPage}),
          stamp.pages, stamp.modified};
}

std::vector<Summary> read_active_threads(db::Tx& tx, const std::vector<int>& board_ids, int limit) {
  return read_summaries(tx, latest_threads(""), "v.bump DESC", {board_ids, limit, 0});
}

BoardPage read_all_boards_page(db::Tx& tx, const std::vector<int>& board_ids, int page) {
  // ORDER BY keeps the planner to the index of bumps, whatever the table's statistics.
  const int count = tx.one(R"(SELECT count(*) FROM (
                                SELECT FROM unnest($1::int[]) b (id),
                                LATERAL (SELECT FROM threads WHERE board_id = b.id AND NOT hidden
                                         ORDER BY bump LIMIT $2) head
                                LIMIT $2) t)",
                           {board_ids, kAllBoardsPages * kThreadsPerPage})
                        .integer(0);
  const int pages = count_pages(count, kThreadsPerPage);
  if (page > pages) throw not_found();
  const std::string last_replies = R"(, ARRAY(SELECT id FROM posts
      WHERE board_id = t.board_id AND thread_id = t.id AND id > 1 AND hidden IS NULL
      ORDER BY id DESC LIMIT 3) AS last_replies)";
  return {read_previews(tx, latest_threads(last_replies), "v.bump DESC",
                        {board_ids, kThreadsPerPage, (page - 1) * kThreadsPerPage}),
          pages};
}

std::vector<Thread> read_newest_threads(db::Tx& tx, const Board& board, int limit) {
  return read_previews(tx,
                       R"(SELECT board_id, id AS thread_id, pinned, bump, post_count,
                                 '{}'::int[] AS last_replies
                          FROM threads WHERE board_id = $1 AND NOT hidden
                          ORDER BY id DESC LIMIT $2)",
                       "t.id DESC", {board.id, limit});
}

}  // namespace breakroom::boards
