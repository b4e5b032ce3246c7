#include <Poco/Net/MessageHeader.h>
#include <Poco/Net/MultipartReader.h>
#include <Poco/URI.h>

#include <algorithm>
#include <istream>
#include <limits>
#include <nlohmann/json.hpp>

#include "fcgi/http/form.h"
#include "lib/base/refusal/refusal.h"
#include "lib/prose/text/text.h"

namespace breakroom::web {
namespace {

// A list of domains comes back in hidden fields.
constexpr std::int64_t kMaxBytesBesideFiles = 10 << 20;

constexpr std::size_t kMaxNameBytes = 200;

Refusal malformed() {
  return Refusal(Code::kBadRequest);
}

// Poco's lists of names take quadratic time, which is why its HTMLForm is not used here. These
// limits keep those of a header short.
constexpr int kMaxHeadersOfPart = 8;
constexpr int kMaxSemicolonsOfHeader = 64;

Poco::Net::NameValueCollection parameters_of(const std::string& header) {
  if (std::ranges::count(header, ';') > kMaxSemicolonsOfHeader) throw malformed();
  std::string value;
  Poco::Net::NameValueCollection parameters;
  Poco::Net::MessageHeader::splitParameters(header, value, parameters);
  return parameters;
}

std::string read_up_to(std::istream& bytes, std::int64_t most) {
  std::string text;
  for (std::array<char, 4096> block; bytes && std::ssize(text) <= most;)  // NOLINT(*-member-init)
    text.append(block.data(), bytes.read(block.data(), block.size()).gcount());
  return text;
}

// Runs `parse`, and returns its failure as a refusal.
template <class Action>
std::exception_ptr failure_of(Action parse) {
  try {
    parse();
    return nullptr;
  } catch (const Refusal&) {
    return std::current_exception();
  } catch (const Poco::Exception&) {
    return std::make_exception_ptr(malformed());
  }
}

}  // namespace

Refusal form_too_large(int most_fields) {
  return Refusal(Code::kFormTooLarge, {{"limit", kMaxFormBytes >> 20}, {"fields", most_fields}});
}

void Form::read_query(const Request& request) {
  constexpr int kMaxArguments = 200;
  if (failure_of([&] { read_encoded(request.param("QUERY_STRING"), kMaxArguments); }))
    throw malformed();
  if (has_broken_text_) throw Refusal(Code::kBrokenText);
}

void Form::read_body(const Request& request, const FileSink& on_file, int most_fields) {
  BodyBuffer buffer(request, kMaxBytesBesideFiles);
  std::istream body(&buffer);
  const std::string type(request.param("CONTENT_TYPE"));
  const bool is_multipart = type.starts_with("multipart/form-data");
  if (request.body_length() > kMaxFormBytes && !is_multipart) throw form_too_large();

  if (request.is_api() && !is_multipart &&
      (type.find("json") != std::string::npos || body.peek() == '{')) {
    read_json(body);
  } else {
    const std::exception_ptr failure = failure_of([&] {
      if (!is_multipart) return read_encoded(read_up_to(body, kMaxFormBytes), kMaxFields);
      read_parts(buffer, parameters_of(type).get("boundary"), on_file, most_fields);
    });
    if (buffer.is_past_limit()) throw form_too_large(most_fields);
    if (failure) std::rethrow_exception(failure);
  }
  if (!buffer.came_whole()) throw malformed();
  if (has_broken_text_) throw Refusal(Code::kBrokenText);
}

void Form::read_encoded(std::string_view text, int most_fields) {
  const auto decoded = [](std::string_view piece) {
    std::string encoded(piece);
    std::ranges::replace(encoded, '+', ' ');
    std::string plain;
    Poco::URI::decode(encoded, plain);
    return plain;
  };
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  for (int count = 0; !text.empty(); ++count) {
    if (count == most_fields) throw form_too_large(most_fields);
    const std::string_view field = text.substr(0, text.find('&'));
    const std::size_t equals = std::min(field.find('='), field.size());
    add_sent(decoded(field.substr(0, equals)),
             decoded(field.substr(std::min(equals + 1, field.size()))));
    text.remove_prefix(std::min(field.size() + 1, text.size()));
  }
}

void Form::read_parts(BodyBuffer& buffer, const std::string& boundary, const FileSink& on_file,
                      int most_fields) {
  std::istream body(&buffer);
  Poco::Net::MultipartReader parts(body, boundary);
  std::exception_ptr failure_of_file;
  const auto take_file = [&](const std::string& name, std::istream& bytes) {
    // A browser sends a file input that was left alone.
    if (failure_of_file || (name.empty() && bytes.peek() == EOF)) return;
    had_files_ = true;
    try {
      on_file(text::truncate(name, 100), bytes);
    } catch (const std::exception&) {
      failure_of_file = std::current_exception();
    }
  };
  for (int count = 0; parts.hasNextPart(); ++count) {
    if (count == most_fields) throw form_too_large(most_fields);
    Poco::Net::MessageHeader header;
    header.setFieldLimit(kMaxHeadersOfPart);
    parts.nextPart(header);
    const auto parameters = parameters_of(header.get("Content-Disposition", ""));
    if (parameters.has("filename")) {
      buffer.without_limit([&] {
        take_file(text::clean_line(text::repair(parameters.get("filename"))), parts.stream());
        parts.stream().ignore(std::numeric_limits<std::streamsize>::max());
      });
    } else {
      const std::string value = read_up_to(parts.stream(), kMaxFormBytes);
      if (std::ssize(value) > kMaxFormBytes) throw form_too_large(most_fields);
      add_sent(parameters.get("name", ""), value);
    }
  }
  // Poco stops at the closing boundary. Where that is missing, version 1.13 reports nothing.
  if (buffer.ran_out()) throw malformed();
  if (failure_of_file) std::rethrow_exception(failure_of_file);
}

// No form has a name as long as that.
void Form::add_sent(const std::string& name, const std::string& value) {
  if (name.size() > kMaxNameBytes) throw form_too_large();
  add(name, value);
}

// An object of plain values and lists of them.
void Form::read_json(std::istream& body) {
  using Json = nlohmann::json;
  if (body.peek() == EOF) return;
  int events = 0;
  const Json root = Json::parse(
      body,
      [&](int depth, Json::parse_event_t, const Json&) {
        if (depth > 2) throw Refusal(Code::kBadJson);
        if (++events > 2 * kMaxFields) throw form_too_large();
        return true;
      },
      false);
  if (!root.is_object()) throw Refusal(Code::kBadJson);
  for (const auto& [name, entry] : root.items()) {
    if (entry.is_object()) throw Refusal(Code::kBadJson);
    if (entry.is_number_float()) reals_[name] = entry;
    for (const Json& value : entry)
      add_sent(name, value.is_string() ? value.get<std::string>() : value.dump());
  }
}

void Form::erase(std::string_view name) {
  erase_if([&](const std::string& each) { return each == name; });
}

void Form::erase_if(const std::function<bool(const std::string& name)>& goes) {
  std::erase_if(fields_, [&](const Entry& field) { return goes(field.first); });
}

void Form::change(const std::function<void(const std::string& name, std::string& value)>& each) {
  for (auto& [name, value] : fields_) each(name, value);
}

void Form::add(const std::string& name, const std::string& value) {
  fields_.emplace_back(text::repair(name), text::repair(value));
  has_broken_text_ |= fields_.back().second != value;
}

}  // namespace breakroom::web
