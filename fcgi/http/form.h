// What a request brings: its query, a form, or a JSON object.
#pragma once

#include <charconv>
#include <functional>
#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "fcgi/http/request.h"
#include "lib/prose/fields.h"
#include "lib/store/crypto/secret.h"

namespace breakroom::web {

// For a body without files, and for any one field.
inline constexpr std::int64_t kMaxFormBytes = 2 << 20;

Refusal form_too_large();

// Each value is valid UTF-8 with no NUL, even after a refusal.
class Form {
 public:
  using Entry = std::pair<std::string, std::string>;
  using FileSink = std::function<void(const std::string& shown_name, std::istream& bytes)>;

  Form() = default;
  explicit Form(std::vector<Entry> fields) : fields_(std::move(fields)) {}

  // These keep every field that they can before they refuse, so that the refusal can return them.
  // After a failure of `on_file`, later files are skipped.
  void read_query(const Request& request);
  void read_body(const Request& request, const FileSink& on_file);

  void rewrite(std::string_view name, const std::function<std::string(const std::string&)>& change);
  void add(const std::string& name, const std::string& value);
  void erase(std::string_view name);

  const std::vector<Entry>& fields() const { return fields_; }
  std::vector<Entry> fields(std::initializer_list<std::string_view> names) const;
  std::string text(std::string_view name) const;  // Empty if it is absent.
  std::vector<std::string> all(std::string_view name) const;
  Secret secret(std::string_view name) const { return Secret(text(name)); }
  bool flag(std::string_view name) const;
  int number(Field field, int least, int most) const;
  std::optional<int> optional_number(Field field, int least, int most) const;

  // A value of a named enum. The first two refuse any other.
  template <NamedEnum Enum>
  Enum choice(Field field) const {
    if (const auto value = enum_named<Enum>(text(name_of(field)))) return *value;
    throw missing(field);
  }
  template <NamedEnum Enum>
  Enum act() const {
    if (const auto value = enum_named<Enum>(text("act"))) return *value;
    throw Refusal(Code::kBadRequest);
  }
  template <NamedEnum Enum>
  Enum choice_or(std::string_view name, Enum otherwise) const {
    return enum_named<Enum>(text(name)).value_or(otherwise);
  }

  // The field `id`, of a row that a page listed.
  template <class Id>
  Id id() const {
    const std::string digits = text("id");
    typename Id::Value number = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), number).ec != std::errc())
      throw missing(Field::kId);
    return Id(number);
  }

  bool had_files() const { return had_files_; }

 private:
  void read_json(std::istream& body);

  std::vector<Entry> fields_;
  bool has_broken_text_ = false;
  bool had_files_ = false;
};

}  // namespace breakroom::web
