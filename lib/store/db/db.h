// PostgreSQL, through libpqxx, whose heavy headers stay behind this one.
#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <typeindex>

#include "lib/store/db/param.h"
#include "lib/store/db/row.h"

namespace breakroom::db {

// The server is down, slow, full or locked. Another try may work.
class Unavailable : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A statement gave up waiting for a lock, or met a deadlock, so its transaction did nothing.
class Busy : public Unavailable {
 public:
  using Unavailable::Unavailable;
};

// A statement ran past its `statement_timeout`.
class TimedOut : public Unavailable {
 public:
  using Unavailable::Unavailable;
};

// Connects on first use, and again after a failure. Refuses a schema older than the program's.
class Connection {
 public:
  enum class Use {
    kServing,    // No statement may take long.
    kBatch,      // Statements take as long as they need.
    kMigrating,  // Statements take as long as they need, and any schema will do.
  };

  Connection(std::string target, Use use);
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection();

  // Makes sure of a live session and of the schema.
  void connect();

  // How long a kServing statement waits for a lock before it throws Busy. Five seconds at first.
  void set_lock_timeout(std::chrono::milliseconds lock_timeout) { lock_timeout_ = lock_timeout; }

  // A server is silent from when it was waited for in vain until it responds. While `is_paused`, it
  // is not tried, so that waiting for it does not take all of a worker's time.
  bool is_silent() const { return is_silent_; }
  void pause_while_silent(bool is_paused) { is_paused_ = is_paused; }

  std::uint64_t transactions() const { return transactions_; }
  std::uint64_t writes() const { return writes_; }  // Each WriteTx that got as far as its commit.
  void count_write() { ++writes_; }

  // Room for one thing of each type that was costly to work out from this database. Whoever uses it
  // checks that it still holds.
  template <class Memo>
  Memo& memo() {
    std::shared_ptr<void>& found = memos_[typeid(Memo)];
    if (!found) found = std::make_shared<Memo>();
    return *static_cast<Memo*>(found.get());
  }

 private:
  friend class Tx;
  friend class SessionLock;
  struct Session;
  std::unique_ptr<Session> open() const;

  std::string target_;
  Use use_;
  std::unique_ptr<Session> session_;
  std::chrono::milliseconds lock_timeout_{5000};
  bool is_silent_ = false;
  bool is_paused_ = false;
  std::uint64_t transactions_ = 0;
  std::uint64_t writes_ = 0;
  std::map<std::type_index, std::shared_ptr<void>> memos_;
};

// A bare transaction, rolled back unless committed, for tools that have no Context. All else uses
// those of lib/store/transaction.h. A connection has one at a time.
class Tx {
 public:
  enum class Mode {
    kWrite,
    kSnapshot,    // Reads that all see one moment.
    kAutocommit,  // Each statement commits by itself, which spares a BEGIN and a COMMIT.
  };

  explicit Tx(Connection& connection, Mode mode = Mode::kWrite);
  Tx(const Tx&) = delete;
  Tx& operator=(const Tx&) = delete;
  ~Tx();

  // These prepare `sql` once for each session.
  Rows exec(std::string_view sql, Params params = {});
  std::optional<Row> find(std::string_view sql, Params params = {});  // The first row, if any.
  Row one(std::string_view sql, Params params = {});
  bool any(std::string_view sql, Params params = {});  // True if there is a row.

  // Runs statements that cannot be prepared. No user's text may be in them.
  void script(const std::string& sql);

  // The connection is then free for the next transaction.
  void commit();

 private:
  struct State;
  template <class Action>
  auto guarded(Action action);

  Connection& connection_;
  std::unique_ptr<State> state_;
};

inline constexpr Tx::Mode kAutocommit = Tx::Mode::kAutocommit;

bool is_standby(Tx& tx);

// The advisory locks, in the order in which a transaction takes its locks. Several of one kind go
// by their ids. A deadlock that happens all the same throws Busy. Other releases share the numbers.
enum class Lock {
  kMigrations = 1,
  kSend = 8,        // One form, across its transactions.
  kSite = 10,       // An act on what belongs to no board.
  kAccount = 7,     // Then a waiting post's row.
  kBoard = 9,       // Posters share it. Whoever changes the board or moves a thread has it alone.
  kThreadList = 2,  // Then a thread's row, and then the rows that hang on its posts.
  kRefresh = 3,
  kFile = 5,
  kFileSync = 6,
};

// A lock lasts until the transaction ends.
void lock(Tx& tx, Lock kind, const Param& subject);
bool try_lock(Tx& tx, Lock kind, const Param& subject);

// Holds a lock across transactions while this object lives. It waits as any statement does.
class SessionLock {
 public:
  SessionLock(Connection& connection, Lock kind, std::string subject);
  SessionLock(const SessionLock&) = delete;
  SessionLock& operator=(const SessionLock&) = delete;
  ~SessionLock();

 private:
  Connection& connection_;
  Lock kind_;
  std::string subject_;
};

}  // namespace breakroom::db
