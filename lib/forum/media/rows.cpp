#include "lib/forum/media/rows.h"

#include "lib/forum/erasures.h"
#include "lib/forum/media/sync.h"
#include "lib/prose/text/text.h"

namespace breakroom::media {
namespace {

// `rest` starts with the columns that are wanted beside a file's, or with FROM.
std::string select_files(const char* rest) {
  return std::string(R"(SELECT f.name, extension, thumb_extension, width, height, thumb_width,
                               thumb_height, bytes, duration_ms, spoiler, state, deleted_at,
                               page_sizes, description )") +
         rest;
}

std::vector<PageSize> to_pages(const std::string& array) {
  const std::vector<std::string> sides = text::split(array, "{[, ]}");
  std::vector<PageSize> pages;
  for (std::size_t at = 0; at + 1 < sides.size(); at += 2)
    pages.push_back({std::stoi(sides[at]), std::stoi(sides[at + 1])});
  return pages;
}

File to_file(const db::Row& row) {
  return {.name = row.text("name"),
          .extension = row.text("extension"),
          .thumb_extension = row.text("thumb_extension"),
          .width = row.integer("width"),
          .height = row.integer("height"),
          .thumb_width = row.integer("thumb_width"),
          .thumb_height = row.integer("thumb_height"),
          .bytes = row.bigint("bytes"),
          .duration_ms = row.bigint("duration_ms"),
          .spoiler = row.boolean("spoiler"),
          .state = row.get<FileState>("state"),
          .deleted = !row.is_null("deleted_at"),
          .pages = to_pages(row.text("page_sizes")),
          .description = row.text("description")};
}

// The queue of videos, as `f`.
const std::string kFromVideoQueue = R"(
  FROM files f WHERE state = 'converting' AND deleted_at IS NULL
  AND NOT EXISTS (SELECT FROM posts WHERE thread_id = f.thread_id AND number IN (1, f.post_number)
                                      AND hidden = 'deleted' OFFSET 0)
  AND NOT EXISTS (SELECT FROM pending_posts WHERE id = f.pending_id AND failure IS NOT NULL OFFSET 0))";

}  // namespace

void insert_file(WriteTx& tx, const Owner& owner, int position, const File& file) {
  const auto* post = std::get_if<PostId>(&owner.post);
  std::vector<int> sides;
  for (const PageSize& page : file.pages) sides.insert(sides.end(), {page.width, page.height});
  tx.exec(
      R"(INSERT INTO files (name, board_id, thread_id, post_number, pending_id, position, extension,
                                thumb_extension, width, height, thumb_width, thumb_height, bytes,
                                duration_ms, spoiler, state, page_sizes, description)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16,
                     $17, $18))",
      {file.name, owner.board, post ? std::optional(post->thread) : std::nullopt,
       post ? std::optional(post->number) : std::nullopt,
       post ? std::nullopt : std::optional(std::get<PendingId>(owner.post)), position,
       file.extension, file.thumb_extension, file.width, file.height, file.thumb_width,
       file.thumb_height, file.bytes, file.duration_ms, file.spoiler, file.state, sides,
       file.description});
}

std::optional<Owner> find_owner(ReadTx& tx, const std::string& file_name) {
  const auto row =
      tx.find("SELECT board_id, thread_id, post_number, pending_id FROM files WHERE name = $1",
              {stem_of(file_name)});
  if (!row) return std::nullopt;
  const auto board = row->get<BoardId>("board_id");
  if (const auto post = to_optional_post_id(*row)) return Owner{board, *post};
  return Owner{board, row->get<PendingId>("pending_id")};
}

std::string stem_of(const std::string& file_name) {
  return file_name.substr(0, file_name.find_first_of("-."));
}

// OFFSET 0 holds the planner to one scan of the index for each range.
std::vector<std::pair<PostId, File>> read_files(ReadTx& tx, const PostRanges& ranges,
                                                Include include) {
  const db::Rows rows =
      tx.exec(select_files(R"(, thread_id, post_number
        FROM unnest($1::bigint[], $2::int[], $3::int[]) r (thread, first, last),
        LATERAL (SELECT * FROM files
                 WHERE thread_id = r.thread AND post_number BETWEEN r.first AND r.last OFFSET 0) f
        WHERE deleted_at IS NULL OR $4 ORDER BY position)"),
              {ranges.threads, ranges.firsts, ranges.lasts, include == Include::kHiddenToo});
  return db::map(rows, [](const db::Row& row) { return std::pair(to_post_id(row), to_file(row)); });
}

std::vector<File> files_of(ReadTx& tx, PendingId id) {
  return db::map(
      tx.exec(select_files("FROM files f WHERE pending_id = $1 ORDER BY position"), {id}), to_file);
}

