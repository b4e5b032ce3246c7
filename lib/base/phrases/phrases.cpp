#include "lib/base/phrases/phrases.h"

#include <toml++/toml.h>
#include <unicode/msgfmt.h>

#include <map>

#include "lib/base/files/files.h"

namespace breakroom {

struct Phrases::State {
  std::filesystem::path path;
  icu::Locale locale;
  std::map<std::string, std::string> patterns;
  std::map<std::string, std::unique_ptr<icu::MessageFormat>> formats;  // Compiled on first use.
};

Phrases::Phrases(const std::filesystem::path& share, const std::string& language)
    : state_(std::make_unique<State>()) {
  const auto& path = state_->path = share / "templates" / "lang" / (language + ".toml");
  state_->locale = icu::Locale(language.c_str());
  const toml::table root = toml::parse(files::read(path), path.string());
  for (const auto& [table_name, table] : root) {
    if (!table.is_table()) continue;
    for (const auto& [name, pattern] : *table.as_table()) {
      state_->patterns[std::string(table_name) + "." + std::string(name)] = pattern.value_or("");
    }
  }
}

Phrases::~Phrases() = default;

std::string Phrases::look_up(const std::string& key, const PhraseArgs& args) const {
  const auto pattern = state_->patterns.find(key);
  if (pattern == state_->patterns.end()) throw std::runtime_error("no phrase " + key);
  if (pattern->second.find('{') == std::string::npos) return pattern->second;

  UErrorCode status = U_ZERO_ERROR;
  auto& format = state_->formats[key];
  if (!format) {
    format = std::make_unique<icu::MessageFormat>(icu::UnicodeString::fromUTF8(pattern->second),
                                                  state_->locale, status);
  }
  std::vector<icu::UnicodeString> names;
  std::vector<icu::Formattable> values;
  for (const auto& [name, value] : args) {
    names.push_back(icu::UnicodeString::fromUTF8(name));
    if (const auto* text = std::get_if<std::string>(&value)) {
      values.emplace_back(icu::UnicodeString::fromUTF8(*text));
    } else if (const auto* real = std::get_if<double>(&value)) {
      values.emplace_back(*real);
    } else {
      values.emplace_back(std::get<std::int64_t>(value));
    }
  }
  icu::UnicodeString result;
  format->format(names.data(), values.data(), static_cast<int>(names.size()), result, status);
  if (U_FAILURE(status)) throw std::runtime_error("phrase " + key + ": " + u_errorName(status));
  std::string text;
  return result.toUTF8String(text);
}

bool Phrases::has(const std::string& key) const {
  return state_->patterns.contains(key);
}

void Phrases::require_all_of(const Phrases& model) const {
  for (const auto& [key, pattern] : model.state_->patterns) {
    if (!has(key)) throw std::runtime_error(state_->path.string() + " has no phrase " + key);
  }
}

std::string Phrases::say(const Refusal& refusal) const {
  std::string lines;
  bool was_long = false;  // A cause of several lines stands apart.
  for (const Refusal& cause : refusal.causes()) {
    // Each file may be refused for the same thing, such as a full disk.
    const std::string line = say(cause);
    if (lines.ends_with(line)) continue;
    if (!lines.empty()) lines += was_long || line.find('\n') != line.npos ? "\n\n" : "\n";
    was_long = line.find('\n') != line.npos;
    lines += line;
  }
  if (!lines.empty()) return lines;
  PhraseArgs args = refusal.args();
  for (auto& [name, value] : args) {
    if (name != "field") continue;
    if (const std::string key = "field." + std::get<std::string>(value); has(key))
      value = look_up(key);
  }
  return look_up("refusal." + name_of(refusal.code()), args);
}

}  // namespace breakroom
