#include "lib/site/backup/clients.h"

#include <cstdlib>

#include "lib/base/files/files.h"
#include "lib/base/process/run.h"

namespace breakroom::backup {
namespace {

Client on_path(const std::string& name) {
  constexpr std::string_view kMark = "(PostgreSQL) ";
  const std::string said = run_program({name, "--version"}) + " ";
  const auto mark = said.find(kMark);
  if (mark == std::string::npos) return {name};
  return {name, static_cast<int>(std::strtol(&said[mark + kMark.size()], nullptr, 10))};
}

std::optional<Client> of_version(const std::string& name, int version) {
  const std::string path = "/usr/lib/postgresql/" + std::to_string(version) + "/bin/" + name;
  return files::version(path) ? std::optional(Client{path, version}) : std::nullopt;
}

}  // namespace

int server_version(db::Connection& connection) {
  return db::Tx(connection)
      .one("SELECT current_setting('server_version_num')::integer / 10000 AS major")
      .integer("major");
}

Client dumper_for(int server_version) {
  Client usual = on_path("pg_dump");
  if (usual.version == 0 || usual.version == server_version) return usual;
  return of_version("pg_dump", server_version).value_or(usual);
}

Client restorer() {
  constexpr int kFarVersion = 50;
  Client usual = on_path("pg_restore");
  for (int version = kFarVersion; usual.version > 0 && version > usual.version; --version) {
    if (auto newer = of_version("pg_restore", version)) return std::move(*newer);
  }
  return usual;
}

}  // namespace breakroom::backup
