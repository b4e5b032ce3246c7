#pragma once

#include "fcgi/view/page.h"
#include "lib/moderation/sanctions.h"

namespace breakroom::web {

// Fills parts/sanction.html.
void fill_sanction(const View& view, const sanctions::Sanction& sanction);
// Fills parts/sanction_marks.html with those that were given for the post.
void fill_sanctions_for(const View& view, const PostId& post,
                        const std::vector<sanctions::Sanction>& given);

// The account's own, each ban with its appeal form. They count as seen.
void fill_own_sanctions(const Call& call, const Page& page, const accounts::Account& account);

// To an appeal of theirs.
bool has_unread_answer(const Call& call, AccountId account);

}  // namespace breakroom::web
