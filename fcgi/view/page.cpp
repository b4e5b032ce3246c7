#include "fcgi/view/page.h"

#include <algorithm>
#include <set>

#include "fcgi/account/destination.h"
#include "fcgi/once.h"
#include "fcgi/session.h"
#include "fcgi/view/header.h"
#include "fcgi/view/refusals.h"
#include "fcgi/view/values.h"

namespace breakroom::web {
namespace {

constexpr int kNearPages = 5;

std::string site_notice_for(const Call& call) {
  if (call.site_notice) return *call.site_notice;
  call.worker.snapshot.catch_up();
  const auto directory = call.worker.snapshot.directory();
  return directory ? directory->notice : "";
}

// The cookie outlasts the two seconds in which the cache catches up, even on a slow line.
Reply with_fresh_value(const Call& call, Reply reply, const std::string& value) {
  if (reply.location.empty()) return reply;
  const std::string address = std::exchange(reply.location, "");
  return with_cookie(call, std::move(reply),
                     {"fresh", value, Seconds(5), address.substr(0, address.find_first_of("?#;"))});
}

}  // namespace

const View& View::set(std::string_view name, std::string_view value) const {
  values_->set(name, value);
  return *this;
}

const View& View::set(std::string_view name, std::int64_t value) const {
  return set(name, std::to_string(value));
}

const View& View::show(std::string_view section, bool shows) const {
  if (shows) values_->show(section);
  return *this;
}

View View::add(std::string_view section) const {
  return View(&values_->add(section));
}

const View& View::set_if_any(std::string_view name, std::string_view value) const {
  return value.empty() ? *this : set(name, value).show(name);
}

const View& View::set_time(std::string_view name, const std::string& time) const {
  char text[] = "0000-00-00 00:00 UTC";
  time.copy(text, 10);
  time.copy(text + 11, 5, 11);
  return set(name, time).set(std::string(name) + "_TEXT", text);
}

const View& View::fill(std::string_view name, std::string_view value) const {
  constexpr std::size_t kLongestChoice = 20;
  const std::string variable = "typed_" + std::string(name);
  if (value.size() <= kLongestChoice) show(variable + "_" + std::string(value));
  return set_if_any(variable, value);
}

Page::Page(const Config& config, const TemplateSet& templates, const Preferences& preferences,
           TemplateName file, std::string_view title)
    : View(nullptr),
      root_(std::make_unique<Values>(arena_)),
      templates_(templates),
      preferences_(preferences),
      file_(file.str()),
      name_(title.empty() ? config.site.name : title) {
  values_ = root_.get();
  set("BI_SPACE", " ").set("BI_NEWLINE", "\n");
  set("LANG", preferences.language.code).set("RELEASE", templates.fingerprint()).set("HERE", "/");
  set("SITE", config.site.name).set("SITE_URL", config.site.url).set_if_any("PAGE_TITLE", title);
  show(preferences.is_office ? "OFFICE" : "HOME");
  set("ICON", templates.logo().bytes.empty() ? "/_static/" + templates.fingerprint() + "/icon.svg"
                                             : "/_logo");
  show("COLOURS", !preferences.is_office && !templates.colours().empty());
  for (const auto& [code, language] : templates.languages()) {
    if (code == preferences.language.code) continue;
    add("LANGUAGES").set("CODE", code).set("NAME", language.phrases.say("language.name"));
  }
}

Page::Page(const Call& call, TemplateName file, std::string_view title)
    : Page(call.config, call.worker.templates, call.preferences, file, title) {
  std::string here;
  if (call.request.method() == "GET" && !call.refusal) {
    here = call.request.path();
    if (!call.form.fields().empty()) here.append("?").append(call.request.param("QUERY_STRING"));
    set("HERE", local_path(here, "/"));
  }
  if (file_.ends_with(".html")) {
    fill_header(call, *this);
    fill_destination(*this, local_path(here, ""));
  }
  show("FOLLOWS_FORM", call.follows_form());
  if (call.request.method() != "GET") set_if_any("FORM_PAGE", page_of_form(call));
  for (const auto& [name, value] : call.form.fields()) fill(name, value);
  set("ONCE", new_once_value());
  set_if_any("SITE_NOTICE", site_notice_for(call));
  if (call.refusal) {
    set("ERROR", call.phrases().say(*call.refusal));
    has_refusal_on_top_ = true;
  }
  set_if_any("NOTICE", call.notice().value_or(""));
  // Without the script, a change of view would lose what was typed, or what the step shows.
  holds_typed_text_ = call.request.method() != "GET" && (call.refusal || call.is_step);
}

void Page::put_refusal_at(const View& view, std::string_view section) {
  view.show(section, std::exchange(has_refusal_on_top_, false));
}

Page::~Page() = default;

void Page::fill_site_text(const std::string& name) const {
  for (const TextSection& section : preferences_.language.site_texts.at(name))
    add("SECTIONS").set_if_any("HEADING", section.heading).set("HTML", section.html);
}

void Page::describe(std::string_view description, const std::string& picture_path) const {
  if (!preferences_.is_office)
    add("PREVIEW")
        .set("NAME", name_)
        .set("DESCRIPTION", description)
        .set_if_any("PICTURE", picture_path);
}

void Page::paginate(const std::string& path, int page, int pages) {
  is_paged_ = true;
  const auto link = [&](int number) {
    return number == 1 ? path
                       : path + (path.find('?') == path.npos ? "?page=" : "&page=") +
                             std::to_string(number);
  };
  set("HERE", link(page)).show("HAS_PAGES", pages > 1);
  if (page > 1) set_if_any("PREVIOUS", link(page - 1));
  if (page < pages) set_if_any("NEXT", link(page + 1));
  std::set numbers{1, pages};
  for (int near = page - kNearPages; near <= page + kNearPages; ++near)
    numbers.insert(std::clamp(near, 1, pages));
  for (const int number : numbers) {
    add("PAGES")
        .set("NUMBER", number)
        .set("LINK", link(number))
        .show("IS_CURRENT", number == page)
        .show("FOLLOWS_GAP", number > 1 && !numbers.contains(number - 1));
  }
}

Reply Page::reply(int status) const {
  show("ERROR", has_refusal_on_top_).show("VIEW_CHOICE", !holds_typed_text_);
  return {.body = templates_.expand(preferences_.language, file_, *root_),
          .status = status,
          .is_paged = is_paged_};
}

Reply redirect_done(const std::string& path, PhraseKey notice) {
  return redirect(path + "?done=" + notice.name());
}

Reply with_fresh_cookie(const Call& call, Reply reply, std::optional<PhraseKey> notice) {
  return with_fresh_value(call, std::move(reply), notice ? notice->name() : "1");
}

Reply with_same_fresh_cookie(const Call& call, Reply reply) {
  const std::string value(call.request.cookie("fresh"));
  if (!call.phrases().has("done." + value)) return reply;
  return with_fresh_value(call, std::move(reply), value);
}

}  // namespace breakroom::web
