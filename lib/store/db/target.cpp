#include "lib/store/db/target.h"

#include <libpq-fe.h>

#include <iomanip>
#include <memory>
#include <sstream>
#include <stdexcept>

namespace breakroom::db {

std::string with_defaults(const std::string& target) {
  const std::unique_ptr<PQconninfoOption, void (*)(PQconninfoOption*)> options(
      PQconninfoParse(target.c_str(), nullptr), PQconninfoFree);
  // libpq's own message could quote a password.
  if (!options)
    throw std::runtime_error(
        "database.connection is not a connection string, such as dbname=breakroom");
  std::ostringstream full;
  full << "target_session_attrs=read-write connect_timeout=2 tcp_user_timeout=5000 "
          "keepalives_idle=5 keepalives_interval=1";
  for (const PQconninfoOption* option = options.get(); option->keyword != nullptr; ++option) {
    if (option->val != nullptr)
      full << ' ' << option->keyword << '=' << std::quoted(option->val, '\'');
  }
  return full.str();
}

}  // namespace breakroom::db
