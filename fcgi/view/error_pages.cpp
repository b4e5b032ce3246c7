#include "fcgi/view/error_pages.h"

#include "fcgi/account/destination.h"
#include "fcgi/api/json.h"
#include "fcgi/view/page.h"

namespace breakroom::web {

void write_error_pages(const Config& config, const TemplateSet& templates) {
  const files::Path folder = config.paths.media / "_errors";
  std::filesystem::create_directories(folder);
  std::vector<std::string> views = {""};
  for (const auto& [code, language] : templates.languages())
    views.insert(views.end(), {code, code + ".office"});

  for (const auto& [status, code] : {std::pair{"400", Code::kBadRequest},
                                     {"401", Code::kSignedOut},
                                     {"404", Code::kNotFound},
                                     {"413", Code::kBodyTooLarge},
                                     {"429", Code::kFlood},
                                     {"502", Code::kNoWorker},
                                     {"507", Code::kDiskFull}}) {
    const Refusal refusal(code, {{"files", media::kMaxFiles},
                                 {"picture", config.media.picture_megabytes},
                                 {"video", config.media.video_megabytes}});
    for (const std::string& view : views) {
      const Preferences preferences = templates.preferences(view);
      const Phrases& phrases = preferences.language.phrases;
      const bool is_welcome = code == Code::kNotFound;
      Page page(config, templates, preferences,
                is_welcome ? TemplateName("arrival.html") : TemplateName("message.html"),
                is_welcome ? phrases.say("title.arrival") : phrases.say("title.refused"));
      page.fill_site_text("welcome");
      fill_destination(page, "");
      // nginx has read nothing of that form, so only the browser has its text.
      if (!is_welcome)
        page.set_if_any("ERROR", code == Code::kSignedOut ? phrases.say("write.large_signed_out")
                                                          : phrases.say(refusal));
      files::replace_if_changed(folder / (std::string(status) + "." + view + ".html"),
                                page.reply().body);
    }
    files::replace_if_changed(
        folder / (std::string(status) + ".json"),
        api::error_reply(code, templates.preferences("").language.phrases.say(refusal)).body);
  }
}

}  // namespace breakroom::web
