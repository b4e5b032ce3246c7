#include "fcgi/visit.h"

namespace breakroom::web {

Visit::Visit(Worker& owner, const Request& incoming)
    : worker(owner),
      config(owner.config),
      request(incoming),
      preferences(owner.templates.preferences(incoming.param("VIEW"))) {}

std::string Visit::say(PhraseKey key, const PhraseArgs& values) const {
  return phrases().say(key, values);
}

std::optional<std::string> Visit::notice() const {
  for (const std::string& name : {std::string(request.cookie("fresh")), form.text("done")}) {
    if (phrases().has("done." + name)) return phrases().look_up("done." + name);
  }
  return std::nullopt;
}

int Visit::page_number() const {
  const std::string_view typed = request.param("PAGE");
  const auto number = typed.empty() ? 1 : parse_id(typed);
  if (!number || *number > 1'000'000) throw not_found();
  return *number;
}

}  // namespace breakroom::web
