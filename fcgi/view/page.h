// Fills a template.
#pragma once

#include <memory>
#include <memory_resource>
#include <string>
#include <string_view>

#include "fcgi/call.h"
#include "fcgi/view/template_name.h"
#include "fcgi/view/values.h"

namespace breakroom::web {

// A section's values. It also sees those of the sections around it.
class View {
 public:
  explicit View(Values* values) : values_(values) {}

  const View& set(std::string_view name, std::string_view value) const;
  const View& set(std::string_view name, std::int64_t value) const;
  template <class Tag, class Number>
  const View& set(std::string_view name, db::Id<Tag, Number> id) const {
    return set(name, id.str());
  }
  const View& show(std::string_view section, bool shows = true) const;
  View add(std::string_view section) const;

  // Sets the variable and shows the section of the same name, unless the value is empty.
  const View& set_if_any(std::string_view name, std::string_view value) const;

  // Sets NAME to a time as 2026-01-31T09:30Z, and NAME_TEXT to it as people read it.
  const View& set_time(std::string_view name, const std::string& time) const;

  // Makes `typed_NAME` a variable and, for a box or a choice, `typed_NAME_VALUE` a section.
  const View& fill(std::string_view name, std::string_view value) const;

 protected:
  Values* values_;
};

class Page : public View {
 public:
  // `title` is plain text. A page that is not cached also gets the form's fields, the refusal, the
  // notice, and a value ONCE for its forms.
  Page(const Call& call, TemplateName file, std::string_view title);
  Page(const Config& config, const TemplateSet& templates, const Preferences& preferences,
       TemplateName file, std::string_view title);
  ~Page();

  // Fills parts/sections.html with one of the site's own texts.
  void fill_site_text(const std::string& name) const;

  // Sets what a link's preview shows. Office mode shows none.
  void describe(std::string_view description, const std::string& picture_path = "") const;

  // Links to the other pages of a list at `path`.
  void paginate(const std::string& path, int page, int pages);

  // Moves the refusal, if there is one, from the top of the page to `section` of `view`.
  void put_refusal_at(const View& view, std::string_view section);

  Reply reply(int status = 200) const;

 private:
  std::pmr::monotonic_buffer_resource arena_;
  std::unique_ptr<Values> root_;
  const TemplateSet& templates_;
  const Preferences preferences_;
  std::string file_;
  std::string name_;
  bool is_paged_ = false;
  bool has_refusal_on_top_ = false;
  bool holds_typed_text_ = false;
};

// Redirects to `path`, where the notice, a phrase of the table `done`, then shows.
Reply redirect_done(const std::string& path, PhraseKey notice);

// Lets the browser get the page that `reply` redirects to past the cache, with the tap guard and a
// notice of the table `done`, at an address that is any other reader's. Any other reply, and one
// that has the cookie, stays as it is. serve.cpp calls it for each form that a browser sends.
Reply with_fresh_cookie(const Call& call, Reply reply,
                        std::optional<PhraseKey> notice = std::nullopt);
// Carries the request's notice on through a redirect.
Reply with_same_fresh_cookie(const Call& call, Reply reply);

}  // namespace breakroom::web
