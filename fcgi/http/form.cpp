#include <Poco/Net/HTMLForm.h>
#include <Poco/Net/HTTPRequest.h>
#include <Poco/Net/MessageHeader.h>
#include <Poco/Net/NetException.h>
#include <Poco/Net/PartHandler.h>

#include <istream>
#include <nlohmann/json.hpp>

#include "fcgi/http/form.h"
#include "lib/base/refusal/refusal.h"
#include "lib/prose/text/text.h"

namespace breakroom::web {
namespace {

constexpr int kMaxFields = 1100;
constexpr int kMaxFieldsWithFiles = 40;

Refusal malformed() {
  return Refusal(Code::kBadRequest);
}

class FileParts : public Poco::Net::PartHandler {
 public:
  explicit FileParts(const Form::FileSink& sink) : sink_(sink) {}

  void handlePart(const Poco::Net::MessageHeader& header, std::istream& bytes) override {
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

  std::exception_ptr failure;
  bool has_met_one = false;

 private:
  const Form::FileSink& sink_;
};

template <class Action>
std::exception_ptr failure_of(Action parse) {
  try {
    parse();
    return nullptr;
  } catch (const Poco::Net::HTMLFormException&) {
    return std::make_exception_ptr(form_too_large());
  } catch (const Poco::Exception&) {
    return std::make_exception_ptr(malformed());
  }
}

}  // namespace

Refusal form_too_large() {
  return Refusal(Code::kFormTooLarge, {{"limit", kMaxFormBytes >> 20}, {"fields", kMaxFields}});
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

void Form::read_body(const Request& request, const FileSink& on_file) {
  BodyBuffer buffer(request);
  std::istream body(&buffer);
  Poco::Net::HTTPRequest head("POST", "/");
  head.setContentType(std::string(request.param("CONTENT_TYPE")));
  const bool is_multipart = head.getContentType().starts_with("multipart/form-data");
  const bool is_large = request.body_length() > kMaxFormBytes;
  if (is_large && !is_multipart) throw form_too_large();

  std::exception_ptr failure;
  if (request.is_api() && !is_multipart &&
      (head.getContentType().find("json") != std::string::npos || body.peek() == '{')) {
    read_json(body);
  } else {
    Poco::Net::HTMLForm parsed;
    parsed.setFieldLimit(is_large ? kMaxFieldsWithFiles : kMaxFields);
    parsed.setValueLengthLimit(kMaxFormBytes);
    FileParts parts(on_file);
    failure = failure_of([&] {
      parsed.load(head, body, parts);
      // Poco stops at the closing boundary. Where that is missing, version 1.13 reports nothing.
      if (is_multipart && buffer.ran_out()) throw Poco::Net::MultipartException();
    });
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
    for (const Json& value : entry)
      add(name, value.is_string() ? value.get<std::string>() : value.dump());
  }
}

void Form::erase(std::string_view name) {
  std::erase_if(fields_, [&](const Entry& field) { return field.first == name; });
}

void Form::change(const std::function<void(const std::string& name, std::string& value)>& each) {
  for (auto& [name, value] : fields_) each(name, value);
}

void Form::add(const std::string& name, const std::string& value) {
  fields_.emplace_back(text::repair(name), text::repair(value));
  has_broken_text_ |= fields_.back().second != value;
}

}  // namespace breakroom::web
