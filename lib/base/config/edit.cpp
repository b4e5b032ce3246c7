#include "lib/base/config/edit.h"

#include <toml++/toml.h>

#include <sstream>
#include <vector>

namespace breakroom {
namespace {

using Lines = std::vector<std::string>;

Lines lines_of(const std::string& text) {
  Lines lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

// Puts it in the place of its commented default, if the table that starts there has one.
void add_to_table(Lines& lines, Lines::iterator first, const std::string& name,
                  const std::string& line) {
  for (auto at = first; at != lines.end() && !at->starts_with('['); ++at) {
    if (at->starts_with("#" + name + " =")) {
      *at = line;
      return;
    }
  }
  lines.insert(first, line);
}

bool says(const std::string& text, const toml::table& wanted) {
  try {
    return toml::parse(text) == wanted;
  } catch (const toml::parse_error&) {
    return false;
  }
}

}  // namespace

std::string with_setting(const std::string& toml, const std::string& key,
                         const SettingValue& value) {
  const std::string table_name = key.substr(0, key.find('.'));
  const std::string name = key.substr(table_name.size() + 1);
  const toml::table root = toml::parse(toml);
  toml::table wanted = root;
  toml::table& table = *wanted.emplace<toml::table>(table_name).first->second.as_table();
  std::visit([&](const auto& held) { table.insert_or_assign(name, held); }, value);
  if (wanted == root) return toml;
  std::ostringstream written;
  written << toml::toml_formatter(*table.get(name), toml::format_flags::allow_unicode_strings);

  Lines lines = lines_of(toml);
  if (const toml::node* old = root[table_name][name].node()) {
    const auto first = lines.begin() + old->source().begin.line - 1;
    *first = first->substr(0, first->find('=')) + "= " + written.str();
    lines.erase(first + 1, lines.begin() + old->source().end.line);
  } else if (const toml::node* header = root[table_name].node()) {
    const auto first = lines.begin() + header->source().begin.line;
    const bool is_dotted = (first - 1)->find('[') > (first - 1)->find('=');
    add_to_table(lines, first, name, (is_dotted ? key : name) + " = " + written.str());
  } else {
    lines.insert(lines.end(), {"", "[" + table_name + "]", name + " = " + written.str()});
  }

  std::string edited;
  for (const std::string& line : lines) edited += line + '\n';
  if (!says(edited, wanted)) {
    throw std::runtime_error("cannot set " + key + " in the config as it is written: set it there");
  }
  return edited;
}

}  // namespace breakroom
