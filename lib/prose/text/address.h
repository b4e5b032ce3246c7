#pragma once

#include <string_view>

namespace breakroom::text {

// Returns true if any bytes have the shape of a mail address, as logo@2x.png and lib@1.2 have not.
bool has_mail_address(std::string_view bytes);

}  // namespace breakroom::text
