#pragma once

#include <deque>
#include <mutex>
#include <thread>
#include <vector>

#include "lib/store/context.h"
#include "lib/store/db/schema.h"

// An empty site in a new database of the cluster that the PG* variables name.
struct TestSite {
  using Connection = breakroom::db::Connection;
  using Tx = breakroom::db::Tx;

  explicit TestSite(bool is_migrated = true) {
    Connection server("dbname=postgres", Connection::Use::kMigrating);
    Tx tx(server, Tx::Mode::kAutocommit);
    tx.script("DROP DATABASE IF EXISTS breakroom WITH (FORCE)");
    if (!is_migrated) {
      tx.script("CREATE DATABASE breakroom");
      return;
    }
    // Copying a migrated database is many times as quick as migrating one.
    static std::once_flag once;
    std::call_once(once, [&] {
      tx.script("DROP DATABASE IF EXISTS migrated");
      tx.script("CREATE DATABASE migrated");
      Connection fresh("dbname=migrated", Connection::Use::kMigrating);
      breakroom::db::migrate(fresh, [](breakroom::db::Tx&, int) {});
    });
    tx.script("CREATE DATABASE breakroom TEMPLATE migrated");
  }

  // Runs `work(tx)` and commits.
  template <class Work>
  void write(Work work) {
    Tx tx(connection);
    work(tx);
    tx.commit();
  }

  // The first column of the first row.
  std::string value(const std::string& query) {
    const breakroom::db::Row row = Tx(connection, Tx::Mode::kAutocommit).one(query);
    return row.text(row.columns().at(0));
  }

  // Runs `work(connection, index)` on `count` connections at once.
  template <class Work>
  void race(int count, Work work, Connection::Use use = Connection::Use::kBatch) {
    // One by one, since a crowd of logins can outlast the timeout for connecting.
    std::deque<Connection> connections;
    for (int index = 0; index < count; ++index)
      connections.emplace_back(config.database.connection, use).connect();
    std::vector<std::jthread> threads;
    threads.reserve(count);
    for (int index = 0; index < count; ++index)
      threads.emplace_back([&, index] { work(connections[index], index); });
  }

  breakroom::Config config;
  breakroom::crypto::Keys keys = breakroom::crypto::Keys::generate();
  Connection connection{config.database.connection, Connection::Use::kServing};
  breakroom::Clock clock;
  breakroom::Context context{config, keys, connection, clock};
};
