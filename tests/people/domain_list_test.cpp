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

// The line that the refusal of a bad domain names.
std::int64_t bad_line_of(const std::string& bytes, const companies::ColumnChoice& choice = {}) {
  try {
    read(bytes, choice);
  } catch (const Refusal& refusal) {
    for (const auto& [name, value] : refusal.args()) {
      if (refusal.code() == Code::kListBadDomain && name == "line")
        return std::get<std::int64_t>(value);
    }
  }
  return 0;
}

}  // namespace

BOOST_AUTO_TEST_CASE(list_with_companies_reads_the_same_however_it_was_saved) {
  for (const char* bytes : {
           "acme.example,Acme\nbeta.example,\"Beta, Inc.\"",
           ("\uFEFFDomain,Company\r\n ACME.example , Acme \r\n\r\n,\r\n"
            "@beta.example,\"Beta, Inc.\"\r\n"),
           "Acme;acme.example\rBeta, Inc.;beta.example\r",
           "sep=;\nacme.example;Acme;;\nbeta.example;Beta, Inc.;;\n",
           "Id\tCompany name\tE-mail domain\n1\tAcme\tacme.example\n2\tBeta, Inc.\tbeta.example\n",
           "Компания;Домен\nAcme;acme.example\nBeta, Inc.;beta.example\n",
           "#;Company;Website\n1;Acme;acme.example\n2;Beta, Inc.;beta.example\n",
           "acme.example - Acme\nbeta.example – Beta, Inc.\n",
           "# Ours, and theirs\nacme.example   Acme\nbeta.example Beta, Inc.\n",
           "Clients, 2026\n\ndomain,company\nacme.example,Acme\nbeta.example,\"Beta,\nInc.\"\n",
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

BOOST_AUTO_TEST_CASE(web_address_stands_for_its_host) {
  BOOST_TEST(read("Company,Website\nAcme,www.acme.example\nBeta,www.beta.example\nCo,co.example") ==
             "acme.example=Acme|beta.example=Beta|co.example=Co|");
  BOOST_TEST(read("acme.example\nhttps://beta.example/") == "acme.example=|beta.example=|");
  BOOST_TEST(read("www.acme.example Acme") == "acme.example=Acme|");
  BOOST_TEST(read("List of domains\nDomain\nhttps://github.com/") == "github.com=|");
  BOOST_TEST(read("Company,Website,Domain\nAcme,www.shop.example,acme.example") ==
             "acme.example=Acme|");
}

BOOST_AUTO_TEST_CASE(cell_that_may_mean_another_domain_is_refused) {
  for (const std::string cell :
       {"https://uk.linkedin.com/company/acme", "a.example/b.example", "a.example/ b.example",
        "https://a.example/;https://b.example/", "ann@a.example", "https://a.example@b.example/",
        "www.example", "ftp://a.example"})
    BOOST_TEST(bad_line_of("Company,Website\nAcme," + cell + "\nBeta,beta.example") == 2, cell);
}

BOOST_AUTO_TEST_CASE(no_domain_or_name_is_dropped_without_a_word) {
  for (const char* bytes :
       {"b.example\na.example a.test\nc.example", "b.example,\na.example,a.test",
        "Company,Domain\nAcme,acme.example,acme.test", "Rank,Company,Website\n#1,Acme,acme.example",
        "Company,Website\nAcme,TBD\nCompany,Website,Name\nCo,co.example,x"})
    BOOST_TEST(bad_line_of(bytes) == 2, bytes);
  BOOST_TEST(refusal_for("Website,Company,Country\nbeta.example,Beta, Inc.,US") ==
             "list_unclear_column");
  BOOST_TEST(read("Company,Website,Notes\nAcme,acme.example,big, old") == "acme.example=Acme|");
  BOOST_TEST(read("Website,Company\na.example,N/A\nb.example,#N/A\nc.example,shop.example") ==
             "a.example=|b.example=|c.example=shop.example|");
}

BOOST_AUTO_TEST_CASE(data_row_is_neither_a_header_nor_a_title) {
  const std::string rest = "\nBeta,beta.example\nCo,co.example";
  for (const std::string row : {"Domain Holdings,n/a", "Acme,no website", "Acme,", "Acme,none",
                                "Acme,acme-domains", "Acme,www.acme", "#1 Movers,movers.example"}) {
    for (const companies::ColumnChoice& choice : {companies::ColumnChoice{}, {"2", "1"}}) {
      BOOST_TEST(bad_line_of("Company,Website\n" + row + "\n" + row + rest, choice) == 2, row);
      if (row != "Acme,acme-domains" || choice.domain.empty())
        BOOST_TEST(bad_line_of(row + "\n" + row + rest, choice) == 1, row);
    }
  }
  BOOST_TEST(bad_line_of("Company,Domain\n\"Acme,acme.example\nAce\",ace.example" + rest) == 2);
  BOOST_TEST(refusal_for("Company,Domain\n\"Acme,acme.example\n\"Ace\",ace.example" + rest) ==
             "list_quotes");
  BOOST_TEST(read("Company,Domain\n# Acme,acme.example" + rest) ==
             "beta.example=Beta|co.example=Co|");
}

BOOST_AUTO_TEST_CASE(every_row_is_read_as_if_clean_or_the_first_bad_one_is_named) {
  std::minstd_rand random(2);
  const auto any = [&](const std::vector<std::string>& all) { return all[random() % all.size()]; };
  for (int round = 0; round < 1000; ++round) {
    const std::string separator = any({",", ";", "\t"});
    const std::string line_end = any({"\n", "\r\n"});
    const bool is_domain_first = random() % 2 == 0;
    std::string bytes;
    int line = 0;
    const auto add = [&](const std::string& name, const std::string& domain) {
      bytes += (is_domain_first ? domain + separator + name : name + separator + domain) + line_end;
      ++line;
    };
    if (random() % 4 > 0) {
      if (random() % 2 == 0) {
        bytes = any({"Our customers", "Domain list", "Websites" + separator + "2026"}) + line_end;
        ++line;
      }
      add(any({"Company", "Name", "Компания"}),
          any({"Domain", "Website", "URL", "Company web site", "Сайт", "E-mail domain"}));
    }
    std::string clean;
    int first_bad = 0;
    const auto good = random() % 4;
    for (unsigned row = 0; row < 4; ++row) {
      const std::string name = any({"Acme", "Domain Holdings", "Website Builders", "The Company"});
      if (row != good && random() % 6 == 0) {
        add(name == "The Company" ? "Acme" : name, any({"", "n/a", "no domain", "www.acme", "-"}));
        if (first_bad == 0) first_bad = line;
        continue;
      }
      const std::string domain = "d" + std::to_string(row) + ".example";
      add(name, any({"", "", "http://", "HTTPS://"}) + any({"", "www.", "WWW."}) + domain +
                    any({"", "", "/", "/en/about/", "/index.html", "?a=1", ":8080/#top"}));
      clean += domain + "=" + name + "|";
    }
    BOOST_TEST(bad_line_of(bytes) == first_bad, bytes);
    if (first_bad == 0) BOOST_TEST(read(bytes) == clean, bytes);
  }
}
