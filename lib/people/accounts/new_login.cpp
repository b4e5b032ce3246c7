#include "lib/people/accounts/new_login.h"

#include "lib/people/accounts/credentials.h"
#include "lib/store/crypto/digest.h"
#include "lib/store/crypto/random.h"

namespace breakroom::accounts {
namespace {

std::string offer_proof(const Context& context, const Secret& login) {
  return context.keys.hash("offered login", login.reveal());
}

}  // namespace

Secret new_login() {
  return crypto::random_code(3);
}

LoginOffer offer_login(const Context& context) {
  const Secret login = new_login();
  return {login, offer_proof(context, login)};
}

bool is_genuine(const Context& context, const LoginOffer& offer) {
  return crypto::same_digest(offer.proof, offer_proof(context, offer.login));
}

Secret take_login(WriteTx& tx, const LoginOffer& offer) {
  if (!is_genuine(tx, offer)) return new_login();
  const std::string hash = login_hash(tx, offer.login);
  // Two sends of one offer must not both find it free.
  db::lock(tx, db::Lock::kAccount, hash);
  return find_login(tx, hash) ? new_login() : offer.login;
}

}  // namespace breakroom::accounts
