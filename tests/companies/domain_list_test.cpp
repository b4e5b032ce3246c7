#include "lib/people/companies/domain_list.h"

#include <boost/test/unit_test.hpp>

#include "tests/random_text.h"
#include "tests/refusal_of.h"

using namespace breakroom;

namespace {

std::string read(const std::string& bytes, const companies::ColumnChoice& choice = {}) {
  std::string text;
  for (const auto& line : companies::DomainList(bytes, choice).lines())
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

BOOST_AUTO_TEST_CASE(company_is_found_among_columns_that_only_describe_it) {
  for (const char* bytes : {
           "Name,Domain,Company size\nAcme,acme.example,51-200",
           "Name,Domain,Company tier\nAcme,acme.example,51–200",
           "Company ID,Company Name,Domain\nC-1001,Acme,acme.example",
           "CompanyID,CompanyName,EmailDomain\n1001,Acme,acme.example",
           "Firma;Domain\nAcme;acme.example",
           "Nombre;Dominio\nAcme;acme.example",
           "Name,Company,Domain\nAnn Lee,Acme,acme.example",
           "Parent company,Company,Old domain,Domain\nHolding,Acme,old.example,acme.example",
           "Domain ID,Domain name,Name of the company\n7,acme.example,Acme",
           "Company,Organisation,Domain\nAcme,ACME,acme.example",
           "ИНН организации;Название организации;Домен\n7701;Acme;acme.example",
       }) {
    BOOST_TEST(read(bytes) == "acme.example=Acme|", bytes);
  }
  for (const char* bytes : {"Domain,Notes\nacme.example,call them", "Domain,FTE\nacme.example,70",
                            "Domain,Company size\nacme.example,Large"})
    BOOST_TEST(read(bytes) == "acme.example=|", bytes);
}

BOOST_AUTO_TEST_CASE(columns_in_doubt_are_refused_until_they_are_chosen) {
  for (const char* bytes : {
           "Kunde,Domain,Land\nAcme,acme.example,DE",
           "Name,Domain,Company tier\nAcme,acme.example,Gold",
           "Company,Domain,Employer\nAcme,acme.example,Holding",
           "Company,Domain,Mail domain\nAcme,acme.example,acme.test",
           "Company name (verified),Domain\nAcme,acme.example",
           "Name,Domain,Customer\nAcme,acme.example,Beta",
           "Acme,acme.example,Gold",
           "Kunde,Adresse,Land\nAcme,acme.example,DE",
       }) {
    BOOST_TEST(refusal_for(bytes) != "accepted", bytes);
    BOOST_TEST(read(bytes, {"2", "1"}) == "acme.example=Acme|", bytes);
    BOOST_TEST(read(bytes, {"2", "None"}) == "acme.example=|", bytes);
  }
  const std::string unknown = "Kunde;Domain\nAcme;acme.example";
  BOOST_TEST(refusal_for(unknown) == "list_unclear_column");
  BOOST_TEST(read(unknown, {.company = " KUNDE "}) == "acme.example=Acme|");
  BOOST_TEST(read(unknown, {.has_default_company = true}) == "acme.example=|");
  BOOST_TEST(refusal_of([&] { read(unknown, {"3"}); }) == "list_no_such_column");
  BOOST_TEST(refusal_for("Company,Domain\n1001,acme.example") == "list_unclear_column");
  BOOST_TEST(refusal_for("Domain,Company\nbeta.example,Beta, Inc.") == "list_unclear_column");
  BOOST_TEST(refusal_for("acme.example,51-200") == "list_needs_header");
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
          for (const auto& line : companies::DomainList(bytes, {}).lines()) {
            BOOST_TEST(line.domain.ascii().find(".example") != std::string::npos, bytes);
            BOOST_TEST(line.line <= std::count(bytes.begin(), bytes.end(), '\n') + 1, bytes);
          }
        }) == "accepted";
  }
  BOOST_TEST(accepted > 200);
}
