#include "lib/people/accounts/pass.h"

#include "lib/store/crypto/digest.h"
#include "lib/store/crypto/random.h"

namespace breakroom::accounts {
namespace {

// A pass is its last day, a random name, and a keyed hash of both with the epoch.
std::string signed_pass(const Context& context, const std::string& start, TokenId epoch) {
  return start + "." + context.keys.hash("pass", epoch.str() + " " + start);
}

}  // namespace

Secret issue_pass(const Context& context, TokenId epoch, Days lifetime) {
  const std::string last_day = to_string(context.clock.today() + lifetime);
  return Secret(signed_pass(context, last_day + "." + crypto::random_name(16), epoch));
}

bool is_valid_pass(const Context& context, const Secret& pass, TokenId epoch) {
  const std::string& text = pass.reveal();
  return crypto::same_digest(text, signed_pass(context, text.substr(0, text.rfind('.')), epoch)) &&
         text.substr(0, text.find('.')) >= to_string(context.clock.today());
}

}  // namespace breakroom::accounts
