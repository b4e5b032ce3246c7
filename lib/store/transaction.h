// The two kinds of transaction. Each is also its Context, so a function that takes one needs no
// more.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "lib/store/context.h"

namespace breakroom {

// A function that takes a ReadTx changes nothing.
class ReadTx : public Context, public db::Tx {
 public:
  // By default, all its reads see one moment.
  explicit ReadTx(const Context& context, Mode mode = Mode::kSnapshot)
      : Context(context), Tx(context.db, mode) {}
};

// A WriteTx is rolled back unless it is committed.
class WriteTx : public ReadTx {
 public:
  using Step = std::function<void(const Context&)>;

  explicit WriteTx(const Context& context, Mode mode = Mode::kWrite) : ReadTx(context, mode) {}

  // The function that writes a row calls this for whatever must follow outside the database. A step
  // runs once for each `key`. If it fails, the commit stands and `failure` is logged.
  void after_commit(const char* failure, const std::string& key, Step step);

  void commit();

 private:
  std::map<std::pair<std::string, std::string>, Step> steps_;
};

// Runs one query in a transaction of its own.
template <class Query, class... Args>
auto query(const Context& context, const Query& read, Args&&... args) {
  ReadTx tx(context);
  return read(tx, std::forward<Args>(args)...);
}

// Runs a query that needs no snapshot, which spares a BEGIN and a COMMIT.
template <class Query, class... Args>
auto look_up(const Context& context, const Query& read, Args&&... args) {
  ReadTx tx(context, db::kAutocommit);
  return read(tx, std::forward<Args>(args)...);
}

}  // namespace breakroom
