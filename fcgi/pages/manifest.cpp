// What a phone needs to put the site on its home screen. Anyone may see that screen, so the name
// and the icon are office mode's.
#include <nlohmann/json.hpp>

#include "fcgi/cache.h"
#include "fcgi/handlers.h"

namespace breakroom::web {

Reply show_manifest(Call& call) {
  const std::string name = call.say("nav.office_title");
  nlohmann::ordered_json manifest{{"id", "/"},
                                  {"name", name},
                                  {"short_name", name},
                                  {"lang", call.preferences.language.code},
                                  {"start_url", "/"},
                                  {"display", "minimal-ui"},
                                  {"background_color", "#ffffff"}};
  const std::string start = "/_static/" + call.worker.templates.fingerprint() + "/notes-";
  for (const int side : {192, 512}) {
    manifest["icons"].push_back({{"src", start + std::to_string(side) + ".png"},
                                 {"sizes", std::to_string(side) + "x" + std::to_string(side)},
                                 {"type", "image/png"},
                                 {"purpose", "any maskable"}});
  }
  return cached_fixed_page(call, {manifest.dump(), "application/manifest+json"});
}

}  // namespace breakroom::web
