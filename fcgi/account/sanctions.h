#pragma once

#include "fcgi/view/page.h"
#include "lib/moderation/sanctions.h"

namespace breakroom::web {

// Fills parts/sanction.html.
void fill_sanction(const View& view, const sanctions::Sanction& sanction);

// Shows the account's sanctions, each ban with its appeal form. They then count as seen.
void fill_own_sanctions(const Call& call, const Page& page, const accounts::Account& account);

// Returns true if staff have answered the account's appeal, and it has not seen that yet.
bool has_unread_answer(const Call& call, AccountId account);

}  // namespace breakroom::web