// A site is backed up before it is migrated, and a row then has no `page_sizes`.
std::vector<std::pair<std::string, File>> all_files(db::Tx& tx) {
  const db::Rows rows =
      tx.exec(R"(SELECT b.name AS board, f.name, extension, thumb_extension, state,
        coalesce(to_jsonb(f) ->> 'page_sizes', '') AS page_sizes
      FROM files f JOIN boards b ON b.id = f.board_id)");
  return db::map(rows, [](const db::Row& row) {
    return std::pair(row.text("board"), File{.name = row.text("name"),
                                             .extension = row.text("extension"),
                                             .thumb_extension = row.text("thumb_extension"),
                                             .state = row.get<FileState>("state"),
                                             .pages = to_pages(row.text("page_sizes"))});
  });
}

void move_files(WriteTx& tx, PendingId from, BoardId board, const PostId& to) {
  tx.exec(
      "UPDATE files SET pending_id = NULL, board_id = $2, thread_id = $3, post_number = $4 WHERE "
      "pending_id = $1",
      {from, board, to.thread, to.number});
  sync_after_commit(tx);
}

void set_board_of(WriteTx& tx, PendingId id, BoardId board) {
  tx.exec("UPDATE files SET board_id = $2 WHERE pending_id = $1 AND board_id <> $2", {id, board});
}

void remove_files_of(WriteTx& tx, PendingId id) {
  tx.exec("DELETE FROM files WHERE pending_id = $1", {id});
  sync_after_commit(tx);
}

void set_spoiler(WriteTx& tx, const LockedPost& post, const std::string& name, bool spoiler) {
  tx.exec("UPDATE files SET spoiler = $2 WHERE name = $1", {name, spoiler});
  post.note_removal(tx);
}

void set_descriptions(WriteTx& tx, const LockedPost& post,
                      const std::map<std::string, std::string>& descriptions) {
  for (const auto& [name, description] : descriptions) {
    tx.exec("UPDATE files SET description = $4 WHERE (thread_id, post_number, name) = ($1, $2, $3)",
            {post.id.thread, post.id.number, name, description});
  }
}

void set_deleted(WriteTx& tx, const LockedPost& post, const std::string& name, bool deleted) {
  tx.exec("UPDATE files SET deleted_at = $2 WHERE name = $1",
          {name, deleted ? std::optional(tx.clock.minute()) : std::nullopt});
  post.note_removal(tx);
}

void purge(WriteTx& tx, const LockedPost& post, const std::string& name) {
  tx.exec("DELETE FROM files WHERE name = $1", {name});
  erasures::record_file(tx, name);
  post.note_removal(tx);
}

std::vector<std::string> all_deleted(ReadTx& tx) {
  return db::column<std::string>(
      tx.exec("SELECT name FROM files WHERE deleted_at IS NOT NULL ORDER BY name"), "name");
}

std::vector<std::string> deleted_before(ReadTx& tx, Time time) {
  return db::column<std::string>(tx.exec("SELECT name FROM files WHERE deleted_at < $1", {time}),
                                 "name");
}

void purge_if_deleted(WriteTx& tx, const std::string& name) {
  if (tx.any("DELETE FROM files WHERE name = $1 AND deleted_at IS NOT NULL RETURNING 1", {name}))
    erasures::record_file(tx, name);
  sync_after_commit(tx);
}

// Where `recent_posts` has forgotten the author, the post stands for them.
std::vector<QueuedVideo> videos_to_convert(ReadTx& tx) {
  const std::string more = R"(, tries, array_to_string(ARRAY(
        SELECT unnest(names)::text FROM authorships a JOIN recent_posts USING (nonce)
        WHERE (a.thread_id, a.post_number) = (f.thread_id, f.post_number) OR a.pending_id = f.pending_id
      ) || format('%s/%s/%s', thread_id, post_number, pending_id), ' ') AS author)" +
                           kFromVideoQueue;
  return db::map(tx.exec(select_files(more.c_str())), [](const db::Row& row) {
    return QueuedVideo{to_file(row), row.integer("tries"), text::split(row.text("author"), " ")};
  });
}

std::int64_t count_videos_to_convert(ReadTx& tx) {
  return tx.one("SELECT count(*)" + kFromVideoQueue).bigint("count");
}

bool mark_converted(WriteTx& tx, const File& video, std::uintmax_t bytes) {
  return tx.any(R"(UPDATE files SET state = 'ready', bytes = $2
                   WHERE name = $1 AND state = 'converting' RETURNING 1)",
                {video.name, bytes});
}

void count_failed_conversion(WriteTx& tx, const File& video) {
  tx.exec(R"(UPDATE files SET tries = tries + 1,
               state = CASE WHEN tries >= 2 THEN 'failed' ELSE state END
             WHERE name = $1 AND state = 'converting')",
          {video.name});
}

}  // namespace breakroom::media
