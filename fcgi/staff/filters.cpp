#include "lib/actions/filters.h"

#include "fcgi/handlers.h"
#include "fcgi/staff/receipt.h"
#include "fcgi/staff/staff_page.h"
#include "fcgi/step.h"
#include "lib/actions/posting.h"
#include "lib/markup/markup.h"
#include "lib/text/text.h"

namespace breakroom::web {
namespace {

filters::Rule typed_rule(const Form& form) {
  return {form.choice_or("kind", filters::Kind::kWord), form.text("pattern"),
          form.choice_or("verdict", filters::Verdict::kHold)};
}

void fill_filter(const View& view, const filters::Filter& filter) {
  view.set("ID", filter.id)
      .set("PATTERN", filter.rule.pattern)
      .set("MEANING", filters::meaning_of(filter))
      .set_if_any("ON_BOARD", filter.board.value_or(""))
      .show("EVERYWHERE", !filter.board)
      .show("IGNORES_SIGNS", filter.ignores_signs)
      .show(filter.rule.kind == filters::Kind::kLink ? "LINK" : "WORD")
      .show(filter.rule.verdict == filters::Verdict::kRefuse ? "REFUSES" : "HOLDS");
}

// How the typed pattern is understood, and whether it and the saved filters match the typed text.
void fill_trial(const Form& form, const Page& page, const std::vector<filters::Filter>& saved) {
  const bool has_pattern = !text::is_blank(form.text("pattern"));
  const std::string source =
      markup::to_source(checked_text(form.text("text"), Field::kText, actions::kMaxText,
                                     has_pattern ? Need::kOptional : Need::kRequired));
  const View trial = page.add("TRIAL");
  if (has_pattern) {
    const filters::Filter typed = filters::understand(typed_rule(form));
    const View view = trial.add("TYPED");
    fill_filter(view, typed);
    if (!source.empty())
      view.show(filters::matching({typed}, source).empty() ? "MISSES" : "MATCHES");
  }
  if (source.empty()) return;
  const std::vector<filters::Filter> matching = filters::matching(saved, source);
  for (const filters::Filter& filter : matching) fill_filter(trial.add("SAVED"), filter);
  trial.show(matching.empty() ? "NONE_SAVED" : "SOME_SAVED");
}

Receipt add_filter(const Visit& visit, const Staff& admin) {
  const filters::Rule rule = typed_rule(visit.form);
  const FilterId id = actions::add_filter(visit.context(), admin, chosen_board(visit.form), rule);
  return {visit.say("receipt.filter_added", {{"pattern", filters::understand(rule).rule.pattern}}),
          Undo{"/admin/filters", {{"act", "remove"}, {"id", id.str()}}}};
}

Receipt remove_filter(const Visit& visit, const Staff& admin) {
  const auto removed = actions::remove_filter(visit.context(), admin, visit.form.id<FilterId>());
  if (!removed) return {visit.say("receipt.filter_gone")};
  const filters::Rule& rule = removed->rule;
  return {visit.say("receipt.filter_removed", {{"pattern", rule.pattern}}),
          Undo{"/admin/filters",
               {{"act", "add"},
                {"pattern", rule.pattern},
                {"kind", name_of(rule.kind)},
                {"verdict", name_of(rule.verdict)},
                {"board", removed->board.value_or("")}}}};
}

}  // namespace

Reply show_filters(Visit& visit, const Staff& admin) {
  StaffPage page(visit, admin, "filters.html", "title.filters");
  db::Tx tx(visit.worker.db, db::Tx::Mode::kAutocommit);
  fill_board_choice(visit, page, tx);
  const std::vector<filters::Filter> saved = filters::list(tx);
  for (const filters::Filter& filter : saved) fill_filter(page.add("FILTERS"), filter);
  if (visit.is_step) fill_trial(visit.form, page, saved);
  return page.reply();
}

Reply change_filters(Visit& visit, const Staff& admin) {
  const Form& form = visit.form;
  if (form.text("act") == "try") return show_step(visit, "/admin/filters", form.fields());
  return redirect_with_receipt(
      visit, admin, "/admin/filters",
      form.text("act") == "remove" ? remove_filter(visit, admin) : add_filter(visit, admin));
}

}  // namespace breakroom::web
