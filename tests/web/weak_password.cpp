#include "lib/people/accounts/credentials.h"
#include "lib/store/crypto/password.h"
#include "tests/web/web_site.h"

namespace web_tests {

BOOST_FIXTURE_TEST_CASE(weak_old_password_signs_in_and_is_asked_to_change, WebSite) {
  accounts::NewPassword password(accounts::generate_password());
  password.stretched = crypto::stretch_password(Secret("password"), password.salt);
  WriteTx tx(context);
  const Secret login = accounts::create(tx, std::nullopt, password, {}).login.value();
  tx.commit();
  const auto sign_in = [&](const std::string& typed) {
    return Browser(worker, "").post("/login", {{"login", login.reveal()}, {"password", typed}});
  };
  BOOST_TEST(shows(sign_in("password"), "Your password is easy to guess"));

  visitor.post("/login", {{"login", login.reveal()}, {"password", "password"}});
  Form change = visitor.get("/account").form({"/account/password"});
  visitor.submit(change.type("password", "password"));
  BOOST_TEST(sign_in(change.value("new_password")).path == "/boards");
}

}  // namespace web_tests
