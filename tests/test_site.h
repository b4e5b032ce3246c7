#pragma once

#include <deque>
#include <set>
#include <thread>
#include <vector>

#include "lib/store/db/schema.h"
#include "lib/store/transaction.h"

// An empty site in a new database of the cluster that the PG* variables name.
struct TestSite {
  using Connection = breakroom::db::Connection;
  using Tx = breakroom::db::Tx;

  // Its schema has had the migrations up to `version`.
  explicit TestSite(int version = breakroom::db::schema_version()) {
    static Connection server("dbname=postgres", Connection::Use::kMigrating);
    Tx tx(server, Tx::Mode::kAutocommit);
    // Copying a migrated database is many times as quick as migrating one.
    static std::set<int> made;
    const std::string model = "schema_" + std::to_string(version);
    if (made.insert(version).second) {
      tx.script("DROP DATABASE IF EXISTS " + model);
      tx.script("CREATE DATABASE " + model);
      migrate_up_to(model, version);
    }
    tx.script("DROP DATABASE IF EXISTS breakroom WITH (FORCE)");
    tx.script("CREATE DATABASE breakroom STRATEGY FILE_COPY TEMPLATE " + model);
  }

  // Runs `work(tx)` and commits.
  template <class Work>
  void write(Work work) {
    breakroom::WriteTx tx(context);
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

 private:
  void migrate_up_to(const std::string& database, int last) const {
    struct Stop {};
    Connection fresh("dbname=" + database, Connection::Use::kMigrating);
    try {
      breakroom::db::migrate({config, keys, fresh, clock}, [&](breakroom::WriteTx&, int version) {
        if (version > last) throw Stop();
      });
    } catch (const Stop&) {  // NOLINT(bugprone-empty-catch)
    }
  }
};
