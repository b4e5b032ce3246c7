#include "lib/prose/form_fields.h"

#include <algorithm>

#include "lib/prose/text/text.h"

namespace breakroom {

std::string Fields::text(std::string_view name) const {
  const auto field =
      std::find_if(fields_.begin(), fields_.end(), [&](const Entry& f) { return f.first == name; });
  return field == fields_.end() ? "" : field->second;
}

std::vector<std::string> Fields::all(std::string_view name) const {
  std::vector<std::string> values;
  for (const auto& [key, value] : fields_) {
    if (key == name) values.push_back(value);
  }
  return values;
}

std::vector<Fields::Entry> Fields::fields(std::initializer_list<std::string_view> names) const {
  std::vector<Entry> chosen;
  for (const Entry& field : fields_) {
    if (std::ranges::count(names, field.first) > 0) chosen.push_back(field);
  }
  return chosen;
}

bool Fields::flag(std::string_view name) const {
  const std::string value = text::trim(text::fold(text(name)));
  return !value.empty() && value != "0" && value != "false" && value != "off" && value != "no";
}

int Fields::number(Field field, int least, int most) const {
  return checked_number(text(name_of(field)), field, least, most);
}

std::optional<int> Fields::optional_number(Field field, int least, int most) const {
  if (text::is_blank(text(name_of(field)))) return std::nullopt;
  return number(field, least, most);
}

}  // namespace breakroom
