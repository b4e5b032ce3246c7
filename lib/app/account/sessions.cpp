#include "lib/app/account/sessions.h"

#include "lib/moderation/access/moderating.h"
#include "lib/people/accounts/blacklist.h"
#include "lib/people/accounts/credentials.h"
#include "lib/people/accounts/pass.h"
#include "lib/people/accounts/totp.h"
#include "lib/people/flash.h"
#include "lib/store/crypto/password.h"
#include "lib/store/transaction.h"

namespace breakroom::actions {
namespace {

// The try counts before the slow check, so that racing guesses cannot pass the limit. A right one
// is then taken back rather than clearing the count, which would show a guesser that somebody had
// signed in.
template <class Check>
auto within_password_limit(const Context& context, const std::string& subject, Check check) {
  rate_limits::consume_now(context, password_limit(context.config), subject);
  auto result = [&] {
    WriteTx tx(context, db::kAutocommit);
    return check(tx);
  }();
  WriteTx tx(context);
  rate_limits::refund(tx, password_limit(context.config), subject);
  tx.commit();
  return result;
}

}  // namespace

SignIn sign_in(const Context& context, const SignInRequest& request) {
  const std::string hash = accounts::login_hash(context, request.login);
  const auto login = look_up(context, accounts::find_login, hash);
  // A login that does not exist takes the same work.
  const bool has_pass =
      accounts::is_valid_pass(context, request.pass, login ? login->epoch : TokenId(0)) && login;
  return within_password_limit(context, has_pass ? request.pass.reveal() : hash, [&](WriteTx& tx) {
    if (!crypto::verify_password(login ? login->password_hash : "", request.password) || !login)
      throw Refusal(Code::kWrongLogin);
    accounts::check_totp(tx, login->account, request.totp);
    SignIn result{accounts::load(tx, login->account)};
    // The epoch that went with this password: a change or a ban since then revokes our token too.
    result.account.epoch = login->epoch;
    if (!access::is_locked_out(tx, result.account))
      result.token = accounts::issue_token(context, result.account);
    return result;
  });
}

void sign_out(const Context& context, const accounts::Token& token) {
  WriteTx tx(context);
  if (!accounts::find_by_token(tx, token)) return;
  accounts::add_to_blacklist(tx, {token.id});
  flash::erase_texts_of(tx, token.account);
  tx.commit();
}

void sign_out_everywhere(const Context& context, const Member& member) {
  WriteTx tx(context);
  accounts::revoke_all_tokens(tx, member.id());
  flash::erase_texts_of(tx, member.id());
  tx.commit();
}

void confirm_password(const Context& context, const Member& member, const Secret& password) {
  within_password_limit(context, member.id().str(), [&](ReadTx& tx) {
    const auto hash = accounts::find_password_hash(tx, member.id());
    if (!crypto::verify_password(hash.value_or(""), password)) throw Refusal(Code::kWrongPassword);
    return true;
  });
}

RefusingLimit password_limit(const Config& config) {
  return {Code::kTooManyPasswords, config.limits.wrong_passwords, Minutes(15)};
}

Secret new_token(ReadTx& tx, AccountId id) {
  return accounts::issue_token(tx, accounts::load(tx, id));
}

void sign_out_if_locked_out(WriteTx& tx, AccountId account) {
  if (access::is_locked_out(tx, accounts::load(tx, account)))
    accounts::revoke_all_tokens(tx, account);
}

}  // namespace breakroom::actions
