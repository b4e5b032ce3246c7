#include "lib/companies/domain_list.h"

#include <boost/test/unit_test.hpp>

#include "tests/random_text.h"
#include "tests/refusal_of.h"

using namespace breakroom;

namespace {

std::string read(const std::string& bytes) {
  std::string text;
  for (const auto& line : companies::parse_domain_list(bytes))
    text += line.domain.ascii() + "=" + line.company + "|";
  return text;
}

std::string refusal_for(const std::string& bytes) {
  return refusal_of([&] { read(bytes); });
}

}  // namespace

BOOST_AUTO_TEST_CASE(list_with_companies_reads_the_same_however_it_was_saved) {
  for (const char* bytes : {
           "acme.example,Acme\nbeta.example,\"Beta, Inc.\"",
           "\uFEFFDomain,Company\r\n ACME.example , Acme \r\n\r\n,\r\n@beta.example,\"Beta, "
           "Inc.\"\r\n",
           "Acme;acme.example\rBeta, Inc.;beta.example\r",
           "sep=;\nacme.example;Acme;;\nbeta.example;Beta, Inc.;;\n",
           "Id\tCompany name\tE-mail domain\n1\tAcme\tacme.example\n2\tBeta, Inc.\tbeta.example\n",
           "Компания;Домен\nAcme;acme.example\nBeta, Inc.;beta.example\n",
           "# Ours, and theirs\nacme.example   Acme\nbeta.example Beta, Inc.\n",
           "Our customers, "
           "2026\n\ndomain,company\nacme.example,Acme\nbeta.example,\"Beta,\nInc.\"\n",
       }) {
    BOOST_TEST_CONTEXT(bytes) {
      BOOST_TEST(read(bytes) == "acme.example=Acme|beta.example=Beta, Inc.|");
    }
  }
}

BOOST_AUTO_TEST_CASE(plain_list_has_no_companies) {
  BOOST_TEST(read("Domains\nacme.example  # the first\n\nПример.рф.\n") ==
             "acme.example=|xn--e1afmkfd.xn--p1ai=|");
}

BOOST_AUTO_TEST_CASE(name_that_looks_like_a_domain_is_told_by_the_other_rows) {
  BOOST_TEST(read("Shop.example,shop.test\nAcme,acme.example") ==
             "shop.test=Shop.example|acme.example=Acme|");
}

BOOST_AUTO_TEST_CASE(unclear_list_is_refused_with_its_cause) {
  BOOST_TEST(refusal_for("acme.example,beta.example") == "list_needs_header");
  BOOST_TEST(refusal_for("acme.example beta.example") == "list_needs_header");
  BOOST_TEST(refusal_for("1,acme.example,Acme") == "list_needs_header");
  BOOST_TEST(refusal_for("acme.example,M\xfcller") == "not_utf8");
  BOOST_TEST(refusal_for("acme.example,\"Acme\nbeta.example,Beta") == "list_quotes");
  BOOST_TEST(refusal_for("acme.example\nhttps://beta.example/") == "list_bad_domain");
  BOOST_TEST(refusal_for("www.acme.example") == "list_bad_domain");
  BOOST_TEST(refusal_for("domain\n# none\n") == "list_empty");
  BOOST_TEST(refusal_for(std::string(companies::kMaxDomainListBytes + 1, '\n')) ==
             "list_too_large");
}

BOOST_AUTO_TEST_CASE(any_list_is_refused_or_gives_only_domains_that_it_holds) {
  std::minstd_rand random(1);
  int accepted = 0;
  for (int round = 0; round < 5000; ++round) {
    const std::string bytes = random_text(random,
                                          {"a.example", "b.example", "\n", "\n", "\r\n", ",", ";",
                                           "\t", "\"", " ", "#", "Acme", "domain"},
                                          8);
    accepted +=
        refusal_of([&] {
          for (const auto& line : companies::parse_domain_list(bytes)) {
            BOOST_TEST(line.domain.ascii().find(".example") != std::string::npos, bytes);
            BOOST_TEST(line.line <= std::count(bytes.begin(), bytes.end(), '\n') + 1, bytes);
          }
        }) == "accepted";
  }
  BOOST_TEST(accepted > 200);
}
