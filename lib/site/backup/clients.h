// Which of the installed pg_dump and pg_restore to run. Debian installs several versions side by
// side, and for a server on another host picks the newest.
#pragma once

#include <string>

#include "lib/store/db/db.h"

namespace breakroom::backup {

struct Client {
  std::string program;
  int version = 0;  // Such as 15, or 0 if it does not say.
};

int server_version(db::Connection& connection);

// Picks the server's own version if that is installed. An older one makes no dump.
Client dumper_for(int server_version);

// Picks the newest version, which reads any dump.
Client restorer();

}  // namespace breakroom::backup
