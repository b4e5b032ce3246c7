#include "lib/people/companies/column_titles.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <iterator>
#include <sstream>
#include <string_view>
#include <vector>

#include "lib/prose/text/text.h"

namespace breakroom::companies {
namespace {

// A word that ends in * is a stem.
constexpr const char* kCompanyWords =
    "company companies companyname org orgname organisation* organization* employer* firm firma "
    "firmenname unternehmen entreprise société empresa azienda bedrijf компани* организаци* "
    "работодател* фирм* предприяти*";
constexpr const char* kNameWords = "name names nom nombre nome naam nazwa назван* наименован*";
constexpr const char* kPartyWords =
    "customer* client* account business vendor supplier partner tenant brand клиент* партн*";
constexpr const char* kPlainWords =
    "of the or s full short legal official display registered customer client account required "
    "optional полное краткое или";
constexpr const char* kDetailWords =
    "id ids no nr number code size count employees headcount staff users seats type industry "
    "sector country city region location address phone url web website site email contact person "
    "owner manager first last parent old former alias* note* comment* remark* description status "
    "active verified date added created updated source инн код номер размер* численност* "
    "сотрудник* тип отрасл* стран* город* адрес* телефон* сайт* контакт* примечани* комментари* "
    "заметк* описани* статус* дата";
constexpr const char* kDomainStems[] = {"domain",  "domäne", "domein", "dominio",
                                        "domínio", "domena", "домен"};
constexpr const char* kDomainWords =
    "domain domains domaine domaines domainname emaildomain maildomain domäne domänen domein "
    "dominio dominios domínio domínios domena домен домены доменов";
constexpr const char* kWebWords =
    "web website websites webseite site sites url urls homepage www сайт сайты сайта";
constexpr const char* kDomainQualifiers =
    "e mail email address primary main corporate work allowed approved our all list de почт* "
    "корпоративн* основн* список адрес веб";
constexpr const char* kFormerWords = "parent old former alias* стар*";
constexpr const char* kNoValueWords = "no not none na null nil tbd tba unknown pending missing нет";

std::vector<std::string> split_at_spaces(const std::string& line) {
  std::istringstream words(line);
  return {std::istream_iterator<std::string>(words), {}};
}

// "CompanyID", "company_id" and "Company (id)" have the same ones.
std::vector<std::string> words_in_title(const std::string& title) {
  std::string spaced;
  unsigned char last = 0;
  for (const unsigned char sign : text::truncate(title, 200)) {
    if (std::islower(last) != 0 && std::isupper(sign) != 0) spaced += ' ';
    spaced += sign < 0x80 && std::isalpha(sign) == 0 ? ' ' : static_cast<char>(sign);
    last = sign;
  }
  return split_at_spaces(text::fold(spaced));
}

std::size_t count_among(const std::vector<std::string>& words, const char* list) {
  const std::vector<std::string> known = split_at_spaces(list);
  return std::ranges::count_if(words, [&](const std::string& word) {
    return std::ranges::any_of(known, [&](std::string_view one) {
      return one.ends_with('*') ? word.starts_with(one.substr(0, one.size() - 1)) : word == one;
    });
  });
}

}  // namespace

Title meaning_of(const std::string& title) {
  const std::vector<std::string> words = words_in_title(title);
  const std::size_t of_company = count_among(words, kCompanyWords);
  const std::size_t of_name = count_among(words, kNameWords);
  // "Company name (verified)" may hold the names, and "Parent company name" may not.
  if (count_among(words, kDetailWords) > 0)
    return of_company > 0 && of_name > 0 ? Title::kAboutCompany : Title::kDetail;
  const bool says_no_more = of_company + of_name + count_among(words, kPlainWords) == words.size();
  if (of_company > 0) return says_no_more ? Title::kCompany : Title::kAboutCompany;
  if (of_name > 0 && says_no_more) return Title::kName;
  return count_among(words, kPartyWords) > 0 ? Title::kAboutCompany : Title::kUnknown;
}

bool mentions_domain(const std::string& title) {
  const std::string folded = text::fold(title);
  const auto is_in_title = [&](const char* stem) { return folded.find(stem) != std::string::npos; };
  return !is_in_title(".") && (std::ranges::any_of(kDomainStems, is_in_title) ||
                               count_among(words_in_title(title), kWebWords) > 0);
}

bool only_names_domain(const std::string& title) {
  const auto is_known = [](const std::string& word) {
    return std::ranges::any_of(std::array{kDomainWords, kWebWords, kDomainQualifiers, kCompanyWords,
                                          kNameWords, kPlainWords},
                               [&](const char* list) { return count_among({word}, list) > 0; });
  };
  return mentions_domain(title) && std::ranges::all_of(words_in_title(title), is_known);
}

bool could_be_title(const std::string& cell) {
  const std::vector<std::string> words = words_in_title(cell);
  return !words.empty() && cell.find_first_of(".,/@") == std::string::npos &&
         count_among(words, kNoValueWords) == 0;
}

bool names_other_domain(const std::string& title) {
  const std::vector<std::string> words = words_in_title(title);
  return count_among(words, kWebWords) + count_among(words, kFormerWords) > 0;
}

}  // namespace breakroom::companies
