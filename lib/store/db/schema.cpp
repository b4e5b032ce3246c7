#include "lib/store/db/schema.h"

#include <iterator>

namespace breakroom::db {
namespace {

constexpr const char* kMigrations[] = {
#include "migrations.inc"
};

bool apply_next(const Context& context, const Finish& finish) {
  WriteTx tx(context);
  lock(tx, Lock::kMigrations, 0);
  tx.script(
      "CREATE TABLE IF NOT EXISTS migrations ("
      "version integer PRIMARY KEY, applied_at timestamptz NOT NULL DEFAULT now())");
  const int applied = applied_version(tx);
  if (applied >= schema_version()) return false;
  tx.script(kMigrations[applied]);
  finish(tx, applied + 1);
  tx.exec("INSERT INTO migrations (version) VALUES ($1)", {applied + 1});
  tx.commit();
  return true;
}

}  // namespace

int schema_version() {
  return std::size(kMigrations);
}

int applied_version(Tx& tx) {
  return tx.one("SELECT count(*) FROM migrations").integer("count");
}

void require_schema(int version) {
  if (version >= schema_version()) return;
  throw OldSchema("the database has schema " + std::to_string(version) +
                  " and this release needs " + std::to_string(schema_version()) +
                  ": run `breakroom migrate`");
}

int migrate(const Context& context, const Finish& finish) {
  int count = 0;
  while (apply_next(context, finish)) ++count;
  return count;
}

}  // namespace breakroom::db
