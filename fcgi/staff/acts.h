// The one handler of the staff's acts, and the receipt that the next page shows.
#pragma once

#include "fcgi/view/page.h"
#include "lib/app/acts/acts.h"

namespace breakroom::web {

// Where the request's form leads, and where "Cancel" does.
std::string page_after_form(const Call& call, const std::optional<PostRef>& post = {});

// Returns false for a program's request, which lacks the field `once` of our pages' forms.
bool wants_receipt(const Call& call);

// The page shows the receipt to this account alone, for half an hour. Its address has only a random
// handle, and so has the form that undoes the act.
Reply redirect_with_receipt(const Call& call, const Staff& staff, const acts::Outcome& outcome);

// Fills parts/receipt.html with the receipt that the address names, if any.
void fill_receipt(const Call& call, const Staff& staff, const View& page);

// Fills parts/seen.html. A form that comes back with what was typed goes on from what its sender
// saw then, and from what a refusal has told them since.
void fill_seen(const Call& call, const View& form, const std::string& present,
               bool is_returned = false);

// The id of the post's case in the queue.
std::string case_anchor(const PostRef& post);

}  // namespace breakroom::web
