#include "tests/web/browser.h"

#include <fcgiapp.h>
#include <libdeflate.h>

#include "fcgi/http/reply.h"
#include "fcgi/serve.h"

namespace web_tests {
namespace {

using Params = std::map<std::string, std::string>;

// Runs one FastCGI request, and returns the worker's output.
std::string exchange(web::Worker& worker, const Params& params, std::string body) {
  std::vector<std::string> lines;
  lines.reserve(params.size());
  for (const auto& [name, value] : params) lines.push_back(name + "=" + value);
  std::vector<char*> environment(lines.size() + 1);
  std::ranges::transform(lines, environment.begin(), [](std::string& line) { return line.data(); });

  auto* const input = reinterpret_cast<unsigned char*>(body.data());
  FCGX_Stream in{.rdNext = input,
                 .stop = input + body.size(),
                 .isReader = 1,
                 .fillBuffProc = [](FCGX_Stream* stream) { stream->isClosed = 1; }};
  std::string output(1 << 18, '\0');
  auto* const start = reinterpret_cast<unsigned char*>(output.data());
  FCGX_Stream out{.wrNext = start,
                  .stop = start + output.size(),
                  .emptyBuffProc = [](FCGX_Stream* stream, int) { stream->isClosed = 1; }};
  FCGX_Request raw{.in = &in, .out = &out, .envp = environment.data(), .ipcFd = -1};
  web::serve(worker, web::Request(raw));
  if (out.isClosed != 0) throw std::runtime_error("the reply is too long for this browser");
  output.resize(out.wrNext - start);
  return output;
}

std::string gunzip(const std::string& packed) {
  const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> decompressor(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  std::string text(1 << 20, '\0');
  std::size_t size = 0;
  if (libdeflate_gzip_decompress(decompressor.get(), packed.data(), packed.size(), text.data(),
                                 text.size(), &size) != LIBDEFLATE_SUCCESS)
    throw std::runtime_error("the reply is not gzip");
  return text.substr(0, size);
}

std::string first_between(const std::string& text, const std::string& start,
                          const std::string& end) {
  const auto found = Page{.body = text}.between(start, end);
  return found.empty() ? "" : found[0];
}

std::string unescaped(std::string html) {
  for (const auto& [entity, sign] :
       Entries{{"&quot;", "\""}, {"&#39;", "'"}, {"&lt;", "<"}, {"&gt;", ">"}, {"&amp;", "&"}}) {
    for (auto at = html.find(entity); at != std::string::npos; at = html.find(entity, at + 1))
      html.replace(at, entity.size(), sign);
  }
  return html;
}

std::string attribute(const std::string& tag, const std::string& name) {
  return unescaped(first_between(tag, " " + name + "=\"", "\""));
}

// Reads the control whose tag starts at `at`.
Form::Control control_at(const std::string& html, std::size_t at, const std::string& tag,
                         const std::string& element) {
  Form::Control control{element == "input" ? attribute(tag, "type") : element,
                        attribute(tag, "name"), attribute(tag, "value")};
  if (control.type == "button" || control.type == "file") control.is_sent = false;
  if (control.type == "checkbox" || control.type == "radio")
    control.is_sent = tag.find(" checked") != std::string::npos;
  if (element != "textarea" && element != "select") return control;
  const std::size_t start = at + tag.size() + 1;
  const std::string inner = html.substr(start, html.find("</" + element, at) - start);
  if (element == "textarea") {
    control.value = unescaped(inner.substr(inner.starts_with('\n') ? 1 : 0));
  } else {
    const auto chosen = inner.find(" selected");
    control.value = attribute(
        inner.substr(chosen == std::string::npos ? 0 : inner.rfind('<', chosen)), "value");
  }
  return control;
}

}  // namespace

Form& Form::type(const std::string& name, const std::string& text) {
  const auto found = std::ranges::find(controls, name, &Control::name);
  if (found == controls.end() || found->type == "hidden")
    throw std::runtime_error("the form has no field " + name);
  found->value = text;
  return *this;
}

Form& Form::tick(const std::string& name, const std::string& value, bool is_ticked) {
  const auto found = std::ranges::find_if(
      controls, [&](const Control& one) { return one.name == name && one.value == value; });
  if (found == controls.end()) throw std::runtime_error("the form has no " + name + "=" + value);
  found->is_sent = is_ticked;
  return *this;
}

Entries Form::entries() const {
  Entries sent;
  for (const Control& control : controls) {
    if (control.is_sent && !control.name.empty()) sent.emplace_back(control.name, control.value);
  }
  return sent;
}

std::vector<std::string> Page::between(const std::string& start, const std::string& end) const {
  std::vector<std::string> found;
  for (auto at = body.find(start); at != std::string::npos; at = body.find(start, at)) {
    at += start.size();
    found.push_back(body.substr(at, body.find(end, at) - at));
  }
  return found;
}

std::vector<Form> Page::forms() const {
  std::vector<Form> found;
  std::multimap<std::string, Form::Control> outside;  // The controls that name their form.
  for (auto at = body.find('<'); at != std::string::npos; at = body.find('<', at + 1)) {
    const std::string tag = body.substr(at, body.find('>', at) - at);
    const std::string element = tag.substr(1, tag.find_first_of(" \n") - 1);
    if (element == "form") found.push_back({attribute(tag, "id"), attribute(tag, "action")});
    if (element != "input" && element != "button" && element != "textarea" && element != "select")
      continue;
    const Form::Control control = control_at(body, at, tag, element);
    if (const std::string owner = attribute(tag, "form"); !owner.empty()) {
      outside.emplace(owner, control);
    } else if (!found.empty()) {
      found.back().controls.push_back(control);
    }
  }
  for (Form& one : found) {
    for (const auto& [owner, control] : outside) {
      if (owner == one.id) one.controls.push_back(control);
    }
  }
  return found;
}

Form Page::form(const std::vector<std::string>& marks) const {
  for (Form& one : forms()) {
    const auto has_mark = [&](const std::string& mark) {
      for (Form::Control& control : one.controls) {
        if (mark != control.name && mark != control.name + "=" + control.value) continue;
        control.is_sent |= control.type == "button";
        return true;
      }
      return mark == one.action || mark == "#" + one.id;
    };
    if (std::ranges::all_of(marks, has_mark)) return one;
  }
  throw std::runtime_error(path + " (" + std::to_string(status) + ") has no form with " +
                           marks.back() + ":" + first_between(body, "<main>", "</main>"));
}

Browser::Browser(web::Worker& worker, const std::string& token) : worker_(worker) {
  if (!token.empty()) cookies_["session"] = token;
}

Page Browser::post(const std::string& path, const Entries& fields) {
  std::string body;
  for (const auto& [name, value] : fields)
    body += (body.empty() ? "" : "&") + name + "=" + web::url_encoded(value);
  return fetch("POST", path, "application/x-www-form-urlencoded", body);
}

Page Browser::upload(const std::string& path, const Entries& fields, const std::string& file) {
  const std::string part = "--boundary\r\nContent-Disposition: form-data; name=";
  std::string body;
  for (const auto& [name, value] : fields)
    body += part + '"' + name + "\"\r\n\r\n" + value + "\r\n";
  body += part + "\"file\"; filename=\"" + file + "\"\r\n\r\n" +
          files::read(SOURCE_DIR "/tests/convert/cases/" + file) + "\r\n--boundary--\r\n";
  return fetch("POST", path, "multipart/form-data; boundary=boundary", body);
}

Page Browser::fetch(const std::string& method, const std::string& path, const std::string& type,
                    const std::string& body) {
  const std::string address = path.substr(0, path.find('#'));
  const std::size_t query = address.find('?');
  Params params{{"REQUEST_METHOD", method},
                {"REQUEST_URI", address},
                {"DOCUMENT_URI", address.substr(0, query)},
                {"QUERY_STRING", query == std::string::npos ? "" : address.substr(query + 1)},
                {"CONTENT_TYPE", type},
                {"CONTENT_LENGTH", std::to_string(body.size())},
                {"POOL", pool},
                {"REMOTE_ADDR", "192.0.2.1"},
                {"HTTP_HOST", "localhost"},
                {"HTTP_ACCEPT", "text/html"},
                {"HTTP_SEC_FETCH_SITE", "same-origin"},
                // No cache stands in front, so each page is as new as an author's, and private.
                {"FRESH", "1"},
                {"PRIVATE", "1"}};
  for (const auto& [name, value] : cookies_) params["HTTP_COOKIE"] += name + "=" + value + "; ";

  Page page{.path = path};
  std::string head;
  for (;;) {
    const std::uint64_t writes = worker_.db.writes();
    const std::string output = exchange(worker_, params, body);
    const std::size_t end = output.find("\r\n\r\n");
    head = "\n" + output.substr(0, end + 2);
    page.body = output.substr(end + 4);
    const std::string next = first_between(head, "\nX-Accel-Redirect: @", "\r");
    if (next.empty()) break;
    if (worker_.db.writes() != writes || !page.hand_overs.empty())
      throw std::runtime_error(path + " was handed over twice, or after a write");
    page.hand_overs.push_back(params["POOL"] = next.substr(0, next.find('_')));
    on_hand_over();
  }
  for (const std::string& cookie : Page{.body = head}.between("\nSet-Cookie: ", ";"))
    cookies_[cookie.substr(0, cookie.find('='))] = cookie.substr(cookie.find('=') + 1);
  if (const std::string next = first_between(head, "\nLocation: ", "\r"); !next.empty()) {
    Page last = get(next);
    last.hand_overs.insert(last.hand_overs.begin(), page.hand_overs.begin(), page.hand_overs.end());
    return last;
  }
  if (head.starts_with("\nStatus: ")) page.status = std::stoi(head.substr(9));
  if (head.find("\nContent-Encoding: gzip") != std::string::npos) page.body = gunzip(page.body);
  return page;
}

}  // namespace web_tests
