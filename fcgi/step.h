// A step is a page that a form leads to, and whose fields no address may hold: a recovery code, a
// question, the number of one's own post. The form's POST saves them for half an hour and
// redirects, so that a reload and the Back button work. The address has only a handle. The key is
// in a cookie, and the site's keys cannot give it.
#pragma once

#include "fcgi/call.h"

namespace breakroom::web {

// Redirects to `path`, whose GET route then has `fields` as its form. The page is drawn here first,
// so a refusal is the POST's reply. So is the page itself for a caller with a bearer token, which
// stores no cookies, and when the step cannot be saved.
Reply redirect_to_step(Call& call, const std::string& path, std::vector<Form::Entry> fields);

// Works as `redirect_to_step` does, for a button that changes nothing.
Reply show_step(Call& call, const std::string& path, std::vector<Form::Entry> fields);

// Replaces the form with the step that the address names, if this browser can still open it.
void load_step(Call& call);

// Guards a page that is nothing without its step, or must not take its fields from an address.
void require_step(const Call& call);

Reply without_steps(const Call& call, Reply reply);

// Uses a step, as the address must not say what was sent, or about which post. `back` may be empty.
Reply redirect_to_done(Call& call, PhraseKey title, PhraseKey notice, const std::string& back);

}  // namespace breakroom::web
