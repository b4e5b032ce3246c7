#include "fcgi/pages/done.h"

#include "fcgi/handlers.h"
#include "fcgi/step.h"
#include "fcgi/view/page.h"

namespace breakroom::web {

Reply redirect_to_done(Call& call, PhraseKey title, PhraseKey notice, const std::string& back) {
  return redirect_to_step(
      call, "/_done",
      {{"title", std::string(title.str())}, {"notice", std::string(notice.str())}, {"back", back}});
}

Reply show_done(Call& call) {
  require_step(call);
  const Page page(call, "message.html", call.phrases().look_up(call.form.text("title")));
  page.set_if_any("NOTICE", call.phrases().look_up(call.form.text("notice")))
      .set_if_any("RETURN", call.form.text("back"));
  return page.reply();
}

}  // namespace breakroom::web
