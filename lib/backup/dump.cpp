#include "lib/backup/dump.h"

#include <libpq-fe.h>

#include <memory>
#include <stdexcept>

#include "lib/backup/program.h"

namespace breakroom::backup {
namespace {

// Every user can read a command line, so the password goes by the environment.
void run_client(std::vector<std::string> arguments, const std::string& connection) {
  const std::unique_ptr<PQconninfoOption, void (*)(PQconninfoOption*)> options(
      PQconninfoParse(connection.c_str(), nullptr), PQconninfoFree);
  if (!options) throw std::runtime_error("database.connection is not a connection string");
  std::vector<std::string> environment;
  std::string target;
  for (const PQconninfoOption* option = options.get(); option->keyword != nullptr; ++option) {
    if (option->val == nullptr) continue;
    const std::string keyword = option->keyword;
    const std::string value = option->val;
    if (keyword == "password") {
      environment.push_back("PGPASSWORD=" + value);
      continue;
    }
    target += keyword + "='";
    for (const char letter : value) {
      if (letter == '\'' || letter == '\\') target += '\\';
      target += letter;
    }
    target += "' ";
  }
  arguments.insert(arguments.end(),
                   {"--no-password", "--no-owner", "--no-privileges", "--dbname", target});
  run_program(arguments, environment);
}

}  // namespace

void dump_database(const std::string& connection, const std::string& snapshot,
                   const files::Path& file) {
  // These three tables' rows are dead within a day, and tell who was active and when.
  run_client({"pg_dump", "--format=custom", "--snapshot", snapshot, "--file", file,
              "--exclude-table-data=codes", "--exclude-table-data=outbox",
              "--exclude-table-data=rate_limits"},
             connection);
}

void load_database(const std::string& connection, const files::Path& file) {
  run_client({"pg_restore", "--single-transaction", "--no-comments", file}, connection);
}

}  // namespace breakroom::backup
