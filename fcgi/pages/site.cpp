// The site's own pages, and the choice of language and office mode.
#include "fcgi/cache.h"
#include "fcgi/handlers.h"
#include "fcgi/session.h"
#include "fcgi/view/page.h"
#include "fcgi/view/refusals.h"
#include "fcgi/view/site_texts.h"

namespace breakroom::web {

Reply show_site_text(Call& call) {
  const std::string name(call.request.path().substr(1));
  Page page(call, "text.html", call.phrases().look_up("title." + name));
  page.fill_site_text(name);
  page.show("IS_PRIVACY", name == "privacy");
  if (name == "contacts") {
    // Even a stale snapshot will do, since this page is wanted most when the site is ill.
    call.worker.snapshot.catch_up();
    const auto directory = call.worker.snapshot.directory();
    if (directory && !directory->contact.empty())
      page.add("CONTACT").set("HTML", render_site_text(directory->contact));
  }
  return cached_fixed_page(call, page.reply());
}

Reply show_robots(Call& call) {
  const char* rules =
      call.config.site.allow_search_engines
          ? "Disallow: /api/\nDisallow: /search\nDisallow: /report\nDisallow: /_media/\n"
          : "Disallow: /\n";
  return cached_fixed_page(call, {std::string("User-agent: *\n") + rules, kText});
}

Reply show_logo(Call& call) {
  const Logo& logo = call.worker.templates.logo();
  if (logo.bytes.empty()) throw not_found();
  return cached_fixed_page(call, {logo.bytes, logo.type});
}

Reply show_colours(Call& call) {
  const std::string& colours = call.worker.templates.colours();
  if (colours.empty()) throw not_found();
  return cached_fixed_page(call, {colours, "text/css; charset=utf-8"});
}

Reply set_view(Call& call) {
  const std::string language = call.form.text("language");
  const bool is_office =
      call.form.text("office").empty() ? call.preferences.is_office : call.form.flag("office");
  const std::string code = call.worker.templates.languages().contains(language)
                               ? language
                               : call.preferences.language.code;
  const std::string view = code + (is_office ? ".office" : "");
  Reply reply = redirect(local_path(call.form.text("back"), local_path(referring_page(call), "/")));
  return with_cookie(
      call, std::move(reply),
      {"view", view, is_temporary_sign_in(call) ? std::nullopt : std::optional(Days(400))});
}

}  // namespace breakroom::web
