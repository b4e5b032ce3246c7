// What the title of a column in a list of domains says about its cells.
#pragma once

#include <string>

namespace breakroom::companies {

enum class Title {
  kCompany,       // "Company name"
  kName,          // "Name", which could be a person's.
  kAboutCompany,  // "Company tier": it may or may not be the name.
  kDetail,        // "Company size", "Notes": it is no name.
  kUnknown,
};

Title meaning_of(const std::string& title);

// Returns true for titles such as "E-mail domain" and "Website".
bool mentions_domain(const std::string& title);
// "E-mail domain" says no more than that. "Domain Holdings" and "no website" could be data.
bool only_names_domain(const std::string& title);
// A title has words alone, and none such as "none" or "unknown".
bool could_be_title(const std::string& cell);
// Returns true for titles such as "Website" and "Old domain".
bool names_other_domain(const std::string& title);

}  // namespace breakroom::companies
