#include "lib/app/account/sessions.h"

#include "lib/moderation/access/moderating.h"
#include "lib/people/accounts/blacklist.h"
#include "lib/people/accounts/credentials.h"
#include "lib/people/accounts/pass.h"
#include "lib/people/accounts/totp.h"
#include "lib/store/transaction.h"

namespace breakroom::actions {
namespace {

// Only a wrong try is counted: a right one would leave its time beside the posts that follow it.
// `check` calls the function that it is given once the slow part is done, so that guesses which
// race cannot pass the limit.
template <class Check>
auto within_password_limit(const Context& context, const std::string& subject, Check check) {
  const RefusingLimit limit = password_limit(context.config);
  look_up(context, rate_limits::require_room, limit, subject);
  try {
    WriteTx tx(context, db::kAutocommit);
    return check(tx, [&] { rate_limits::require_room(tx, limit, subject); });
  } catch (const Refusal& refusal) {
    // Asking for the second factor is a step of a right try.
    if (refusal.code() != limit.code && refusal.code() != Code::kTotpNeeded)
      rate_limits::consume_now(context, limit, subject);
    throw;
  }
}

}  // namespace

SignIn sign_in(const Context& context, const SignInRequest& request) {
  const std::string hash = accounts::login_hash(context, request.login);
  const auto login = look_up(context, accounts::find_login, hash);
  // A login that does not exist takes the same work.
  const bool has_pass =
      accounts::is_valid_pass(context, request.pass, login ? login->epoch : TokenId(0)) && login;
  const std::string& subject = has_pass ? request.pass.reveal() : hash;
  return within_password_limit(context, subject, [&](WriteTx& tx, const auto& require_room) {
    const auto key = accounts::open_key(tx, login, request.password);
    require_room();
    auto account = login && key ? accounts::find(tx, login->account) : std::nullopt;
    auto member = key && account ? access::as_member(tx, std::move(*account), *key) : std::nullopt;
    if (!login || !member) throw Refusal(Code::kWrongLogin);
    accounts::check_totp(tx, login->account, request.totp);
    // The epoch that went with this password: a change since then revokes our token too.
    member->account.epoch = login->epoch;
    SignIn result{.member = *member,
                  .has_weak_password = accounts::is_weak_password(request.password)};
    if (!access::is_locked_out(tx, *member))
      result.token = accounts::issue_token(context, member->account, member->key);
    return result;
  });
}

void sign_out(const Context& context, const accounts::Token& token) {
  WriteTx tx(context);
  if (!accounts::find_by_token(tx, token)) return;
  accounts::add_to_blacklist(tx, {token.id});
  tx.commit();
}

void sign_out_everywhere(const Context& context, const Member& member) {
  WriteTx tx(context);
  accounts::revoke_all_tokens(tx, member.id());
  tx.commit();
}

void confirm_password(const Context& context, const Member& member, const Secret& password) {
  within_password_limit(context, member.id().str(), [&](ReadTx& tx, const auto& require_room) {
    const auto key = accounts::open_key(tx, accounts::find_login_of(tx, member.id()), password);
    require_room();
    // Whoever can write to the database could have put another key under a password of theirs.
    if (!key || !access::as_member(tx, member.account, *key)) throw Refusal(Code::kWrongPassword);
  });
}

RefusingLimit password_limit(const Config& config) {
  return {Code::kTooManyPasswords, config.limits.wrong_passwords, Minutes(15)};
}

Secret new_token(ReadTx& tx, AccountId id, const crypto::AuthorKey& key) {
  return accounts::issue_token(tx, accounts::load(tx, id), key);
}

}  // namespace breakroom::actions
