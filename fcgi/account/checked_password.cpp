#include "fcgi/account/checked_password.h"

#include "lib/people/accounts/credentials.h"

namespace breakroom::web {
namespace {

constexpr std::string_view kCheckedPurpose = "checked password";
constexpr Minutes kCheckedLifetime{10};

Secret login_of(const Call& call) {
  return Secret(accounts::login_hash(call.context(), call.form.secret("login")));
}

}  // namespace

std::string seal_checked_password(const Call& call) {
  if (!call.form.has("password")) return call.form.text("checked_password");
  const std::int64_t end = unix_seconds(call.worker.clock.now() + kCheckedLifetime);
  return call.context().keys.seal_under(login_of(call), kCheckedPurpose,
                                        std::to_string(end) + " " + call.form.text("password"));
}

Secret sent_password(const Call& call) {
  if (call.form.has("password") || !call.form.has("checked_password"))
    return call.form.secret("password");
  const auto opened = call.context().keys.open_under(login_of(call), kCheckedPurpose,
                                                     call.form.text("checked_password"));
  if (!opened || std::stoll(*opened) < unix_seconds(call.worker.clock.now()))
    throw Refusal(Code::kPasswordAgain);
  return Secret(opened->substr(opened->find(' ') + 1));
}

}  // namespace breakroom::web
