// A form's files, and the step at which a poster without the script looks at them.
#pragma once

#include "fcgi/view/page.h"
#include "lib/app/posting/posting.h"

namespace breakroom::web {

// Adds a file of the request to its uploads, or else to its refused files.
void add_upload(Call& call, const std::string& shown_name, std::istream& bytes);

// Adds what the form says of its uploads, or else of the stashed files that it names.
void add_files(const Call& call, actions::PostRequest& request);

// Returns true if this send of a post's form only leads to a look at its files.
bool looks_first(const Call& call);

// Erases the stashed files that the form leaves out, stashes the request's uploads, and brings the
// form's fields in line. Refuses each bad file, after it has stashed all the good ones.
void update_stash(Call& call, const Member& member);

// Fills parts/look.html with the stashed files that the form names. Returns false if there are
// none.
bool fill_stashed(const Form& form, const View& view);

}  // namespace breakroom::web
