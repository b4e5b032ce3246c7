#include "lib/people/companies/mail_allowance.h"

#include <boost/test/unit_test.hpp>

#include "lib/app/account/joining.h"
#include "lib/people/accounts/codes.h"
#include "tests/community.h"

namespace {

constexpr const char* kOffice = "192.0.2.1";

struct Allowance : Community {
  Allowance() {
    add_domain(domain.ascii(), "Acme");
    config.limits.enabled = true;
    Tx(connection, Tx::Mode::kAutocommit).script("SET synchronous_commit = off");
  }

  bool ask(const std::string& from) {
    return refusal_of([&] {
             write([&](WriteTx& tx) { companies::spend_mail(tx, domain, from); });
           }) == "accepted";
  }

  void enter_code(const std::string& from) {
    write([&](WriteTx& tx) { companies::give_back_mails(tx, domain, from, true); });
  }

  int flood(const std::string& from) {
    int sent = 0;
    while (sent < 5000 && ask(from)) ++sent;
    return sent;
  }

  // An address outside the share that has just been flooded from.
  std::string bystander() {
    for (int host = 1; host < 250; ++host) {
      if (std::string address = "192.0.2." + std::to_string(host); ask(address)) return address;
    }
    throw std::runtime_error("every address is refused");
  }

  // 3,000 people ask for a code within 20 minutes, and each enters it `delay` seconds later.
  // Whoever is refused asks again. Returns how many refusals there were.
  int layoff_day(const std::string& office, const std::function<int(int)>& delay,
                 const std::function<void()>& meanwhile = {}) {
    constexpr int kStep = 10;
    std::multiset<int> due;
    int sent = 0;
    int refusals = 0;
    for (int second = 0; second < 1200; second += kStep, clock.advance(Seconds(kStep))) {
      for (; !due.empty() && *due.begin() <= second; due.erase(due.begin())) enter_code(office);
      if (meanwhile) meanwhile();
      const int arrived = (second + kStep) * 3000 / 1200;
      while (sent < arrived && ask(office)) due.insert(second + delay(sent++));
      refusals += sent < arrived ? 1 : 0;
    }
    BOOST_TEST(sent == 3000);
    return refusals;
  }

  std::size_t domains_at_limit() {
    ReadTx tx(context);
    return companies::domains_at_mail_limit(config, tx, clock.now()).size();
  }

  const Domain domain = Domain::parse("acme.example");
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(mail_allowance, Allowance)

BOOST_AUTO_TEST_CASE(nobody_of_3000_is_refused_though_codes_take_up_to_ten_minutes) {
  BOOST_TEST(layoff_day(kOffice, [](int person) { return 30 + person * 131 % 570; }) == 0);
  BOOST_TEST(flood(kOffice) <= 303);
}

BOOST_AUTO_TEST_CASE(all_3000_get_their_code_though_the_first_is_entered_after_five_minutes) {
  layoff_day(kOffice, [](int) { return 300; });
}

BOOST_AUTO_TEST_CASE(made_up_addresses_from_elsewhere_keep_no_colleague_out_and_gain_nothing) {
  const std::string attacker = "198.51.100.1";
  BOOST_TEST(flood(attacker) == 300);
  BOOST_TEST(domains_at_limit() == 1);
  int more = 0;
  layoff_day(
      bystander(), [](int) { return 60; }, [&] { more += flood(attacker); });
  BOOST_TEST(more == 0);
  clock.advance(Hours(1));
  BOOST_TEST(domains_at_limit() == 0);
  BOOST_TEST(flood(attacker) == 300);
}

BOOST_AUTO_TEST_CASE(any_number_of_addresses_gets_twice_the_allowance_at_most) {
  int sent = 0;
  for (int host = 0; host < 1000; ++host) sent += flood("2001:db8:" + std::to_string(host) + "::1");
  BOOST_TEST(sent <= 600);
}

BOOST_AUTO_TEST_CASE(an_ipv6_network_is_one_visitor) {
  flood("2001:db8:1::1");
  for (int subnet = 1; subnet < 20; ++subnet)
    BOOST_TEST(!ask("2001:db8:1:" + std::to_string(subnet) + "::1"));
}

BOOST_AUTO_TEST_CASE(one_mailbox_cannot_make_room_again_and_again) {
  flood(kOffice);
  std::vector<int> room;
  for (int round = 0; round < 5; ++round) {
    actions::ProofRequest proof{Email::parse("ann@acme.example"), {}, kPassword, kOffice};
    write([&](WriteTx& tx) { proof.code = accounts::new_code(tx, proof.email); });
    actions::sign_up(context, proof);
    room.push_back(flood(kOffice));
  }
  BOOST_TEST(room == std::vector({5, 5, 5, 0, 0}), boost::test_tools::per_element());
}

BOOST_AUTO_TEST_SUITE_END()
