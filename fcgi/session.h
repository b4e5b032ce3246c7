// The cookies of a sign-in.
#pragma once

#include "fcgi/call.h"
#include "lib/moderation/access/reading.h"

namespace breakroom::web {

// Reads the Authorization header, or else the cookie, and checks the signature. It may be revoked.
std::optional<accounts::Token> presented_token(const Call& call);

// The same with its author key, which no worker remembers.
std::optional<accounts::KeyedToken> presented_keyed_token(const Call& call);
// Returns true for a token from before there were author keys.
bool presents_keyless_token(const Call& call);

// Returns the token's owner, as far as the host's snapshot knows. Only a guard may grant access.
std::optional<Reader> snapshot_reader(const Call& call);
// Returns the token's owner as the database knows them now.
std::optional<Member> presented_member(const Call& call);

// The sign-in with which a saved text of this account ends: the presented one, if it is theirs.
flash::Owner reply_owner_for(const Call& call, AccountId account);
// Makes the saved copy of the reply end with the sign-in of this new token.
void bind_reply_to(Call& call, const Secret& token);

struct Cookie {
  std::string_view name;
  std::string value;
  std::optional<Seconds> lifetime;  // Without it, until the browser closes. Zero removes it.
  std::string path = "/";
  bool is_for_script = false;
};

// These end with the sign-in too: see account/read_cookies.h.
inline constexpr std::string_view kReadCookie = "read";
inline constexpr std::string_view kSeenCookie = "seen";
inline constexpr const char* kReadCookiePath = "/account";

Reply with_cookie(const Call& call, Reply reply, const Cookie& cookie);

// Beside the token, a sign-in has a random name in a cookie that the script can read, and to which
// it binds all that it stores. With the form's `temporary`, both end when the browser closes, and
// the token after twelve hours. Without it the browser also gets a pass, which outlasts a sign-out.
Reply signed_in(Call& call, Reply reply, const Secret& token);
// Replaces the token within one sign-in.
Reply with_new_token(Call& call, Reply reply, const Secret& token);
Reply signed_out(Call& call, Reply reply);

// Sets or removes the cookie by which nginx picks the staff's version of a page, if the request has
// found it to be wrong.
Reply with_staff_cookie(const Call& call, Reply reply);

// The pass of lib/people/accounts/pass.h. Only the sign-in page gets it back.
Secret presented_pass(const Call& call);
Reply with_pass(const Call& call, Reply reply, const Secret& pass, std::optional<Seconds> lifetime);
Reply without_pass(const Call& call, Reply reply);

std::string_view sign_in_name(const Call& call);
bool is_temporary_sign_in(const Call& call);
// Returns the lifetime for a cookie that belongs to the sign-in.
std::optional<Seconds> sign_in_lifetime(const Call& call);
// Names a sign-in that has no name yet.
Reply with_sign_in_name(const Call& call, Reply reply);

}  // namespace breakroom::web
