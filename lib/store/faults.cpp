#include "lib/store/faults.h"

#include <system_error>

#include "lib/base/log.h"

namespace breakroom::faults {
namespace {

constexpr int kLockSeconds = 10;

// A file error's message has the file's name, and the later lines of a database error quote the
// row.
std::string cause_of(const std::exception& error) {
  if (const auto* of_system = dynamic_cast<const std::system_error*>(&error))
    return of_system->code().message();
  const std::string_view text = error.what();
  return std::string(text.substr(0, text.find('\n')));
}

}  // namespace

Run::Outcome Run::try_work(const std::function<void()>& work, bool counts_failure) {
  try {
    work();
    return Outcome::kDone;
  } catch (const std::exception& error) {
    if (dynamic_cast<const db::Unavailable*>(&error) != nullptr) connection_.connect();
    const bool is_lock = dynamic_cast<const db::Busy*>(&error) != nullptr;
    if (is_lock || counts_failure) {
      ++failures_;
      if (met_only_locks_) cause_ = cause_of(error);
      met_only_locks_ &= is_lock;
    }
    return is_lock ? Outcome::kLocked : Outcome::kFailed;
  }
}

void Run::finish() {
  db::Tx tx(connection_, db::Tx::Mode::kAutocommit);
  if (!has_failed()) {
    if (tx.any("DELETE FROM faults WHERE queue = $1 RETURNING 1", {queue_}))
      log_event(queue_, "working again");
    return;
  }
  const bool is_news = tx.any(
      R"(INSERT INTO faults AS f VALUES ($1, $2, $3, now() + make_interval(secs => $4))
         ON CONFLICT (queue) DO UPDATE
         SET failures = $2, cause = $3, shows_from = least(f.shows_from, excluded.shows_from)
         WHERE (f.failures, f.cause) <> ($2, $3) RETURNING 1)",
      {queue_, failures_, cause_, met_only_locks_ ? kLockSeconds : 0});
  if (is_news) log_event(queue_, "passed over " + std::to_string(failures_) + ": " + cause_);
}

std::vector<Report> read_all(db::Tx& tx) {
  return db::map(tx.exec("SELECT * FROM faults WHERE shows_from <= now() ORDER BY queue"),
                 [](const db::Row& row) {
                   return Report{row.text("queue"), row.integer("failures"), row.text("cause")};
                 });
}

}  // namespace breakroom::faults
