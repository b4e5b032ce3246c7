#include "lib/site/contacts.h"

#include <cctype>
#include <sstream>

#include "lib/prose/text/table.h"

namespace breakroom::contacts {
namespace {

// A mail address, a messenger's @name, or a link that leads off the site.
bool is_contact(const std::string& word, const std::string& site_url) {
  const auto at = word.find('@');
  if (at != std::string::npos) return word.size() > at + 3;
  return word.find("://") != std::string::npos && word.find(site_url) == std::string::npos;
}

// Nine digits are more than a date has.
bool has_phone_number(const std::string& text) {
  int digits = 0;
  for (const unsigned char sign : text) {
    if (std::isdigit(sign) != 0) {
      if (++digits == 9) return true;
    } else if (std::string_view(" -().").find(static_cast<char>(sign)) == std::string_view::npos) {
      digits = 0;
    }
  }
  return false;
}

bool names_a_contact(const files::Path& file, const std::string& site_url) {
  if (!std::filesystem::exists(file)) return false;
  const std::string page = text::from_file(files::read(file));
  std::istringstream words(page);
  for (std::string word; words >> word;) {
    if (is_contact(word, site_url)) return true;
  }
  return has_phone_number(page);
}

}  // namespace

std::set<files::Path> files_without_contact(const Config& config) {
  std::set<files::Path> lacking;
  for (const auto& language :
       std::filesystem::directory_iterator(config.paths.share / "templates" / "lang")) {
    if (language.path().extension() != ".toml") continue;
    files::Path file = config.paths.site / ("contacts." + language.path().stem().string() + ".txt");
    if (!std::filesystem::exists(file)) file = config.paths.site / "contacts.txt";
    if (!names_a_contact(file, config.site.url)) lacking.insert(file);
  }
  return lacking;
}

}  // namespace breakroom::contacts
