// Invites to a company's boards, and imports of domains.
#include <boost/test/unit_test.hpp>

#include "lib/app/account/invites.h"
#include "lib/app/account/joining.h"
#include "lib/app/admin/import.h"
#include "lib/people/companies/domain_list.h"
#include "tests/community.h"

namespace {

struct TwoCompanies : Community {
  TwoCompanies() {
    join("rob@rival.example");
    add_board("acme", {.access = Access::kDomains, .domains = {"acme.example"}});
    add_board("rival", {.access = Access::kDomains, .domains = {"rival.example"}});
  }

  Secret invite_by(AccountId id, const std::string& company = "acme.example") {
    return actions::make_own_invite(context, member(id), company);
  }
  Secret admins_invite(const std::string& company, std::optional<int> days = {}) {
    return actions::make_invites(context, kOperator, {.days = days, .company = company}).at(0);
  }
  AccountId redeem(const Secret& code) {
    return actions::join_by_invite(context, code, kPassword).credentials.account;
  }
  bool reads(AccountId id, const std::string& name) {
    return access::may_read(member(id).as_reader(), board(name));
  }
  std::string import(const std::string& bytes, bool may_move = false) {
    return refusal_of([&] {
      actions::import_domains(context, kOperator,
                              {companies::DomainList(bytes, {}).lines(), "", may_move});
    });
  }

  AccountId ann = join("ann@acme.example");
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(company_access, TwoCompanies)

BOOST_AUTO_TEST_CASE(company_invite_opens_its_boards_but_gives_no_badge_and_no_chain) {
  const AccountId guest = redeem(invite_by(ann));
  BOOST_TEST((reads(guest, "acme") && !reads(guest, "rival")));
  BOOST_TEST(post(guest, "acme") == "acme/1/1");
  BOOST_TEST(refusal_of([&] { invite_by(guest); }) == "invite_needs_proof");
  BOOST_TEST(refusal_of([&] { invite_by(ann, "rival.example"); }) == "invite_needs_proof");
  BOOST_TEST(!reads(redeem(actions::make_own_invite(context, member(guest))), "acme"));

  config.accounts.badge_members = 2;
  BOOST_TEST(refusal_of([&] { post(guest, "b", {.badge = true}); }) == "no_company");
  BOOST_TEST(refusal_of([&] { post(ann, "b", {.badge = true}); }) == "company_too_small");

  actions::make_own_invite(context, member(ann));
  const Secret last = invite_by(ann);
  BOOST_TEST(refusal_of([&] { invite_by(ann); }) == "invite_quota");
  clock.advance(Days(4));
  BOOST_TEST(refusal_of([&] { redeem(last); }) == "wrong_invite");
}

BOOST_AUTO_TEST_CASE(invited_access_lapses_as_a_proof_does_and_another_invite_renews_it) {
  const AccountId guest = redeem(admins_invite("acme.example"));
  const auto enter = [&](AccountId id, const Secret& code) {
    return refusal_of([&] { actions::enter_company_invite(context, member(id), code, kPassword); });
  };
  BOOST_TEST(enter(ann, admins_invite("rival.example")) == "proof_holds");
  clock.advance(Days(config.accounts.proof_days - 1));
  BOOST_TEST(reads(guest, "acme"));
  clock.advance(Days(1));
  BOOST_TEST((!reads(guest, "acme") && !reads(ann, "acme")));

  const Secret plain = actions::make_invites(context, kOperator, {}).at(0);
  BOOST_TEST(enter(guest, plain) == "invite_of_no_company");
  redeem(plain);
  BOOST_TEST(enter(ann, admins_invite("acme.example")) == "accepted");
  BOOST_TEST(reads(ann, "acme"));
  BOOST_TEST(refusal_of([&] { invite_by(ann); }) == "invite_needs_proof");

  const Secret unused = admins_invite("acme.example");
  const TokenId epoch = member(ann).account.epoch;
  remove_domain("acme.example");
  BOOST_TEST((!reads(ann, "acme") && member(ann).account.epoch != epoch));
  BOOST_TEST(refusal_of([&] { redeem(unused); }) == "wrong_invite");
}

BOOST_AUTO_TEST_CASE(admins_invite_takes_the_domain_that_all_of_the_companys_boards_admit) {
  BOOST_REQUIRE(import("a.example,Acme\nacme.example,Acme", true) == "accepted");
  BOOST_TEST(reads(redeem(admins_invite(" ACME ")), "acme"));
  add_board("other", {.access = Access::kDomains, .domains = {"a.example"}});
  BOOST_TEST(refusal_of([&] { admins_invite("Acme"); }) == "invite_needs_domain");
  BOOST_TEST(refusal_of([&] { admins_invite("Nobody"); }) == "no_such_company");
  BOOST_TEST(refusal_of([&] { admins_invite("a.example", 8); }) == "field_not_a_number");
}

BOOST_AUTO_TEST_CASE(corrected_file_mends_a_wrong_import_and_signs_nobody_out) {
  const TokenId epoch = member(ann).account.epoch;
  value("UPDATE companies SET networks = '{192.0.2.0/24}' WHERE name = 'acme.example' RETURNING 1");
  const std::string right = "acme.example,Acme\nnew.example,New";
  BOOST_TEST(import(right) == "domain_taken");
  BOOST_TEST(import("x.example,One\nX.example,Two", true) == "list_domain_twice");
  BOOST_TEST(import(right, true) == "accepted");
  BOOST_TEST(
      value("SELECT string_agg(name || networks::text, ' ' ORDER BY lower(name)) FROM companies") ==
      "Acme{192.0.2.0/24} New{} rival.example{}");
  BOOST_TEST(member(ann).account.workplace.value().company == "Acme");
  BOOST_TEST((member(ann).account.epoch == epoch && reads(ann, "acme")));
}

BOOST_AUTO_TEST_SUITE_END()
