#pragma once

#include <string>

namespace breakroom::db {

// The connection string or URI, with what it leaves unsaid set so that a dead server is given up
// within seconds, and a standby is passed over until it is promoted.
std::string with_defaults(const std::string& target);

}  // namespace breakroom::db
