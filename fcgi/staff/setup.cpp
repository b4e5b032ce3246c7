// Leads the first admin from an empty site to a link to share. Each step's form goes to the handler
// that the same form has on its own page.
#include "lib/app/reading/setup.h"

#include "fcgi/handlers.h"
#include "fcgi/staff/staff_page.h"
#include "fcgi/view/posts.h"

namespace breakroom::web {
namespace {

constexpr std::size_t kLongestSuggestedName = 20;

// From acme-corp.example, acmecorp.
std::string suggested_name(const std::string& domain) {
  std::string name = domain.substr(0, domain.find('.'));
  std::erase(name, '-');
  return name.substr(0, kLongestSuggestedName);
}

void fill_new_board(const View& form, const companies::Company& company, bool is_returned) {
  boards::Settings settings{.title = company.name, .access = boards::Access::kDomains};
  for (const companies::ListedDomain& domain : company.domains) {
    settings.domains.push_back(domain.name);
    form.add("READERS").set("DOMAIN", domain.name);
  }
  for (const auto& [name, value] : acts::fields_of(settings)) {
    if (name != "title") form.add("FIELDS").set("NAME", name).set("VALUE", value);
  }
  if (!is_returned)
    form.fill("title", company.name).fill("name", suggested_name(settings.domains.at(0)));
}

}  // namespace

Reply show_admin_start(Call& call, const Staff& staff) {
  if (!staff.is_admin) return redirect("/mod");
  return redirect(call.look_up(reading::awaits_setup, staff.account.value()) ? "/admin/setup"
                                                                             : "/mod/boards");
}

Reply show_setup(Call& call, const Staff& admin) {
  StaffPage page(call, admin, "staff/setup.html", "title.setup");
  const reading::Setup setup = call.query(reading::read_setup);
  const auto& board = setup.board;
  const bool has_company_board = board && !board->settings.domains.empty();
  const auto is_returned = [&](const std::string& form) {
    return call.request.path() == "/admin/setup/" + form;
  };
  int done = 0;
  const auto add_step = [&](const char* section, const std::string& form, bool is_done) {
    const View step = page.add(section);
    done += is_done;
    step.show(is_done ? "DONE" : "TO_DO").show(board ? "HAS_BOARD" : "NO_BOARD");
    if (is_returned(form)) page.put_refusal_at(step, "REFUSED");
    return step;
  };
  page.set("BACK", "/admin/setup");
  if (board) {
    fill_board(page, *board);
    page.show(access::may_read(find_viewer(call).reader, *board) ? "MAY_READ" : "MAY_NOT_READ");
  }
  if (setup.company) page.set_if_any("COMPANY", setup.company->name);
  if (has_company_board) page.set("OWN_DOMAIN", board->settings.domains[0]);

  const View domain = add_step("DOMAIN_STEP", "companies", setup.company.has_value());
  if (has_company_board && !is_returned("companies"))
    domain.fill("domain", board->settings.domains[0]);

  const View new_board = add_step("BOARD_STEP", "board", has_company_board);
  if (setup.company && !has_company_board)
    fill_new_board(new_board.add("NEW_BOARD"), *setup.company, is_returned("board"));
  new_board.show("NO_COMPANY", !setup.company);

  add_step("SEAT_STEP", "seats", board && !board->audience.is_unattended())
      .show("VACANT", setup.has_vacant_seat);

  const View contact = add_step("CONTACT_STEP", "contact", setup.has_contact);
  fill_seen(call, contact, setup.seen_contact, is_returned("contact"));
  if (!is_returned("contact")) contact.fill("contact", setup.contact);

  add_step("THREAD_STEP", "thread", setup.has_thread);

  const View sharing = add_step("SHARE_STEP", "invites", setup.is_shared);
  sharing.show(has_company_board && !setup.company ? "NO_COMPANY" : "MAY_SHARE");
  if (!is_returned("invites")) sharing.fill("count", "20");

  page.set("PROGRESS", call.say("setup.progress", {{"done", done}}));
  return page.reply();
}

}  // namespace breakroom::web
