#include "fcgi/pages/done.h"

#include "fcgi/handlers.h"
#include "fcgi/step.h"
#include "fcgi/view/page.h"

namespace breakroom::web {

Reply redirect_to_done(Visit& visit, PhraseKey title, PhraseKey notice, const std::string& back) {
  return redirect_to_step(
      visit, "/_done",
      {{"title", std::string(title.str())}, {"notice", std::string(notice.str())}, {"back", back}});
}

Reply show_done(Visit& visit) {
  require_step(visit);
  const Page page(visit, "message.html", visit.phrases().look_up(visit.form.text("title")));
  page.set_if_any("NOTICE", visit.phrases().look_up(visit.form.text("notice")))
      .set_if_any("RETURN", visit.form.text("back"));
  return page.reply();
}

}  // namespace breakroom::web
