#include "fcgi/call.h"

#include <algorithm>

namespace breakroom::web {

Call::Call(Worker& owner, const Request& incoming)
    : worker(owner),
      config(owner.config),
      request(incoming),
      preferences(owner.templates.preferences(incoming.param("VIEW"))) {}

Context Call::context() const {
  if (keys_ == nullptr) keys_ = &worker.key_file.keys();
  return {config, *keys_, worker.db, worker.clock};
}

std::string Call::say(PhraseKey key, const PhraseArgs& values) const {
  return phrases().say(key, values);
}

std::optional<std::string> Call::notice() const {
  // Each notice of a cached page is one more version of it to render, so it has only these.
  constexpr std::string_view kByCookie[] = {"voted",     "voted_before",  "repeat",
                                            "agreed",    "taken_back",    "verified",
                                            "new_login", "company_opened"};
  const std::string_view cookie = request.cookie("fresh");
  const bool is_by_cookie = std::ranges::count(kByCookie, cookie) > 0;
  // A form may lead to a page that is refused, and what the form did is still so.
  if (refusal && (!is_by_cookie || request.method() != "GET")) return std::nullopt;
  const std::string name = is_by_cookie ? std::string(cookie) : form.text("done");
  if (!phrases().has("done." + name)) return std::nullopt;
  return phrases().look_up("done." + name);
}

bool Call::follows_form() const {
  return request.is_page_load() && (request.method() != "GET" || !request.cookie("fresh").empty());
}

int Call::page_number() const {
  const std::string_view typed = request.param("PAGE");
  const auto number = typed.empty() ? 1 : parse_id(typed);
  if (!number || *number > 1'000'000) throw not_found();
  return *number;
}

}  // namespace breakroom::web
