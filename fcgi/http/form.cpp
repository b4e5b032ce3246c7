#include <Poco/Net/HTMLForm.h>
#include <Poco/Net/HTTPRequest.h>
#include <Poco/Net/MessageHeader.h>
#include <Poco/Net/NetException.h>
#include <Poco/Net/PartHandler.h>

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

Refusal malformed() {
  return Refusal(Code::kBadRequest);
}

class FileParts : public Poco::Net::PartHandler {
 public:
  FileParts(const Form::FileSink& sink, BodyBuffer& body) : sink_(sink), body_(body) {}

  void handlePart(const Poco::Net::MessageHeader& header, std::istream& bytes) override {
    body_.without_limit([&] {
      take(header, bytes);
      bytes.ignore(std::numeric_limits<std::streamsize>::max());
    });
  }

  std::exception_ptr failure;
  bool has_met_one = false;

 private:
  void take(const Poco::Net::MessageHeader& header, std::istream& bytes) {
    std::string disposition;
    Poco::Net::NameValueCollection parameters;
    Poco::Net::MessageHeader::splitParameters(header.get("Content-Disposition"), disposition,
                                              parameters);
    const std::string name = text::clean_line(text::repair(parameters.get("filename", "")));
    // A browser sends a file input that was left alone.
    if (failure || (name.empty() && bytes.peek() == EOF)) return;
    has_met_one = true;
    try {
      sink_(text::truncate(name, 100), bytes);
    } catch (const std::exception&) {
      failure = std::current_exception();
    }
  }

  const Form::FileSink& sink_;
  BodyBuffer& body_;
};

template <class Action>
std::exception_ptr failure_of(Action parse, int most_fields = kMaxFields) {
  try {
    parse();
    return nullptr;
  } catch (const Poco::Net::HTMLFormException&) {
    return std::make_exception_ptr(form_too_large(most_fields));
  } catch (const Poco::Exception&) {
    return std::make_exception_ptr(malformed());
  }
}

}  // namespace

Refusal form_too_large(int most_fields) {
  return Refusal(Code::kFormTooLarge, {{"limit", kMaxFormBytes >> 20}, {"fields", most_fields}});
}

void Form::read_query(const Request& request) {
  const std::string query(request.param("QUERY_STRING"));
  if (query.empty()) return;
  Poco::Net::HTMLForm parsed;
  const auto failure = failure_of([&] { parsed.read(query); });
  for (const auto& [name, value] : parsed) add(name, value);
  if (failure) throw malformed();
  if (has_broken_text_) throw Refusal(Code::kBrokenText);
}

void Form::read_body(const Request& request, const FileSink& on_file, int most_fields) {
  BodyBuffer buffer(request, kMaxBytesBesideFiles);
  std::istream body(&buffer);
  Poco::Net::HTTPRequest head("POST", "/");
  head.setContentType(std::string(request.param("CONTENT_TYPE")));
  const bool is_multipart = head.getContentType().starts_with("multipart/form-data");
  if (request.body_length() > kMaxFormBytes && !is_multipart) throw form_too_large();

  std::exception_ptr failure;
  if (request.is_api() && !is_multipart &&
      (head.getContentType().find("json") != std::string::npos || body.peek() == '{')) {
    read_json(body);
  } else {
    Poco::Net::HTMLForm parsed;
    if (!is_multipart) most_fields = kMaxFields;
    parsed.setFieldLimit(most_fields);
    parsed.setValueLengthLimit(kMaxFormBytes);
    FileParts parts(on_file, buffer);
    failure = failure_of(
        [&] {
          parsed.load(head, body, parts);
          // Poco stops at the closing boundary. Where that is missing, version 1.13 reports
          // nothing.
          if (is_multipart && buffer.ran_out()) throw Poco::Net::MultipartException();
        },
        most_fields);
    if (buffer.is_past_limit()) failure = std::make_exception_ptr(form_too_large(most_fields));
    if (!failure) failure = parts.failure;
    had_files_ = parts.has_met_one;
    for (const auto& [name, value] : parsed) add(name, value);
  }
  if (failure) std::rethrow_exception(failure);
  if (!buffer.came_whole()) throw malformed();
  if (has_broken_text_) throw Refusal(Code::kBrokenText);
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
      add(name, value.is_string() ? value.get<std::string>() : value.dump());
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
