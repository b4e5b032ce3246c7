#pragma once

#include "fcgi/view/page.h"
#include "lib/sanctions/sanctions.h"

namespace breakroom::web {

// Fills parts/sanction.html.
void fill_sanction(const View& view, const sanctions::Sanction& sanction);

// The account's own, each ban with its appeal form. They count as seen.
void fill_own_sanctions(const Visit& visit, const Page& page, const accounts::Account& account);

}  // namespace breakroom::web
