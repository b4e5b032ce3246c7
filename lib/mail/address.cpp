#include "lib/mail/address.h"

#include <Poco/String.h>
#include <idn2.h>

#include <memory>

#include "lib/refusal/refusal.h"
#include "lib/text/text.h"

namespace breakroom {
namespace {

using IdnText = std::unique_ptr<char, void (*)(void*)>;

bool is_dotted(std::string_view name, std::string_view alphabet) {
  return !name.empty() && name.find_first_not_of(alphabet) == std::string_view::npos &&
         !name.starts_with('.') && !name.ends_with('.') &&
         name.find("..") == std::string_view::npos;
}

bool is_host_name(std::string_view name) {
  const auto last_dot = name.rfind('.');
  return is_dotted(name, "abcdefghijklmnopqrstuvwxyz0123456789-.") &&
         last_dot != std::string_view::npos &&
         name.find_first_not_of("0123456789", last_dot + 1) != std::string_view::npos;
}

// Without % and !, which old relays read as a route to another domain.
bool is_local_part(std::string_view name) {
  return name.size() <= 64 &&
         is_dotted(name, "abcdefghijklmnopqrstuvwxyz0123456789.#$&'*/=?^_`{|}~-");
}

std::string between(const std::string& text, char open, char close) {
  const auto start = text.find(open);
  const auto end = text.find(close, start + 1);
  return start == std::string::npos || end == std::string::npos
             ? ""
             : text.substr(start + 1, end - start - 1);
}

// The address alone, out of what a phone's keyboard or a mail program's "copy" makes of it. Two
// addresses stay two, for the caller to refuse.
std::string bare_address(std::string text) {
  for (const auto& [typed, meant] : {std::pair{"’", "'"},
                                     {"‘", "'"},
                                     {"ʼ", "'"},
                                     {"′", "'"},
                                     {"“", "\""},
                                     {"”", "\""},
                                     {"‐", "-"},
                                     {"–", "-"},
                                     {" @", "@"},
                                     {"@ ", "@"}}) {
    Poco::replaceInPlace(text, typed, meant);
  }
  text.erase(text.find_last_not_of(",; ") + 1);
  for (const auto& [open, close] : {std::pair{'<', '>'}, {'[', ']'}, {'(', ')'}}) {
    const std::string inside = between(text, open, close);
    const bool is_last = text.ends_with(inside + close);
    if (inside.empty() || !is_last) continue;
    const std::string before = text.substr(0, text.size() - inside.size() - 2);
    const bool has_other =
        before.find('@') != std::string::npos && before.find(inside) == std::string::npos;
    if (inside.find('@') == std::string::npos) {
      if (open == '(') text = text::trim(before);  // A name after the address.
    } else if (!has_other) {
      text = text::trim(inside);
    }
  }
  if (text.size() > 2 && text.front() == text.back() && (text[0] == '"' || text[0] == '\''))
    text = text.substr(1, text.size() - 2);
  if (text::fold(text).starts_with("mailto:")) text = text::trim(text.substr(text.find(':') + 1));
  return text;
}

}  // namespace

Domain Domain::parse(std::string_view typed) {
  text::require_utf8(typed);
  std::string name = text::trim(typed);
  if (name.starts_with('@')) name.erase(0, 1);
  if (name.ends_with('.')) name.pop_back();
  char* converted = nullptr;
  const int status =
      idn2_to_ascii_8z(name.c_str(), &converted, IDN2_NFC_INPUT | IDN2_NONTRANSITIONAL);
  const IdnText ascii(converted, idn2_free);
  if (status != IDN2_OK || !is_host_name(ascii.get())) {
    throw Refusal(Code::kBadDomain, {{"domain", text::truncate(name, 100)}});
  }
  return Domain(ascii.get());
}

std::string Domain::display() const {
  char* converted = nullptr;
  const int status = idn2_to_unicode_8z8z(ascii_.c_str(), &converted, 0);
  const IdnText unicode(converted, idn2_free);
  return status == IDN2_OK ? unicode.get() : ascii_;
}

Email Email::parse(std::string_view typed) {
  text::require_utf8(typed);
  const std::string address = bare_address(text::trim(text::normalize(typed)));
  const auto at = address.find('@');
  if (at == std::string::npos || at != address.rfind('@') || address.size() > 254) {
    throw Refusal(Code::kBadEmail);
  }
  std::string local = text::fold(address.substr(0, std::min(at, address.find('+'))));
  if (!is_local_part(local)) throw Refusal(Code::kBadEmail);
  return {std::move(local), Domain::parse(address.substr(at + 1))};
}

}  // namespace breakroom
