#include "fcgi/view/error_pages.h"

#include "fcgi/api/json.h"
#include "fcgi/view/page.h"

namespace breakroom::web {

void write_error_pages(const Config& config, const Looks& looks) {
  const files::Path folder = config.paths.media / "_errors";
  std::filesystem::create_directories(folder);
  std::vector<std::string> views = {""};
  for (const auto& [code, language] : looks.languages())
    views.insert(views.end(), {code, code + ".office"});

  for (const auto& [status, code] : {std::pair{"400", "bad_request"},
                                     {"404", "not_found"},
                                     {"413", "body_too_large"},
                                     {"429", "flood"},
                                     {"502", "no_worker"},
                                     {"507", "disk_full"}}) {
    const Refusal refusal(Refusal::Kind::kInvalid, code,
                          {{"files", media::kMaxFiles},
                           {"picture", config.media.picture_megabytes},
                           {"video", config.media.video_megabytes}});
    for (const std::string& view : views) {
      const Preferences preferences = looks.preferences(view);
      const Phrases& phrases = preferences.language.phrases;
      Page page(config, looks, preferences, "message.html", phrases.say("title.refused"));
      page.offer("ERROR", phrases.say(refusal));
      files::replace_if_changed(folder / (std::string(status) + "." + view + ".html"),
                                page.reply().body);
    }
    files::replace_if_changed(
        folder / (std::string(status) + ".json"),
        api::error_reply(code, looks.preferences("").language.phrases.say(refusal)).body);
  }
}

}  // namespace breakroom::web
