#include "fcgi/view/refusals.h"

#include "fcgi/account/destination.h"
#include "fcgi/api/json.h"
#include "fcgi/routes.h"
#include "fcgi/view/page.h"

namespace breakroom::web {
namespace {

using Kind = Refusal::Kind;

int status_of(const Refusal& refusal) {
  switch (refusal.kind()) {
    case Kind::kMalformed:
      return refusal.code() == Code::kWrongMethod ? 405 : 400;
    case Kind::kInvalid:
      return 400;
    case Kind::kTooLarge:
      return 413;
    case Kind::kSignedOut:
      return 401;
    case Kind::kForbidden:
      return 403;
    case Kind::kNotFound:
      return 404;
    case Kind::kConflict:
      return 409;
    case Kind::kTooOften:
      return 429;
    case Kind::kNoSpace:
      return 507;
    case Kind::kUnavailable:
      return refusal.code() == Code::kFailure ? 500 : 503;
  }
  return 500;
}

bool has_page(const std::string& address) {
  PathArgs args;
  return find_route("GET", address.substr(0, address.find_first_of("?#")), args) != nullptr;
}

// The page that a form was on, if it is one that can be asked for.
std::string way_back(const Visit& visit) {
  if (visit.request.method() == "GET") return "";
  std::string address = local_path(visit.form.text("back"), referring_page(visit));
  if (address.empty() && visit.path.thread)
    address = thread_path(visit.path.board, *visit.path.thread);
  return has_page(address) ? address : "";
}

bool greets_visitor(const Visit& visit) {
  return visit.role == Role::kVisitor && visit.was_refused(Code::kNotFound) &&
         visit.request.method() == "GET" && !visit.request.is_api();
}

Reply plain_page(const Visit& visit, const Refusal& refusal) {
  if (greets_visitor(visit)) return welcome_visitor(visit);
  Page page(visit, "message.html",
            refusal.kind() == Kind::kNotFound ? visit.say("title.not_found")
                                              : visit.say("title.refused"));
  page.show("MAY_SIGN_IN", refusal.kind() == Kind::kSignedOut)
      .show("MAY_LACK_COMPANY", refusal.code() == Code::kNotFound && visit.role != Role::kVisitor);
  page.set_if_any("RETURN", way_back(visit));
  for (const char* name : {"title", "text", "poll_number", "poll", "domains", "pattern", "note",
                           "rules", "appeal", "networks", "reason", "answer", "number"}) {
    if (const std::string text = visit.form.text(name); !text.empty())
      page.add("KEPT").set("TEXT", text);
  }
  return page.reply();
}

Reply api_error(const Visit& visit, const Refusal& refusal) {
  const std::string message = visit.phrases().say(refusal);
  if (refusal.code() == Code::kThreadArchived && visit.path.thread)
    return api::archived_reply(message, visit.path.board, *visit.path.thread);
  if (!refusal.consent().empty()) return api::findings_reply(visit.phrases(), refusal);
  return api::error_reply(refusal.code(), message);
}

Reply page_of(Visit& visit, const Refusal& refusal, const std::function<Reply()>& again) {
  try {
    if (again) return again();
  } catch (const std::exception&) {  // The form's own page is gone too, or needs the database.
  }
  return plain_page(visit, refusal);
}

}  // namespace

std::string referring_page(const Visit& visit) {
  const std::string_view referrer = visit.request.param("HTTP_REFERER");
  const auto path_start = std::min(referrer.find('/', referrer.find("//") + 2), referrer.size());
  if (!is_own_origin(visit, referrer.substr(0, path_start))) return "";
  return local_path(referrer.substr(path_start), "");
}

std::string page_of_form(const Visit& visit) {
  const std::string address = referring_page(visit);
  return has_page(address) ? address : "/";
}

Reply refused(Visit& visit, const std::function<Reply()>& again) {
  const Refusal refusal = visit.refusal.value_or(not_found());
  const Request& request = visit.request;
  if (refusal.code() == Code::kSignedOut && request.method() == "GET" && !request.is_api()) {
    return redirect("/login?next=" + url_encoded(local_path(request.param("REQUEST_URI"), "/")));
  }
  if (greets_visitor(visit)) {
    if (auto way_in = follow_welcome_link(visit)) return std::move(*way_in);
  }
  Reply reply = request.is_api() ? api_error(visit, refusal) : page_of(visit, refusal, again);
  reply.status = status_of(refusal);
  if (reply.status == 401) reply.with("WWW-Authenticate", "Bearer");
  if (reply.status == 503) reply.with("Retry-After", "5");
  for (const auto& [name, value] : refusal.args()) {
    if (name == "wait") reply.with("Retry-After", std::to_string(std::get<std::int64_t>(value)));
  }
  return reply;
}

}  // namespace breakroom::web
