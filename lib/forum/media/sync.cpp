#include "lib/forum/media/sync.h"

#include <fcntl.h>

#include <array>
#include <chrono>
#include <vector>

#include "lib/forum/media/rows.h"

namespace breakroom::media {
namespace {

namespace fs = std::filesystem;

constexpr int kFilesInBatch = 200;

// Each step is tried by itself, so that a stuck picture does not leave its thumbnail public.
bool sync_file(const Store& store, const db::Row& row, faults::Run& run) {
  // On an empty mount point every file would seem to be gone, and its removal done.
  if (!run.attempt([&] { files::Descriptor(store.withheld(), O_RDONLY); })) return false;
  const File file{.name = row.text("name"),
                  .extension = row.text("extension"),
                  .thumb_extension = row.text("thumb_extension"),
                  .pages = std::vector<PageSize>(row.integer("pages"))};
  std::vector<std::string> names = file.file_names();
  names.push_back(file.thumb_name());
  const auto state = row.maybe<FileState>("state");  // None once its row is gone.
  const std::array places{store.withheld(), store.served(row.text("board_name"))};
  const fs::path to = row.boolean("shows") ? store.served(row.text("board")) : store.withheld();
  bool is_settled = true;
  const auto remove = [&](const fs::path& path) {
    is_settled &= run.attempt([&] { fs::remove(path); });
  };
  for (const std::string& name : names) {
    for (const fs::path& from : places) {
      if (!state) {
        remove(from / name);
      } else if (from != to) {
        is_settled &= run.attempt([&] {
          if (fs::exists(from / name)) place_file(from / name, to / name);
        });
      }
    }
  }
  if (state != FileState::kConverting) remove(store.sources() / file.name);
  return is_settled;
}

// Returns true if more may be due by `start`.
bool sync_batch(const Context& context, const Store& store, const std::string& start,
                faults::Run& run) {
  WriteTx tx(context);
  db::lock(tx, db::Lock::kFileSync, 0);
  const db::Rows rows = tx.exec(
      R"(WITH u AS (DELETE FROM unsettled_files WHERE ctid = ANY (ARRAY(
                      SELECT ctid FROM unsettled_files WHERE coalesce(retry_at <= $1, true) LIMIT $2))
                    RETURNING *)
         SELECT DISTINCT u.name, u.board_name, u.extension, u.thumb_extension, u.pages, f.state,
                (SELECT name FROM boards WHERE id = f.board_id) AS board,
                f.deleted_at IS NULL AND EXISTS (
                  SELECT FROM shown_posts WHERE (thread_id, number) = (f.thread_id, f.post_number) OFFSET 0) AS shows,
                (SELECT count(*) FROM u) AS taken
         FROM u LEFT JOIN files f ON f.name = u.name)",
      {start, kFilesInBatch});
  for (const db::Row& row : rows) {
    if (sync_file(store, row, run)) continue;
    tx.exec(
        "INSERT INTO unsettled_files VALUES ($1, $2, $3, $4, $5::timestamptz + interval '3 s', $6)",
        {row.text("name"), row.text("board_name"), row.text("extension"),
         row.text("thumb_extension"), start, row.integer("pages")});
  }
  tx.commit();
  return !rows.empty() && rows[0].integer("taken") == kFilesInBatch;
}

int remove_orphans_in(const Context& context, const fs::path& folder, faults::Run& run) {
  std::vector<fs::path> paths;
  std::vector<std::string> stems;
  for (const auto& entry : fs::directory_iterator(folder)) {
    paths.push_back(entry.path());
    stems.push_back(stem_of(entry.path().filename()));
  }
  const db::Rows suspects =
      ReadTx(context, db::kAutocommit)
          .exec(R"(SELECT n - 1 AS index FROM unnest($1::text[]) WITH ORDINALITY s (stem, n)
                                         WHERE NOT EXISTS (SELECT FROM files WHERE name = stem))",
                {stems});
  int count = 0;
  for (const db::Row& suspect : suspects) {
    // An upload holds the lock from before its file appears until its row is committed.
    const std::string& stem = stems[suspect.integer("index")];
    run.attempt([&] {
      WriteTx tx(context);
      if (db::try_lock(tx, db::Lock::kFile, stem) && !find_owner(tx, stem))
        count += fs::remove(paths[suspect.integer("index")]);
    });
  }
  return count;
}

bool remove_if_dead(const fs::path& job) {
  try {
    // A new folder is unlocked for a moment.
    const auto age = fs::file_time_type::clock::now() - fs::last_write_time(job);
    return age > std::chrono::minutes(1) && files::Descriptor(job, O_RDONLY).try_lock() &&
           fs::remove_all(job) > 0;
  } catch (const std::system_error& error) {
    if (error.code() != std::errc::no_such_file_or_directory) throw;
    return false;
  }
}

}  // namespace

void sync_after_commit(WriteTx& tx) {
  tx.after_commit("files not synced", "", sync_files);
}

void link_public_after_commit(WriteTx& tx) {
  tx.after_commit("files not linked", "", [](const Context& context) {
    const auto names =
        db::column<std::string>(ReadTx(context, db::kAutocommit)
                                    .exec("SELECT name FROM boards_with_audience WHERE is_public"),
                                "name");
    Store(context.config.paths.media).link_public_boards({names.begin(), names.end()});
  });
}

void sync_files(const Context& context) {
  const Store store(context.config.paths.media);
  const auto find = [&](const char* sql) { return ReadTx(context, db::kAutocommit).find(sql); };
  const auto due =
      find("SELECT now() FROM unsettled_files WHERE coalesce(retry_at <= now(), true) LIMIT 1");
  if (!due) return;
  faults::Run run(context.db, "files");
  while (sync_batch(context, store, due->text("now"), run)) {
  }
  // The report stands while an earlier failure waits for its next try.
  if (run.has_failed() || !find("SELECT FROM unsettled_files WHERE retry_at IS NOT NULL LIMIT 1"))
    run.finish();
}

void queue_all_files(WriteTx& tx) {
  tx.exec("INSERT INTO unsettled_files SELECT u.* FROM files f, unsettled(f) u");
}

void queue_withheld_files(WriteTx& tx) {
  tx.exec(R"(INSERT INTO unsettled_files SELECT u.* FROM files f, unsettled(f) u
             WHERE f.deleted_at IS NOT NULL OR NOT EXISTS (
               SELECT FROM shown_posts
               WHERE (thread_id, number) = (f.thread_id, f.post_number)))");
}

int remove_orphans(const Context& context, faults::Run& run) {
  const Store store(context.config.paths.media);
  std::vector<fs::path> folders{store.withheld(), store.sources()};
  for (const auto& board : fs::directory_iterator(store.root() / "boards"))
    if (!board.is_symlink()) folders.push_back(board);
  int count = 0;
  for (const fs::path& folder : folders)
    run.attempt([&] { count += remove_orphans_in(context, folder, run); });
  for (const auto& job : fs::directory_iterator(store.jobs()))
    run.attempt([&] { count += remove_if_dead(job); });
  return count;
}

}  // namespace breakroom::media
