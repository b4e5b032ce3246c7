#pragma once

#include "fcgi/view/page.h"
#include "lib/accounts/sanctions.h"

namespace breakroom::web {

// Fills parts/sanction.html.
void fill_sanction(const View& view, const accounts::Sanction& sanction);

// The account's own, each ban with its appeal form. They count as seen.
void fill_own_sanctions(Visit& visit, const Page& page, db::Tx& tx, std::int64_t account_id);

}  // namespace breakroom::web
