// The site's own pages, and the choice of language and office mode.
#include "fcgi/cache.h"
#include "fcgi/handlers.h"
#include "fcgi/session.h"
#include "fcgi/view/page.h"
#include "fcgi/view/refusals.h"

namespace breakroom::web {

Reply show_site_text(Visit& visit) {
  const std::string name(visit.request.path().substr(1));
  Page page(visit, "text.html", visit.phrases().look_up("title." + name));
  page.fill_site_text(name);
  page.show("IS_PRIVACY", name == "privacy");
  return cached_fixed_page(visit, page.reply());
}

Reply show_robots(Visit& visit) {
  const char* rules =
      visit.config.site.allow_search_engines
          ? "Disallow: /api/\nDisallow: /search\nDisallow: /report\nDisallow: /_media/\n"
          : "Disallow: /\n";
  return cached_fixed_page(visit, {std::string("User-agent: *\n") + rules, kText});
}

Reply show_logo(Visit& visit) {
  const Logo& logo = visit.worker.templates.logo();
  if (logo.bytes.empty()) throw not_found();
  return cached_fixed_page(visit, {logo.bytes, logo.type});
}

Reply show_colours(Visit& visit) {
  const std::string& colours = visit.worker.templates.colours();
  if (colours.empty()) throw not_found();
  return cached_fixed_page(visit, {colours, "text/css; charset=utf-8"});
}

Reply set_view(Visit& visit) {
  const std::string language = visit.form.text("language");
  const bool is_office =
      visit.form.text("office").empty() ? visit.preferences.is_office : visit.form.flag("office");
  const std::string code = visit.worker.templates.languages().contains(language)
                               ? language
                               : visit.preferences.language.code;
  const std::string view = code + (is_office ? ".office" : "");
  Reply reply =
      redirect(local_path(visit.form.text("back"), local_path(referring_page(visit), "/")));
  return with_cookie(
      visit, std::move(reply),
      {"view", view, is_temporary_sign_in(visit) ? std::nullopt : std::optional(Days(400))});
}

}  // namespace breakroom::web
