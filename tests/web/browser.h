// A browser without scripts, which also plays nginx's part, for handlers that run in this process.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "fcgi/worker.h"
#include "lib/prose/form_fields.h"

namespace web_tests {

using namespace breakroom;
using Entries = std::vector<Fields::Entry>;

// A form as its page had it, so one that is sent later is stale. Each method throws if the form has
// no such control.
struct Form {
  struct Control {
    std::string type, name, value;
    bool is_sent = true;
  };

  Form& type(const std::string& name, const std::string& text);
  Form& tick(const std::string& name, const std::string& value = "1", bool is_ticked = true);
  Entries entries() const;
  std::string value(const std::string& name) const { return Fields(entries()).text(name); }

  std::string id, action;
  std::vector<Control> controls;
};

struct Page {
  // Finds the first form that has each of `marks`: "/action", "#id", "name" or "name=value". A mark
  // that names a button presses it. Throws if there is no such form.
  Form form(const std::vector<std::string>& marks) const;
  std::vector<Form> forms() const;
  Form undo() const { return form({"/mod/undo"}); }
  Form consent() const { return form({"agreed"}); }

  bool has(const std::string& text) const { return body.find(text) != std::string::npos; }
  bool has_undo() const { return has("action=\"/mod/undo\""); }
  bool asks() const { return path.starts_with("/_question"); }
  // Returns each text that stands between the two marks.
  std::vector<std::string> between(const std::string& start, const std::string& end) const;

  int status = 200;
  std::string path, body;
  std::vector<std::string> hand_overs;  // The pools that the request and its redirects went to.
};

// Follows redirects and hand-overs. Throws if a request is handed over after it has written.
class Browser {
 public:
  Browser(web::Worker& worker, const std::string& token);

  Page get(const std::string& path) { return fetch("GET", path, "", ""); }
  Page post(const std::string& path, const Entries& fields);
  Page upload(const std::string& path, const Entries& fields, const std::string& file);
  Page submit(const Form& form) { return post(form.action, form.entries()); }
  Page press(const std::string& path, const std::vector<std::string>& marks) {
    return submit(get(path).form(marks));
  }

  std::string pool = "pages";  // Where each request goes first.
  std::function<void()> on_hand_over = [] {};

 private:
  Page fetch(const std::string& method, const std::string& path, const std::string& type,
             const std::string& body);

  web::Worker& worker_;
  std::map<std::string, std::string> cookies_;
};

}  // namespace web_tests
