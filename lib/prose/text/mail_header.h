// The header of a mail that someone has pasted, as mail programs write it in a reply or a forward.
#pragma once

#include <string_view>
#include <vector>

#include "lib/prose/text/span.h"

namespace breakroom::text {

// The lines that say who sent the mail and who got it, each with its line's end. "From: 9 am" and
// "To: whoever reads this" are no header.
std::vector<Span> find_mail_parties(std::string_view text);

}  // namespace breakroom::text
