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
std::string way_back(const Call& call) {
  if (call.request.method() == "GET") return "";
  std::string address = local_path(call.form.text("back"), referring_page(call));
  if (address.empty() && call.path.thread)
    address = thread_path(call.path.board, *call.path.thread);
  return has_page(address) ? address : "";
}

bool is_missing_page(const Call& call) {
  return call.was_refused(Code::kNotFound) && call.request.method() == "GET" &&
         !call.request.is_api();
}

Reply plain_page(const Call& call, const Refusal& refusal) {
  if (is_missing_page(call) && call.role == Role::kVisitor) return welcome_visitor(call);
  Page page(
      call, "message.html",
      refusal.kind() == Kind::kNotFound ? call.say("title.not_found") : call.say("title.refused"));
  page.show("MAY_SIGN_IN", refusal.kind() == Kind::kSignedOut)
      .show("MAY_LACK_COMPANY", is_missing_page(call));
  page.set_if_any("RETURN", way_back(call));
  for (const char* name : {"title", "text", "poll_number", "poll", "poll_groups", "domains",
                           "pattern", "note", "rules", "appeal", "networks", "reason", "answer"}) {
    if (const std::string text = call.form.text(name); !text.empty())
      page.add("KEPT").set("TEXT", text);
  }
  return page.reply();
}

Reply api_error(const Call& call, const Refusal& refusal) {
  const std::string message = call.phrases().say(refusal);
  if (refusal.code() == Code::kThreadArchived && call.path.thread)
    return api::archived_reply(message, call.path.board, *call.path.thread);
  if (!refusal.consent().empty()) return api::findings_reply(call.phrases(), refusal);
  return api::error_reply(refusal.code(), message);
}

Reply page_of(Call& call, const Refusal& refusal, const std::function<Reply()>& again) {
  try {
    if (again) return again();
  } catch (const std::exception&) {  // The form's own page is gone too, or needs the database.
  }
  return plain_page(call, refusal);
}

}  // namespace

std::string referring_page(const Call& call) {
  const std::string_view referrer = call.request.param("HTTP_REFERER");
  const auto path_start = std::min(referrer.find('/', referrer.find("//") + 2), referrer.size());
  if (!is_own_origin(call, referrer.substr(0, path_start))) return "";
  return local_path(referrer.substr(path_start), "");
}

std::string page_of_form(const Call& call) {
  const std::string address = referring_page(call);
  return has_page(address) ? address : "/";
}

Reply refused(Call& call, const std::function<Reply()>& again) {
  const Refusal refusal = call.refusal.value_or(not_found());
  const Request& request = call.request;
  if (refusal.code() == Code::kSignedOut && request.method() == "GET" && !request.is_api()) {
    return redirect("/login?next=" + url_encoded(local_path(request.param("REQUEST_URI"), "/")));
  }
  if (is_missing_page(call)) {
    if (auto way_in = follow_relative_link(call)) return std::move(*way_in);
  }
  Reply reply = request.is_api() ? api_error(call, refusal) : page_of(call, refusal, again);
  reply.status = status_of(refusal);
  if (reply.status == 401) reply.with("WWW-Authenticate", "Bearer");
  if (reply.status == 503) reply.with("Retry-After", "5");
  for (const auto& [name, value] : refusal.args()) {
    if (name == "wait") reply.with("Retry-After", std::to_string(std::get<std::int64_t>(value)));
  }
  return reply;
}

}  // namespace breakroom::web
