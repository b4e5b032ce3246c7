#include "fcgi/view/page.h"

// clang-format off
#include <cstring>  // ctemplate forgets it.
#include <ctemplate/template_dictionary.h>
// clang-format on

#include <algorithm>

namespace breakroom::web {
namespace {

ctemplate::TemplateString of(std::string_view text) {
  return {text.data(), text.size()};
}

// ctemplate remembers each name that it is ever given, so none may be a visitor's invention.
constexpr std::string_view kTypedFields[] = {
    "access",     "appeal",     "badge", "batch",  "board",   "bump_limit",  "code",
    "company",    "count",      "days",  "delay",  "domain",  "domains",     "email",
    "everywhere", "invite",     "kind",  "label",  "login",   "max_threads", "mute",
    "name",       "next",       "note",  "op",     "pattern", "poll",        "post",
    "post_limit", "poster_ids", "q",     "reason", "role",    "rules",       "sage",
    "search",     "spoiler",    "staff", "text",   "title",   "uses",        "verdict"};
constexpr std::string_view kChoices[] = {"abuse", "admin",          "day",    "domains",
                                         "hour",  "illegal",        "link",   "members",
                                         "other", "private_person", "refuse", "spam"};

template <std::size_t kSize>
bool is_among(std::string_view word, const std::string_view (&words)[kSize]) {
  return std::find(std::begin(words), std::end(words), word) != std::end(words);
}

}  // namespace

const View& View::set(std::string_view name, std::string_view value) const {
  values_->SetValue(of(name), of(value));
  return *this;
}

const View& View::set(std::string_view name, std::int64_t value) const {
  return set(name, std::to_string(value));
}

const View& View::show(std::string_view section, bool shows) const {
  if (shows) values_->ShowSection(of(section));
  return *this;
}

View View::add(std::string_view section) const {
  return View(values_->AddSectionDictionary(of(section)));
}

const View& View::offer(std::string_view name, std::string_view value) const {
  return value.empty() ? *this : set(name, value).show(name);
}

const View& View::set_time(const std::string& name, const std::string& time) const {
  return set(name, time)
      .set(name + "_TEXT", time.substr(0, 10) + " " + time.substr(11, 5) + " UTC");
}

const View& View::fill(std::string_view name, std::string_view value) const {
  if (!is_among(name, kTypedFields)) return *this;
  const std::string variable = "typed_" + std::string(name);
  if (is_among(value, kChoices)) show(variable + "_" + std::string(value));
  return offer(variable, value);
}

Page::Page(const Config& config, const Looks& looks, const Preferences& preferences,
           std::string file, std::string_view title)
    : View(nullptr),
      root_(std::make_unique<ctemplate::TemplateDictionary>("page")),
      looks_(looks),
      preferences_(preferences),
      file_(std::move(file)),
      name_(title.empty() ? config.site.name : title) {
  values_ = root_.get();
  set("LANG", preferences.language.code).set("RELEASE", looks.fingerprint()).set("HERE", "/");
  set("SITE", config.site.name).set("SITE_URL", config.site.url).offer("PAGE_TITLE", title);
  show(preferences.is_office ? "OFFICE" : "HOME");
  set("ICON",
      looks.logo().bytes.empty() ? "/_static/" + looks.fingerprint() + "/icon.svg" : "/_logo");
  for (const auto& [code, language] : looks.languages()) {
    if (code == preferences.language.code) continue;
    add("LANGUAGES").set("CODE", code).set("NAME", language.phrases.say("language.name"));
  }
}

Page::Page(const Visit& visit, std::string file, std::string_view title)
    : Page(visit.config, visit.worker.looks, visit.preferences, std::move(file), title) {
  if (visit.request.method() == "GET" && !visit.refusal) {
    std::string here(visit.request.path());
    if (!visit.form.fields().empty()) here.append("?").append(visit.request.param("QUERY_STRING"));
    set("HERE", local_path(here, "/"));
  }
  for (const auto& [name, value] : visit.form.fields()) fill(name, value);
  const Phrases& phrases = visit.preferences.language.phrases;
  if (visit.refusal) {
    offer("ERROR", phrases.say(*visit.refusal));
  } else if (const std::string notice = "done." + visit.form.text("done"); phrases.has(notice)) {
    offer("NOTICE", phrases.say(notice));
  }
}

Page::~Page() = default;

void Page::describe(std::string_view description, const std::string& picture_path) const {
  if (!preferences_.is_office)
    add("PREVIEW")
        .set("NAME", name_)
        .set("DESCRIPTION", description)
        .offer("PICTURE", picture_path);
}

void Page::paginate(const std::string& path, int page, int pages) {
  is_paged_ = true;
  const auto link = [&](int number) {
    return number == 1 ? path : path + "?page=" + std::to_string(number);
  };
  set("HERE", link(page)).show("HAS_PAGES", pages > 1);
  if (page > 1) offer("PREVIOUS", link(page - 1));
  if (page < pages) offer("NEXT", link(page + 1));
  for (int number = std::max(1, page - 20); number <= std::min(pages, page + 40); ++number) {
    add("PAGES").set("NUMBER", number).set("LINK", link(number)).show("IS_CURRENT", number == page);
  }
}

Reply Page::reply(int status) const {
  return {.body = looks_.expand(preferences_.language, file_, *root_),
          .status = status,
          .is_paged = is_paged_};
}

Reply redirect_done(const std::string& path, const std::string& notice) {
  return redirect(path + "?done=" + notice);
}

}  // namespace breakroom::web
