#include "lib/media/sync.h"

#include <fcntl.h>

#include <chrono>
#include <vector>

#include "lib/media/rows.h"

namespace breakroom::media {
namespace {

namespace fs = std::filesystem;

void sync_file(const Store& store, const db::Row& row) {
  const File file{.name = row.text("name"),
                  .extension = row.text("extension"),
                  .thumb_extension = row.text("thumb_extension")};
  const auto state = row.maybe<FileState>("state");  // None once its row is gone.
  fs::path from = store.withheld();
  fs::path to = store.served(row.text("board_name"));
  if (!row.boolean("shows")) std::swap(from, to);
  for (const std::string& name : {file.file_name(), file.thumb_name()}) {
    if (!state) {
      fs::remove(from / name);
      fs::remove(to / name);
    } else if (fs::exists(from / name)) {
      place_file(from / name, to / name);
    }
  }
  if (state != FileState::kConverting) fs::remove(store.sources() / file.name);
}

int remove_orphans_in(db::Connection& connection, const fs::path& folder) {
  std::vector<fs::path> paths;
  std::vector<std::string> stems;
  for (const auto& entry : fs::directory_iterator(folder)) {
    paths.push_back(entry.path());
    stems.push_back(stem_of(entry.path().filename()));
  }
  const db::Rows suspects =
      db::Tx(connection, db::Tx::Mode::kAutocommit)
          .exec(R"(SELECT n - 1 AS index FROM unnest($1::text[]) WITH ORDINALITY s (stem, n)
                                         WHERE NOT EXISTS (SELECT FROM files WHERE name = stem))",
                {stems});
  int count = 0;
  for (const db::Row& suspect : suspects) {
    // An upload holds the lock from before its file appears until its row is committed.
    const std::string& stem = stems[suspect.integer("index")];
    db::Tx tx(connection);
    if (db::try_lock(tx, db::Lock::kFile, stem) && !find_owner(tx, stem)) {
      count += fs::remove(paths[suspect.integer("index")]);
    }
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

void sync_files(db::Connection& connection, const Store& store) {
  if (!db::Tx(connection, db::Tx::Mode::kAutocommit).find("SELECT FROM unsettled_files LIMIT 1")) {
    return;
  }
  db::Tx tx(connection);
  db::lock(tx, db::Lock::kFileSync, 0);
  const db::Rows rows = tx.exec(
      R"(WITH u AS (DELETE FROM unsettled_files RETURNING *)
         SELECT DISTINCT u.name, u.board_name, u.extension, u.thumb_extension, f.state,
                f.deleted_at IS NULL AND EXISTS (
                  SELECT FROM shown_posts WHERE (board_id, thread_id, id) =
                    (f.board_id, f.thread_id, f.post_id) OFFSET 0) AS shows
         FROM u LEFT JOIN files f ON f.name = u.name)");
  for (const db::Row& row : rows) sync_file(store, row);
  tx.commit();
}

void queue_all_files(db::Tx& tx) {
  tx.exec(R"(INSERT INTO unsettled_files SELECT f.name, b.name, f.extension, f.thumb_extension
             FROM files f JOIN boards b ON b.id = f.board_id)");
}

int remove_orphans(db::Connection& connection, const Store& store) {
  int count = remove_orphans_in(connection, store.withheld()) +
              remove_orphans_in(connection, store.sources());
  for (const auto& board : fs::directory_iterator(store.root() / "boards")) {
    count += remove_orphans_in(connection, board);
  }
  for (const auto& job : fs::directory_iterator(store.jobs())) count += remove_if_dead(job);
  return count;
}

}  // namespace breakroom::media
