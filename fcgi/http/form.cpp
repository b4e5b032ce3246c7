#include "fcgi/http/form.h"

#include <algorithm>

#include "lib/prose/text/text.h"

namespace breakroom::web {

std::string Form::text(std::string_view name) const {
  const auto field =
      std::find_if(fields_.begin(), fields_.end(), [&](const Entry& f) { return f.first == name; });
  return field == fields_.end() ? "" : field->second;
}

std::vector<std::string> Form::all(std::string_view name) const {
  std::vector<std::string> values;
  for (const auto& [key, value] : fields_) {
    if (key == name) values.push_back(value);
  }
  return values;
}

void Form::rewrite(std::string_view name,
                   const std::function<std::string(const std::string&)>& change) {
  for (auto& [key, value] : fields_) {
    if (key == name) value = change(value);
  }
}

void Form::erase(std::string_view name) {
  std::erase_if(fields_, [&](const Entry& field) { return field.first == name; });
}

std::vector<Form::Entry> Form::fields(std::initializer_list<std::string_view> names) const {
  std::vector<Entry> chosen;
  for (const Entry& field : fields_) {
    if (std::ranges::count(names, field.first) > 0) chosen.push_back(field);
  }
  return chosen;
}

bool Form::flag(std::string_view name) const {
  const std::string value = text::trim(text::fold(text(name)));
  return !value.empty() && value != "0" && value != "false" && value != "off" && value != "no";
}

int Form::number(Field field, int least, int most) const {
  return checked_number(text(name_of(field)), field, least, most);
}

std::optional<int> Form::optional_number(Field field, int least, int most) const {
  if (text::is_blank(text(name_of(field)))) return std::nullopt;
  return number(field, least, most);
}

void Form::add(const std::string& name, const std::string& value) {
  fields_.emplace_back(text::repair(name), text::repair(value));
  has_broken_text_ |= fields_.back().second != value;
}

}  // namespace breakroom::web
