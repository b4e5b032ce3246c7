// The generated password, and the generated login, that a form holds before it is sent. Neither is
// stored: a refused form brings them back. Neither is taken from an address, where a stranger's
// link could put one that they know.
#pragma once

#include "fcgi/view/page.h"
#include "lib/people/accounts/new_login.h"

namespace breakroom::web {

// Fills parts/new_password.html, whose field is called `field`. A refused form has the password in
// that field again only if it was sent there: whoever typed their own would not notice the change.
void offer_password(const Call& call, const View& view, std::string_view field = "password");

// Returns the form's new password. Refuses the offered one with more typed into it, which the
// field's dots hide from whoever meant to replace it.
Secret sent_new_password(const Call& call, std::string_view field = "password");

// Returns the form's new password if it is the offered one, which alone a page may show.
std::optional<Secret> accepted_password(const Call& call, std::string_view field = "password");

// Sets LOGIN and LOGIN_PROOF.
void offer_login(const Call& call, const View& view);

accounts::LoginOffer sent_login_offer(const Call& call);

}  // namespace breakroom::web
