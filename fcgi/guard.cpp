#include "fcgi/guard.h"

namespace breakroom::web {

void guard(Visit& visit, Who who) {
  switch (who) {
    case Who::kAnyone:
      return;
    case Who::kVisitor:
      if (visit.directory().closed && !visit.token())
        throw Refusal(Refusal::Kind::kSignedOut, "signed_out");
      return;
    case Who::kReader:
      visit.board();
      return;
    case Who::kPoster:
      visit.account();
      visit.board();
      return;
    case Who::kMember:
      visit.account();
      return;
    case Who::kStaff:
    case Who::kAdmin:
      if (!visit.staff().is_admin && who == Who::kAdmin)
        throw Refusal(Refusal::Kind::kForbidden, "admins_only");
      visit.directory();
      return;
    case Who::kMonitor:
      if (visit.request.param("MONITOR").empty()) throw not_found();
      return;
  }
}

// Every browser sends one of the two headers with a form, so a request with neither is a program's,
// which no other site can make in a member's name.
void require_same_site(const Visit& visit) {
  const Request& request = visit.request;
  if (!request.bearer_token().empty()) return;
  const std::string_view site = request.param("HTTP_SEC_FETCH_SITE");
  const std::string_view origin = request.param("HTTP_ORIGIN");
  const std::string host(request.param("HTTP_HOST"));
  const bool is_ours = site.empty()
                           ? origin.empty() || origin == visit.config.site.url ||
                                 origin == "https://" + host ||
                                 (origin == "http://" + host && request.param("HTTPS") != "on")
                           : site == "same-origin" || site == "none";
  if (!is_ours) throw Refusal(Refusal::Kind::kForbidden, "cross_site");
}

}  // namespace breakroom::web
