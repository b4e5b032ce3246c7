#include "lib/backup/dump.h"

#include <libpq-fe.h>

#include <iomanip>
#include <memory>
#include <sstream>

#include "lib/db/target.h"
#include "lib/process/run.h"

namespace breakroom::backup {
namespace {

// Every user can read a command line, so the password goes by the environment.
Program client(std::vector<std::string> arguments, const std::string& connection) {
  const std::unique_ptr<PQconninfoOption, void (*)(PQconninfoOption*)> options(
      PQconninfoParse(db::with_defaults(connection).c_str(), nullptr), PQconninfoFree);
  if (!options) throw std::bad_alloc();
  std::vector<std::string> environment;
  std::ostringstream target;
  for (const PQconninfoOption* option = options.get(); option->keyword != nullptr; ++option) {
    if (option->val == nullptr) continue;
    if (std::string_view(option->keyword) == "password") {
      environment.push_back(std::string("PGPASSWORD=") + option->val);
    } else {
      target << option->keyword << '=' << std::quoted(option->val, '\'') << ' ';
    }
  }
  arguments.insert(arguments.end(),
                   {"--no-password", "--no-owner", "--no-privileges", "--dbname", target.str()});
  return {arguments, environment};
}

}  // namespace

void dump_database(const std::string& connection, const std::string& snapshot,
                   const files::Path& file, const std::optional<Age>& age) {
  // These tables' rows are dead within a day, and tell who was active and when.
  Program dump = client({"pg_dump", "--format=custom", "--snapshot", snapshot,
                         "--exclude-table-data=codes", "--exclude-table-data=outbox",
                         "--exclude-table-data=rate_limits", "--exclude-table-data=answers"},
                        connection);
  if (age) return age->encrypt_output(dump, file);
  dump.arguments.insert(dump.arguments.end(), {"--file", file});
  run_pipeline({dump});
}

void load_database(const std::string& connection, const files::Path& file,
                   const std::optional<Age>& age) {
  Program load = client({"pg_restore", "--single-transaction", "--no-comments"}, connection);
  if (age) return age->decrypt_into(file, load);
  load.arguments.push_back(file);
  run_pipeline({load});
}

}  // namespace breakroom::backup
