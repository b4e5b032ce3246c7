// A request's way: route, guard, form, handler, and the one error boundary.
#include "fcgi/serve.h"

#include <algorithm>
#include <istream>

#include "fcgi/cache.h"
#include "fcgi/forwarding.h"
#include "fcgi/once.h"
#include "fcgi/pages/look.h"
#include "fcgi/pools.h"
#include "fcgi/question.h"
#include "fcgi/session.h"
#include "fcgi/step.h"
#include "fcgi/view/header.h"
#include "fcgi/view/refusals.h"
#include "lib/base/log.h"
#include "lib/people/companies/domain_list.h"
#include "lib/store/db/watchdog.h"

namespace breakroom::web {
namespace {

constexpr std::int64_t kMaxFreeFormBytes = 16 << 10;
// An upload waits for the media helper, whose work has limits of its own.
constexpr std::chrono::milliseconds kMostChargeOfUpload{250};

void take_file(Call& call, const Route& route, const std::string& name, std::istream& bytes) {
  if (route.work == Work::kList) {
    call.attachment.resize(companies::kMaxDomainListBytes + 1);
    call.attachment.resize(
        bytes.read(call.attachment.data(), std::ssize(call.attachment)).gcount());
  } else if (route.work == Work::kUpload) {
    require_pool(call, Pool::kUploads);
    cap_charge(call, kMostChargeOfUpload);
    add_upload(call, name, bytes);
  }
}

Reply act_or_ask(Call& call, const Route& route, const Admission& admission) try {
  return run_handler(route.handler, call, admission);
} catch (const NeedsConsent& needed) {
  return ask(call, needed.question);
}

// Anyone can send a password with no token, so nginx limits those by their address.
void spend_on(Call& call, const Route& route) {
  const bool is_heavy =
      route.work == Work::kSlow || route.work == Work::kList || route.work == Work::kSearch;
  if (route.work == Work::kFree || route.work == Work::kCached ||
      (route.who == Who::kAnyone && is_heavy))
    return;
  spend(call, is_heavy ? Cost::kHeavy : Cost::kLight,
        route.work == Work::kUpload ? Pool::kUploads : Pool::kBulk);
}

// A form that its account cannot afford is read, so that its text comes back, or the reply to its
// first send.
Reply refuse_form(Call& call, const Route& route, const Refusal& refusal) {
  if (route.method == "GET" || !spend_on_refusal(call)) throw Refusal(refusal);
  require_same_site(call);
  call.form.read_body(
      call.request, [](const auto&...) {}, kMaxFieldsOfPost);
  return reply_once(call, route, [&]() -> Reply { throw Refusal(refusal); });
}

// Even a form that the guard turns away is read, without its files, so that its text comes back, or
// the reply to its first send.
Reply serve_form(Call& call, const Route& route, std::optional<Admission>& admitted) {
  require_same_site(call);
  if (route.work != Work::kUpload && route.work != Work::kList &&
      call.request.body_length() > kMaxFormBytes) {
    throw form_too_large();
  }
  if (route.work == Work::kFree && call.request.body_length() > kMaxFreeFormBytes)
    throw Refusal(Code::kBadRequest);
  Admission admission;
  std::exception_ptr turned_away;
  try {
    admission = guard(call, route.who);
  } catch (const std::exception&) {
    turned_away = std::current_exception();
  }
  try {
    const auto take = [&](const std::string& name, std::istream& bytes) {
      if (!turned_away) take_file(call, route, name, bytes);
    };
    const bool is_members_post = route.work == Work::kUpload && !turned_away;
    call.form.read_body(call.request, take, is_members_post ? kMaxFieldsOfPost : kMaxFields);
  } catch (const Refusal&) {
    if (!turned_away) throw;
    std::rethrow_exception(turned_away);
  }
  if (!turned_away) admitted = admission;
  return reply_once(call, route, [&] {
    if (turned_away) std::rethrow_exception(turned_away);
    if (!call.refused_files.empty() && !looks_first(call)) throw Refusal(call.refused_files);
    if (route.work == Work::kSlow) refuse_if_late(call);
    const auto& member = std::get<std::optional<Member>>(admission);
    const auto turns = member ? take_upload_turn(call, member->id()) : std::vector<Turn>();
    if (!turns.empty()) cap_charge(call, kMostChargeOfUpload);
    Reply reply = act_or_ask(call, route, admission);
    return call.request.is_page_load() ? with_fresh_cookie(call, std::move(reply)) : reply;
  });
}

// Tells the page's header what the guard found out.
void note_admission(Call& call, const Admission& admission) {
  const auto& [viewer, board, member, staff] = admission;
  if (viewer) call.directory = viewer->directory;
  if (staff) call.is_staff = true;
  if (member && !board) note_seats(call, member->id());
  if (!call.is_shared) call.role = checked_role(call);
}

Reply serve_get(Call& call, const Route& route, std::optional<Admission>& admitted) try {
  // A cached page depends on nothing outside the cache's key.
  if (route.work != Work::kCached) {
    call.form.read_query(call.request);
    load_step(call);
  }
  admitted = guard(call, route.who);
  note_admission(call, *admitted);
  if (route.work == Work::kSlow || route.work == Work::kSearch) refuse_if_late(call);
  return run_handler(route.handler, call, *admitted);
} catch (const Refusal& refusal) {
  if (refusal.code() == Code::kNotFound && !call.path.board.empty()) {
    if (auto onward = redirect_to_new_address(call, route)) return std::move(*onward);
  }
  throw;
}

// An address that was typed in capitals, or with a slash too many, leads to its page.
Reply without_route(const Call& call) {
  const std::string_view path = call.request.path();
  PathArgs args;
  if (const Route* other = find_route("", path, args);
      other != nullptr && other->path != "/{board}") {
    throw Refusal(Code::kWrongMethod);
  }
  std::string tidy(path);
  std::transform(tidy.begin(), tidy.end(), tidy.begin(),
                 [](unsigned char c) { return std::tolower(c); });
  if (tidy.ends_with('/') && find_route("GET", tidy, args) == nullptr) tidy.pop_back();
  if (call.request.method() != "GET" || find_route("GET", tidy, args) == nullptr) throw not_found();
  return redirect(tidy, 301);
}

// nginx asks this before it reads a large body. It needs no database: the route's guard still
// follows.
Reply admit_large_body(const Call& call) {
  call.worker.snapshot.catch_up();
  return {.status = snapshot_reader(call) ? 204 : 401};
}

Reply dispatch(Call& call) {
  if (!call.request.param("LARGE_BODY").empty()) return admit_large_body(call);
  const Route* route = find_route(call.request.method(), call.request.path(), call.path);
  std::optional<Admission> admission;
  call.is_shared = route != nullptr && route->work == Work::kCached;
  // These need the author key, and opening the token spares them the worker's check of it.
  if (route != nullptr && !call.is_shared && route->work != Work::kFree)
    presented_keyed_token(call);
  call.role = call.is_shared ? claimed_role(call.request) : checked_role(call);
  try {
    if (route == nullptr) return without_route(call);
    // A form is carried out even if its sender has gone on to another page.
    if (route->method == "GET" && !call.is_shared && call.request.has_client_left())
      return {.status = 499};
    try {
      spend_on(call, *route);
    } catch (const Refusal& refusal) {
      return refuse_form(call, *route, refusal);
    }
    if (route->work == Work::kSlow || route->work == Work::kList) require_pool(call, Pool::kSlow);
    if (route->work == Work::kSearch) require_pool(call, Pool::kSearch);
    if (route->method != "GET") return serve_form(call, *route, admission);
    return serve_get(call, *route, admission);
  } catch (const HandOver& work) {
    return hand_over(call, work.pool);
  } catch (const Refusal& refusal) {
    call.refusal = refusal;
  } catch (const db::Unavailable& error) {
    // Waiting for a database that is down or locked is not the sender's doing.
    if (dynamic_cast<const db::TimedOut*>(&error) == nullptr) cap_charge(call, {});
    const bool is_cached = route != nullptr && route->work == Work::kCached;
    if (is_cached) {
      if (auto unchanged = revalidate_offline(call, route->who)) return std::move(*unchanged);
    }
    // A page worker waits for no lock, since readers wait for it.
    if (dynamic_cast<const db::Busy*>(&error) != nullptr && may_hand_over(call))
      return hand_over(call, is_cached ? Pool::kBulk : Pool::kSlow);
    log_event("database unavailable", error.what());
    call.refusal.emplace(Code::kUnavailable);
  } catch (const std::exception& error) {
    log_event("request failed",
              std::string(route == nullptr ? "" : route->path) + " " + error.what());
    call.refusal.emplace(Code::kFailure);
  }
  call.worker.counters.count_refusal(call.refusal->kind());
  call.is_shared = false;
  call.role = checked_role(call);
  // The form of a post shows nothing but what was typed, so anyone may get it back.
  const bool shows_form =
      route != nullptr && route->again &&
      (call.was_refused(Code::kTooMuchWork)
           ? call.request.method() != "GET" && !call.form.fields().empty() &&
                 (route->work == Work::kUpload || route->who == Who::kAnyone)
           : admission || route->who == Who::kPoster || route->who == Who::kAnyone);
  if (!shows_form) return refused(call, nullptr);
  return refused(call,
                 [&] { return run_handler(*route->again, call, admission.value_or(Admission())); });
}

}  // namespace

void serve(Worker& worker, const Request& request) {
  const auto start = std::chrono::steady_clock::now();
  const bool serves_pages = request.pool() == Pool::kPages;
  worker.db.set_lock_timeout(std::chrono::milliseconds(serves_pages ? 150 : 5000));
  db::start_watchdog(serves_pages ? worker.heartbeat.c_str() : nullptr);
  // The refresher tells by the snapshot that a silent server is back, and so does `try_database`.
  worker.db.pause_while_silent(serves_pages && worker.db.is_silent() &&
                               !worker.snapshot.catch_up());
  const std::uint64_t transactions = worker.db.transactions();
  Call call(worker, request);
  Reply reply;
  try {
    reply = with_staff_cookie(call, dispatch(call));
    if (!worker.config.site.allow_search_engines && reply.caching != Reply::Caching::kByHeaders) {
      reply.with("X-Robots-Tag", "noindex, nofollow");
    }
    reply.gzip();
  } catch (const std::exception& error) {
    log_event("reply failed", error.what());
    reply = {.body = "Internal error\n", .type = kText, .status = 500};
  }
  // Before the reply, upon which the account's next request may come at once.
  call.spending.reset();
  reply.send(request);
  if (request.method() == "GET" && worker.db.transactions() != transactions)
    worker.counters.count_database_read();
  worker.counters.count_request(request.pool(), reply.status,
                                std::chrono::steady_clock::now() - start);
}

void try_database(Worker& worker) {
  if (!worker.db.is_silent()) return;
  try {
    const Turn only_one(worker, "database");
    worker.db.pause_while_silent(!only_one.try_take());
    worker.db.connect();
  } catch (const std::exception&) {  // The next request tries again.
  }
}

}  // namespace breakroom::web
