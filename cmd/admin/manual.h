#pragma once

#include <ostream>

namespace breakroom::admin {

// The man page, from the table of commands.
void write_manual(std::ostream& out);

}  // namespace breakroom::admin
