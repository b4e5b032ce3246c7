#include "lib/app/account/security.h"

#include "lib/app/account/sessions.h"
#include "lib/app/transaction.h"
#include "lib/people/accounts/pass.h"
#include "lib/people/accounts/totp.h"

namespace breakroom::actions {
namespace {

// Runs `change`, which may revoke the member's tokens, and returns a new one. A ban or a reset that
// came during the slow check of the password is not undone.
template <class Change>
Secret with_new_token(const Context& context, const Member& member, Change change) {
  Transaction tx(context);
  accounts::lock_unless_revoked(tx, member.account);
  change(tx);
  Secret token = new_token(context, tx, member.id());
  tx.commit();
  return token;
}

}  // namespace

Secret change_password(const Context& context, const Member& member, const Secret& password,
                       const Secret& new_password) {
  confirm_password(context, member, password);
  const accounts::PasswordHash hash(new_password);
  return with_new_token(
      context, member, [&](db::Tx& tx) { accounts::set_password(context, tx, member.id(), hash); });
}

Secret turn_totp_on(const Context& context, const Member& member, const Secret& password,
                    const Secret& code) {
  confirm_password(context, member, password);
  return with_new_token(context, member, [&](db::Tx& tx) {
    accounts::enable_totp(context, tx, member.id(), code);
    // So that each live token has passed the second factor.
    accounts::revoke_all_tokens(context, tx, member.id());
  });
}

Secret turn_totp_off(const Context& context, const Member& member, const Secret& password,
                     const Secret& code) {
  confirm_password(context, member, password);
  rate_limits::consume_now(context, password_limit(context.config), "totp " + member.id().str());
  return with_new_token(context, member, [&](db::Tx& tx) {
    accounts::check_totp(context, tx, member.id(), code);
    accounts::remove_totp(tx, member.id());
  });
}

std::optional<Secret> begin_totp(const Context& context, const Member& member) {
  Transaction tx(context);
  if (accounts::has_totp(tx, member.id())) return std::nullopt;
  Secret key = accounts::pending_totp_key(context, tx, member.id());
  tx.commit();
  return key;
}

void reset_totp(const Context& context, const Staff& staff, AccountId account) {
  access::require_operator(staff);
  Transaction tx(context);
  accounts::remove_totp(tx, account);
  accounts::revoke_all_tokens(context, tx, account);
  tx.log(staff, Act::kResetTotp);
  tx.commit();
}

Secret renew_recovery_code(const Context& context, const Member& member, const Secret& password) {
  confirm_password(context, member, password);
  Transaction tx(context);
  accounts::lock_unless_revoked(tx, member.account);
  Secret code = accounts::new_recovery_code(context, tx, member.id());
  tx.commit();
  return code;
}

Recovery recover_account(const Context& context, const RecoveryRequest& request) {
  Transaction tx(context);
  const auto recovered = accounts::recover(context, tx, request.code, request.new_password);
  if (request.without_totp) accounts::remove_totp(tx, recovered.credentials.account);
  const TokenId epoch = accounts::load(context, tx, recovered.credentials.account).epoch;
  tx.commit();
  return {recovered, accounts::issue_pass(context, epoch, Days(1))};
}

}  // namespace breakroom::actions
