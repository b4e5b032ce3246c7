#include "lib/snapshot/backlog.h"

#include <chrono>

namespace breakroom::snapshot {

Backlog read_backlog(db::Tx& tx) {
  const db::Row row =
      tx.one(R"(SELECT (SELECT floor(extract(epoch FROM now() - min(noted_at))) FROM changes),
                count(*), count(*) FILTER (WHERE tries > 0),
                (SELECT count(*) FROM files WHERE state = 'converting'), pg_is_in_recovery()
         FROM outbox)");
  return {row.bigint(0), row.bigint(1), row.bigint(2), row.bigint(3), row.boolean(4)};
}

double age_in_seconds(const files::Path& folder) {
  const std::chrono::nanoseconds confirmed(
      files::version(folder / "confirmed").value_or(files::Version()).mtime_ns);
  return std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch() -
                                       confirmed)
      .count();
}

}  // namespace breakroom::snapshot
