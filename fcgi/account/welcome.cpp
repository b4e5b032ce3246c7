#include "fcgi/account/welcome.h"

#include "fcgi/session.h"

namespace breakroom::web {

Reply show_welcome(const Visit& visit, const accounts::Welcome& welcome, Occasion occasion) {
  Page page(visit, "account/welcome.html",
            visit.say(occasion == Occasion::kJoined ? "title.welcome" : "title.recovery_code"));
  page.offer("LOGIN", welcome.login.reveal()).set("RECOVERY_CODE", welcome.recovery_code.reveal());
  page.show(occasion == Occasion::kRecovered ? "RECOVERED" : "SIGNED_IN");
  return page.reply();
}

Reply show_entrance(Visit& visit, const Page& page) {
  page.show("WATCHED", is_watched(visit));
  return page.reply();
}

}  // namespace breakroom::web
