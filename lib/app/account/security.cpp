#include "lib/app/account/security.h"

#include "lib/app/account/sessions.h"
#include "lib/moderation/staff/log.h"
#include "lib/people/accounts/pass.h"
#include "lib/people/accounts/totp.h"
#include "lib/store/transaction.h"

namespace breakroom::actions {
namespace {

// Runs `change`, which may revoke the member's tokens, and returns a new one. A reset that
// came during the slow check of the password is not undone.
template <class Change>
Secret with_new_token(const Context& context, const Member& member, Change change) {
  WriteTx tx(context);
  accounts::lock_unless_revoked(tx, member.account);
  change(tx);
  Secret token = new_token(tx, member.id(), member.key);
  tx.commit();
  return token;
}

}  // namespace

Secret change_password(const Context& context, const Member& member, const Secret& password,
                       const Secret& new_password) {
  confirm_password(context, member, password);
  const accounts::NewPassword stretched(new_password);
  return with_new_token(context, member, [&](WriteTx& tx) {
    accounts::set_password(tx, member.id(), member.key, stretched);
  });
}

Secret turn_totp_on(const Context& context, const Member& member, const Secret& password,
                    const Secret& code) {
  confirm_password(context, member, password);
  return with_new_token(context, member, [&](WriteTx& tx) {
    accounts::enable_totp(tx, member.id(), code);
    // So that each live token has passed the second factor.
    accounts::revoke_all_tokens(tx, member.id());
  });
}

Secret turn_totp_off(const Context& context, const Member& member, const Secret& password,
                     const Secret& code) {
  confirm_password(context, member, password);
  rate_limits::consume_now(context, password_limit(context.config), "totp " + member.id().str());
  return with_new_token(context, member, [&](WriteTx& tx) {
    accounts::check_totp(tx, member.id(), code);
    accounts::remove_totp(tx, member.id());
  });
}

std::optional<Secret> begin_totp(const Context& context, const Member& member) {
  WriteTx tx(context);
  if (accounts::has_totp(tx, member.id())) return std::nullopt;
  Secret key = accounts::pending_totp_key(tx, member.id());
  tx.commit();
  return key;
}

void reset_totp(const Context& context, const Staff& staff, AccountId account) {
  access::require_operator(staff);
  WriteTx tx(context);
  accounts::remove_totp(tx, account);
  accounts::revoke_all_tokens(tx, account);
  staff::add_to_log(tx, staff.label, "act.reset_totp");
  tx.commit();
}

Secret renew_recovery_code(const Context& context, const Member& member, const Secret& password) {
  confirm_password(context, member, password);
  WriteTx tx(context);
  accounts::lock_unless_revoked(tx, member.account);
  Secret code = accounts::new_recovery_code(tx, member.id(), member.key);
  tx.commit();
  return code;
}

Recovery recover_account(const Context& context, const RecoveryRequest& request) {
  WriteTx tx(context);
  const auto recovered = accounts::recover(tx, request.code, request.new_password);
  const accounts::Credentials& renewed = recovered.credentials;
  if (request.without_totp) accounts::remove_totp(tx, renewed.account);
  Member member = access::as_member(tx, accounts::load(tx, renewed.account), renewed.key).value();
  // Or it would be a spare for the day when its mailbox's newer account is banned.
  if (recovered.lost_company) {
    member.standing.start_probation(context.clock.today());
    accounts::set_standing(tx, member.id(), member.key, member.standing);
  }
  tx.commit();
  return {recovered, accounts::issue_pass(context, member.account.epoch, Days(1))};
}

}  // namespace breakroom::actions
