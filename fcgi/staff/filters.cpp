
#include "lib/forum/filters/filters.h"
#include "fcgi/handlers.h"
#include "fcgi/staff/staff_page.h"
#include "fcgi/step.h"
#include "fcgi/view/header.h"
#include "lib/app/posting/posting.h"
#include "lib/prose/markup/markup.h"
#include "lib/prose/text/text.h"

namespace breakroom::web {
namespace {

void fill_filter(const Call& call, const View& view, const filters::Filter& filter) {
  name_board(call, view, filter.board.value_or(""));
  view.set("ID", filter.id)
      .set("PATTERN", filter.rule.pattern)
      .set("MEANING", filters::meaning_of(filter))
      .show("EVERYWHERE", !filter.board)
      .show(filter.rule.kind == filters::Kind::kLink ? "LINK" : "WORD")
      .show(filter.rule.verdict == filters::Verdict::kRefuse ? "REFUSES" : "HOLDS");
}

// How the typed pattern is understood, and whether it and the saved filters match the typed text.
void fill_trial(const Call& call, const Page& page, const std::vector<filters::Filter>& saved) {
  const Form& form = call.form;
  const bool has_pattern = !text::is_blank(form.text("pattern"));
  const std::string source =
      markup::to_source(checked_text(form.text("text"), Field::kText, actions::kMaxText,
                                     has_pattern ? Need::kOptional : Need::kRequired));
  const View trial = page.add("TRIAL");
  if (has_pattern) {
    const filters::Filter typed = filters::understand(filters::typed_rule(form));
    const View view = trial.add("TYPED");
    fill_filter(call, view, typed);
    if (!source.empty())
      view.show(filters::matching({typed}, source).empty() ? "MISSES" : "MATCHES");
  }
  if (source.empty()) return;
  const std::vector<filters::Filter> matching = filters::matching(saved, source);
  for (const filters::Filter& filter : matching) fill_filter(call, trial.add("SAVED"), filter);
  trial.show(matching.empty() ? "NONE_SAVED" : "SOME_SAVED");
}

}  // namespace

Reply show_filters(Call& call, const Staff& admin) {
  StaffPage page(call, admin, "staff/filters.html", "title.filters");
  fill_board_choice(call, page);
  const std::vector<filters::Filter> saved = call.look_up(filters::list);
  const auto listed = cut_page(saved, wanted_page(call));
  for (const filters::Filter& filter : listed.rows) fill_filter(call, page.add("FILTERS"), filter);
  fill_paging(page, "/admin/filters", listed.paging);
  if (call.is_step) fill_trial(call, page, saved);
  return page.reply();
}

Reply change_filters(Call& call, const Staff& admin) {
  const Form& form = call.form;
  if (form.text("act") == "try") return show_step(call, "/admin/filters", form.fields());
  return perform_act(call, admin);
}

}  // namespace breakroom::web
