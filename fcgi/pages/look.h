// The fields that crop and cover a form's files, and the step at which a poster without the script
// looks at them. The fields of a file end in its number, from 1.
#pragma once

#include "fcgi/view/page.h"
#include "lib/app/posting/posting.h"

namespace breakroom::web {

// Adds a file of the request to its uploads, or else to its refused files.
void add_upload(Call& call, const std::string& shown_name, std::istream& bytes);

// Returns a retouch for each upload. Refuses a retouch of a file that is not there.
std::vector<convert::Retouch> retouches_of_uploads(const Call& call);

// Returns true if this send of a post's form only leads to a look at its files.
bool looks_first(const Call& call);

// Erases the stashed files that the form leaves out, stashes the request's uploads, and brings the
// form's fields in line. Refuses each bad file, after it has stashed all the good ones.
void update_stash(Call& call, const Member& member);

// These take the stashed files that the form names. `fill_stashed` fills parts/look.html, and
// returns false if there are none.
void add_stashed(const Form& form, actions::PostRequest& request);
bool fill_stashed(const Form& form, const View& view);

}  // namespace breakroom::web
