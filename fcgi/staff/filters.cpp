#include "lib/app/moderation/filters.h"

#include "fcgi/handlers.h"
#include "fcgi/staff/receipt.h"
#include "fcgi/staff/staff_page.h"
#include "fcgi/step.h"
#include "lib/app/posting/posting.h"
#include "lib/prose/markup/markup.h"
#include "lib/prose/text/text.h"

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

Receipt add_filter(const Call& call, const Staff& admin) {
  const filters::Rule rule = typed_rule(call.form);
  const FilterId id = actions::add_filter(call.context(), admin, chosen_board(call.form), rule);
  return {call.say("receipt.filter_added", {{"pattern", filters::understand(rule).rule.pattern}}),
          Undo{"/admin/filters", {{"act", "remove"}, {"id", id.str()}}}};
}

Receipt remove_filter(const Call& call, const Staff& admin) {
  const auto removed = actions::remove_filter(call.context(), admin, call.form.id<FilterId>());
  if (!removed) return {call.say("receipt.filter_gone")};
  const filters::Rule& rule = removed->rule;
  return {call.say("receipt.filter_removed", {{"pattern", rule.pattern}}),
          Undo{"/admin/filters",
               {{"act", "add"},
                {"pattern", rule.pattern},
                {"kind", name_of(rule.kind)},
                {"verdict", name_of(rule.verdict)},
                {"board", removed->board.value_or("")}}}};
}

}  // namespace

Reply show_filters(Call& call, const Staff& admin) {
  StaffPage page(call, admin, "filters.html", "title.filters");
  db::Tx tx(call.worker.db, db::Tx::Mode::kAutocommit);
  fill_board_choice(call, page, tx);
  const std::vector<filters::Filter> saved = filters::list(tx);
  for (const filters::Filter& filter : saved) fill_filter(page.add("FILTERS"), filter);
  if (call.is_step) fill_trial(call.form, page, saved);
  return page.reply();
}

Reply change_filters(Call& call, const Staff& admin) {
  const Form& form = call.form;
  if (form.text("act") == "try") return show_step(call, "/admin/filters", form.fields());
  return redirect_with_receipt(
      call, admin, "/admin/filters",
      form.text("act") == "remove" ? remove_filter(call, admin) : add_filter(call, admin));
}

}  // namespace breakroom::web
