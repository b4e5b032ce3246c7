#include "lib/app/account/joining.h"

#include "lib/app/account/sessions.h"
#include "lib/people/accounts/codes.h"
#include "lib/people/accounts/invites.h"
#include "lib/people/companies/companies.h"
#include "lib/people/companies/mail_allowance.h"
#include "lib/people/companies/requests.h"
#include "lib/people/mail/outbox.h"

namespace breakroom::actions {
namespace {

constexpr std::int64_t kAccountsPerDay = 3;

RefusingLimit mailbox_limit(const Config& config) {
  return {Code::kTooManyMails, config.limits.mails_per_mailbox, Hours(1)};
}

// On a wrong one this commits, so that the try stays counted.
void use_code(WriteTx& tx, const ProofRequest& request) {
  if (accounts::try_code(tx, request.email, request.code)) return;
  tx.commit();
  throw Refusal(Code::kWrongCode,
                {{"minutes", accounts::kCodeLifetime.count()}, {"tries", accounts::kCodeTries}});
}

// It locks the domain's row, which comes before any account's. One mailbox gives back only so
// often, or its holder could make room for a flood.
void count_confirmation(WriteTx& tx, const ProofRequest& request) {
  const Domain domain = request.email.domain();
  companies::count_code_confirmed(tx, domain);
  const bool counts = !rate_limits::count(tx, {"confirmations", kAccountsPerDay, Days(1)},
                                          accounts::address_hash(tx, request.email));
  companies::give_back_mails(tx, domain, request.ip_address, counts);
}

accounts::Mailbox take_mailbox(WriteTx& tx, const Email& email) {
  accounts::Mailbox mailbox = accounts::store_mailbox(tx, email);
  if (mailbox.is_barred) throw Refusal(Code::kMailboxBarred);
  accounts::close_account_on(tx, mailbox);
  rate_limits::reset(tx, mailbox_limit(tx.config), mailbox.address_hash);
  rate_limits::reset(tx, password_limit(tx.config), mailbox.address_hash);
  return mailbox;
}

NewAccount with_token(ReadTx& tx, const accounts::Credentials& made) {
  return {made, new_token(tx, made.account, made.key)};
}

}  // namespace

void send_code(const Context& context, const Email& email, const std::string& ip_address,
               const Phrases& phrases) {
  WriteTx tx(context);
  companies::count_code_sent(tx, email.domain());
  rate_limits::consume(tx, mailbox_limit(context.config), accounts::address_hash(context, email));
  companies::spend_mail(tx, email.domain(), ip_address);
  const Secret code = accounts::new_code(tx, email);
  const PhraseArgs values{{"code", code.reveal()}, {"minutes", accounts::kCodeLifetime.count()}};
  mail::enqueue(tx, email, {phrases.say("mail.subject"), phrases.say("mail.body", values)},
                accounts::kCodeLifetime);
  tx.commit();
}

NewAccount sign_up(const Context& context, const ProofRequest& request) {
  accounts::check_new_password(request.password);  // First, so that a short one costs no try.
  WriteTx tx(context);
  use_code(tx, request);
  // Stretched before the rows that other sign-ups need are locked.
  const accounts::NewPassword password(request.password);
  count_confirmation(tx, request);
  const accounts::Mailbox mailbox = take_mailbox(tx, request.email);
  accounts::Standing standing = accounts::first_standing(tx);
  standing.take_mailbox(tx, accounts::count_taker(tx, mailbox.id));
  // Each new account starts with fresh limits, so a script could sign up again and again to flood a
  // board.
  if (rate_limits::count(tx, {"accounts", kAccountsPerDay, Days(1)}, mailbox.address_hash))
    standing.held_until = context.clock.today() + Days(1);
  NewAccount made = with_token(tx, accounts::create(tx, mailbox, password, standing));
  tx.commit();
  return made;
}

Verified prove_mailbox(const Context& context, const Member& member, const ProofRequest& request) {
  confirm_password(context, member, request.password);
  WriteTx tx(context);
  use_code(tx, request);
  count_confirmation(tx, request);
  accounts::lock_unless_revoked(tx, member.account);
  const accounts::Mailbox mailbox = take_mailbox(tx, request.email);
  const accounts::Account& before = member.account;
  accounts::move_to_mailbox(tx, member.id(), mailbox, context.clock.today());
  const bool has_new_login = before.mailbox != mailbox.id || before.was_recovered;
  if (has_new_login) {
    accounts::Standing standing = member.standing;
    standing.take_mailbox(tx, accounts::count_taker(tx, mailbox.id));
    accounts::set_standing(tx, member.id(), member.key, standing);
  }
  accounts::revoke_all_tokens(tx, member.id());
  if (before.mailbox && before.mailbox != mailbox.id)
    accounts::release_mailbox(tx, *before.mailbox);
  Verified verified{new_token(tx, member.id(), member.key), has_new_login};
  tx.commit();
  return verified;
}

NewAccount join_by_invite(const Context& context, const Secret& invite, const Secret& password,
                          const accounts::LoginOffer& offer) {
  WriteTx tx(context);
  // A wrong code must not cost a hash, and the hash must not be made with the row locked.
  if (!accounts::is_live_invite(tx, invite)) throw Refusal(Code::kWrongInvite);
  const accounts::NewPassword stretched(password);
  const accounts::UsedInvite used = accounts::use_invite(tx, invite);
  accounts::Standing standing = accounts::first_standing(tx);
  if (used.by_member) standing.take_members_invite(tx);
  const auto credentials = accounts::create(tx, std::nullopt, stretched, standing, offer);
  if (used.domain) accounts::admit_by_invite(tx, credentials.account, *used.domain);
  NewAccount made = with_token(tx, credentials);
  tx.commit();
  return made;
}

Secret enter_company_invite(const Context& context, const Member& member, const Secret& invite,
                            const Secret& password) {
  const accounts::Account& before = member.account;
  if (before.workplace) throw Refusal(Code::kProofHolds);
  confirm_password(context, member, password);
  WriteTx tx(context);
  const auto [domain, by_member] = accounts::use_invite(tx, invite);
  if (!domain) throw Refusal(Code::kInviteOfNoCompany);
  accounts::lock_unless_revoked(tx, before);
  accounts::admit_by_invite(tx, member.id(), *domain);
  // Or a spare account could be let in to vote in a poll that has begun.
  if (by_member && !before.mailbox &&
      (!before.invited_to || before.invited_to->domain != *domain)) {
    accounts::Standing standing = member.standing;
    standing.take_members_invite(tx);
    accounts::set_standing(tx, member.id(), member.key, standing);
  }
  accounts::revoke_all_tokens(tx, member.id());
  Secret token = new_token(tx, member.id(), member.key);
  tx.commit();
  return token;
}

void request_domain(const Context& context, const Domain& domain) {
  WriteTx tx(context);
  if (companies::is_listed(tx, domain))
    throw Refusal(Code::kDomainListed, {{"domain", domain.display()}});
  rate_limits::consume(tx, {Code::kTooManyDomainRequests, 300, Hours(1)}, "");
  companies::count_request(tx, domain, context.clock.today());
  tx.commit();
}

}  // namespace breakroom::actions
