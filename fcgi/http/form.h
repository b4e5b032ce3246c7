// What a request brings: its query, a form, or a JSON object.
#pragma once

#include <functional>
#include <iosfwd>
#include <map>
#include <string>

#include "fcgi/http/request.h"
#include "lib/prose/form_fields.h"
#include "lib/store/crypto/secret.h"

namespace breakroom::web {

// The limit of a body without files, and of any one field.
inline constexpr std::int64_t kMaxFormBytes = 2 << 20;

inline constexpr int kMaxFields = 1100;
// A member's multipart post has fields for each page of its documents.
inline constexpr int kMaxFieldsOfPost = 4000;

Refusal form_too_large(int most_fields = kMaxFields);

// Each value is valid UTF-8 with no NUL, even after a refusal.
class Form : public Fields {
 public:
  using FileSink = std::function<void(const std::string& shown_name, std::istream& bytes)>;

  using Fields::Fields;

  // These read every field that they can before they refuse, so that the refusal can return them.
  // After a failure of `on_file`, later files are skipped.
  void read_query(const Request& request);
  void read_body(const Request& request, const FileSink& on_file, int most_fields = kMaxFields);

  void add(const std::string& name, const std::string& value);
  void erase(std::string_view name);
  void erase_if(const std::function<bool(const std::string& name)>& goes);
  void change(const std::function<void(const std::string& name, std::string& value)>& each);

  Secret secret(std::string_view name) const { return Secret(text(name)); }
  bool had_files() const { return had_files_; }
  // Gives the field if JSON had it as a number with a point, which no typed text's rules apply to.
  std::optional<double> real(const std::string& name) const {
    return reals_.contains(name) ? std::optional(reals_.at(name)) : std::nullopt;
  }

 private:
  void read_encoded(std::string_view text, int most_fields);
  void read_parts(BodyBuffer& buffer, const std::string& boundary, const FileSink& on_file,
                  int most_fields);
  void read_json(std::istream& body);
  void add_sent(const std::string& name, const std::string& value);

  std::map<std::string, double> reals_;
  bool has_broken_text_ = false;
  bool had_files_ = false;
};

}  // namespace breakroom::web
