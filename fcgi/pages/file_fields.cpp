#include "fcgi/pages/file_fields.h"

#include <algorithm>

namespace breakroom::web {
namespace {

using convert::Retouch;

struct FileField {
  std::string name;
  int number = 0;  // 0 if it ends in none, and so for `page`.
  int page = 0;

  explicit FileField(std::string_view whole)
      : name(whole.substr(0, whole.find_first_of("0123456789"))) {
    const std::string_view end = whole.substr(name.size());
    const std::size_t joint = end.find('_');
    if (joint != end.npos) page = parse_id(end.substr(joint + 1)).value_or(0);
    if (joint == end.npos || page > 0) number = parse_id(end.substr(0, joint)).value_or(0);
  }

  bool is_margin() const { return std::ranges::count(kMargins, name) > 0; }
};

}  // namespace

std::string field_of_file(const char* name, int number, int page) {
  return name + std::to_string(number) + (page > 0 ? "_" + std::to_string(page) : "");
}

void erase_fields_of_file(Form& form, int number) {
  form.erase_if([&](const std::string& name) { return FileField(name).number == number; });
}

convert::Area crop_by_margins(const Form& form, int number, int page) {
  std::vector<std::string> margins;
  margins.reserve(kMargins.size());
  for (const char* side : kMargins) margins.push_back(form.text(field_of_file(side, number, page)));
  return Retouch::parse_margins(margins);
}

std::vector<convert::FileRetouch> retouches_of(const Form& form, const std::vector<int>& numbers) {
  std::vector<convert::FileRetouch> retouches(numbers.size());
  if (numbers.empty()) return retouches;
  for (const auto& [name, value] : form.fields()) {
    const FileField field(name);
    const bool is_retouch = field.is_margin() || name.starts_with("crop") ||
                            name.starts_with("cover") || name.starts_with("omit");
    if (!is_retouch || value.empty()) continue;
    const auto number = std::ranges::find(numbers, field.number);
    if (number == numbers.end()) throw Refusal(Code::kAreaWithoutFile);
    convert::FileRetouch& retouch = retouches[number - numbers.begin()];
    if (field.name == "crop") {
      retouch.add(field.page, Retouch::parse(value, ""));
    } else if (field.name == "cover") {
      retouch.add(field.page, Retouch::parse("", value));
    } else if (field.is_margin()) {
      retouch.add(field.page, {crop_by_margins(form, field.number, field.page)});
    } else if (field.name == "omit" && field.page == 0) {
      retouch.omit(value);
    } else {
      throw Refusal(Code::kAreaWithoutFile);
    }
  }
  return retouches;
}

}  // namespace breakroom::web
