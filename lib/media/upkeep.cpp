#include "lib/media/upkeep.h"

#include <fcntl.h>

#include <chrono>
#include <vector>

#include "lib/log/log.h"
#include "lib/media/rows.h"

namespace breakroom::media {
namespace {

namespace fs = std::filesystem;

void settle(const Store& store, const db::Row& row) {
  const File file{.name = row.text(0), .extension = row.text(2), .thumb_extension = row.text(3)};
  const bool exists = !row.is_null(4);
  fs::path from = store.withheld();
  fs::path to = store.served(row.text(1));
  if (!row.boolean(5)) std::swap(from, to);
  for (const std::string& name : {file.file_name(), file.thumb_name()}) {
    if (!exists) {
      fs::remove(from / name);
      fs::remove(to / name);
    } else if (fs::exists(from / name)) {
      place_file(from / name, to / name);
    }
  }
  if (row.text(4) != "converting") fs::remove(store.sources() / file.name);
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
          .exec(R"(SELECT n - 1 FROM unnest($1::text[]) WITH ORDINALITY s (stem, n)
                                         WHERE NOT EXISTS (SELECT FROM files WHERE name = stem))",
                {stems});
  int count = 0;
  for (const db::Row& suspect : suspects) {
    // An upload holds the lock from before its file appears until its row is committed.
    const std::string& stem = stems[suspect.integer(0)];
    db::Tx tx(connection);
    if (db::try_lock(tx, db::Lock::kFile, stem) && !find_owner(tx, stem)) {
      count += fs::remove(paths[suspect.integer(0)]);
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

void settle_files(db::Connection& connection, const Store& store) {
  if (!db::Tx(connection, db::Tx::Mode::kAutocommit).find("SELECT FROM unsettled_files LIMIT 1")) {
    return;
  }
  db::Tx tx(connection);
  db::lock(tx, db::Lock::kSettling, 0);
  const db::Rows rows = tx.exec(
      R"(WITH u AS (DELETE FROM unsettled_files RETURNING *)
         SELECT DISTINCT u.name, u.board_name, u.extension, u.thumb_extension, f.state,
                f.deleted_at IS NULL AND p.hidden IS NULL AND NOT t.hidden
         FROM u LEFT JOIN files f ON f.name = u.name
         LEFT JOIN posts p ON (p.board_id, p.thread_id, p.id) = (f.board_id, f.thread_id, f.post_id)
         LEFT JOIN threads t ON (t.board_id, t.id) = (f.board_id, f.thread_id))");
  for (const db::Row& row : rows) settle(store, row);
  tx.commit();
}

void settle_after_commit(const Site& site) {
  try {
    settle_files(site.db, Store(site.config.paths.media));
  } catch (const std::exception&) {  // Its message could name a file.
    log_event("files not settled");
  }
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
