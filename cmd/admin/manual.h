#pragma once

#include <ostream>

namespace breakroom::admin {

// Writes the man page from the table of commands.
void write_manual(std::ostream& out);

}  // namespace breakroom::admin
