// The page of a list that a request is about. A row's form names its page in the field `back`, so
// that an act and a refusal both come back to it.
#pragma once

#include "fcgi/view/page.h"
#include "lib/base/paging.h"

namespace breakroom::web {

// An argument of the list's address, such as `search`. A page that has two lists shows the start of
// the lesser one, and pages through that alone when `list` names it.
std::string list_argument(const Call& call, std::string_view name);

int wanted_page(const Call& call);
// A refused form also wants its own row, whose id is in `id_field`.
PageRequest wanted_page(const Call& call, std::string_view id_field);

// Fills parts/pages.html and parts/list_page.html for the list at `path`. Returns the page's
// address.
std::string fill_paging(Page& page, const std::string& path, const Paging& paging);

// Works as `redirect_done` does, for the page of that list that the form was on.
Reply redirect_to_list(const Call& call, const std::string& path, PhraseKey notice);

}  // namespace breakroom::web
