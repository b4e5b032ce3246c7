// The page that someone was going to, carried through signing in, signing up and invites.
#pragma once

#include "fcgi/view/page.h"

namespace breakroom::web {

// Returns the field `next` if it is a path on this site, or else nothing.
std::string destination(const Call& call);

// The address of a page on the way in, such as /login, that leads on to `path`.
std::string leading_to(const std::string& way_in, const std::string& path);

// Makes the page's links to the ways in, and its hidden field, lead on to `path`.
void fill_destination(const View& view, const std::string& path);

// Leads on to the destination, or else to the account page, and shows the notice there.
Reply redirect_onward(const Call& call, PhraseKey notice);

// What a visitor gets for any address that they cannot open. It is the same bytes for each, so its
// links are relative, as `?via=/login`. So is the link on a member's 404 page.
Reply welcome_visitor(const Call& call);
// Gives the request of such a link a redirect that names the address.
std::optional<Reply> follow_relative_link(const Call& call);

// A page on the way in, with its destination and the warning for a company's network.
Reply show_entrance(const Call& call, const Page& page);

}  // namespace breakroom::web
