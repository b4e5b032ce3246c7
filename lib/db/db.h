// PostgreSQL, through libpqxx, whose heavy headers stay behind this one.
#pragma once

#include <chrono>
#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace breakroom::db {

// The server is down, slow, full or locked. Another try may work.
class Unavailable : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A statement gave up waiting for a lock, so its transaction did nothing.
class Busy : public Unavailable {
 public:
  using Unavailable::Unavailable;
};

// A statement ran past its `statement_timeout`.
class TimedOut : public Unavailable {
 public:
  using Unavailable::Unavailable;
};

// A statement's parameter. An empty optional is NULL, and a vector is an array.
class Param {
 public:
  Param(std::string text);
  Param(std::string_view text) : Param(std::string(text)) {}
  Param(const char* text) : Param(std::string(text)) {}
  template <std::integral T>
  Param(T number) : text_(std::to_string(number)) {}
  template <class T>
  Param(const std::optional<T>& value) : text_(value ? Param(*value).text_ : std::nullopt) {}
  Param(const std::vector<int>& numbers);
  Param(const std::vector<std::string>& texts);

  const std::optional<std::string>& text() const { return text_; }

 private:
  std::optional<std::string> text_;
};

using Params = std::initializer_list<Param>;

struct Result;

// NULL reads as "", 0 or false.
class Row {
 public:
  Row(std::shared_ptr<const Result> result, int index)
      : result_(std::move(result)), index_(index) {}

  bool is_null(int column) const;
  std::string text(int column) const;
  std::int64_t bigint(int column) const;
  int integer(int column) const { return static_cast<int>(bigint(column)); }
  bool boolean(int column) const { return text(column) == "t"; }
  std::string minute(int column) const;  // A time as 2026-01-31T09:30Z, or "" for infinity.

 private:
  std::shared_ptr<const Result> result_;
  int index_;
};

using Rows = std::vector<Row>;

// Connects on first use, and again after a failure. Refuses a schema older than the program's.
class Connection {
 public:
  enum class Use {
    kServing,    // No statement may take long.
    kBatch,      // Statements take as long as they need.
    kMigrating,  // The same, and any schema will do.
  };

  Connection(std::string target, Use use);
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection();

  // Makes sure of a live session and of the schema.
  void connect();

  // How long a kServing statement waits for a lock before it throws Busy. Five seconds at first.
  void set_patience(std::chrono::milliseconds patience) { patience_ = patience; }

  std::uint64_t transactions() const { return transactions_; }

 private:
  friend class Tx;
  struct Session;
  std::unique_ptr<Session> open() const;

  std::string target_;
  Use use_;
  std::unique_ptr<Session> session_;
  std::chrono::milliseconds patience_{5000};
  std::chrono::steady_clock::time_point next_try_;
  std::uint64_t transactions_ = 0;
};

// A transaction, rolled back unless committed. A connection has one at a time.
class Tx {
 public:
  enum class Mode {
    kWrite,
    kSnapshot,    // Reads that all see one moment.
    kAutocommit,  // Each statement by itself, which saves two round trips.
  };

  explicit Tx(Connection& connection, Mode mode = Mode::kWrite);
  Tx(const Tx&) = delete;
  Tx& operator=(const Tx&) = delete;
  ~Tx();

  // These prepare `sql` once for each session.
  Rows exec(std::string_view sql, Params params = {});
  std::optional<Row> find(std::string_view sql, Params params = {});  // The first row, if any.
  Row one(std::string_view sql, Params params = {});

  // Runs statements that cannot be prepared. No user's text may be in them.
  void script(const std::string& sql);

  void commit();

 private:
  struct State;
  template <class Action>
  auto guarded(Action action);

  Connection& connection_;
  std::unique_ptr<State> state_;
};

// The first key of each advisory lock. The numbers are shared with other releases.
enum class Lock {
  kMigrations = 1,
  kNewThread = 2,
  kRefresh = 3,
  kSubmission = 4,
  kFile = 5,
  kSettling = 6,
  kAccount = 7,
};

// Both hold the lock until the transaction ends.
void lock(Tx& tx, Lock kind, const Param& subject);
bool try_lock(Tx& tx, Lock kind, const Param& subject);

}  // namespace breakroom::db
