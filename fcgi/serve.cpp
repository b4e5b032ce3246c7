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
#include "fcgi/staff/receipt.h"
#include "fcgi/step.h"
#include "fcgi/view/header.h"
#include "fcgi/view/refusals.h"
#include "lib/companies/domain_list.h"
#include "lib/db/watchdog.h"
#include "lib/log/log.h"

namespace breakroom::web {
namespace {

void take_file(Visit& visit, const Route& route, const std::string& name, std::istream& bytes) {
  if (route.work == Work::kList) {
    visit.attachment.resize(companies::kMaxDomainListBytes + 1);
    visit.attachment.resize(
        bytes.read(visit.attachment.data(), std::ssize(visit.attachment)).gcount());
  } else if (route.work == Work::kUpload) {
    require_pool(visit, Pool::kUploads);
    add_upload(visit, name, bytes);
  }
}

Reply act_or_ask(Visit& visit, const Route& route, const Admission& admission) try {
  return call(route.handler, visit, admission);
} catch (const actions::NeedsConsent& question) {
  return ask_for_consent(visit, question);
}

// Even a form that the guard turns away is read, without its files, so that its text comes back, or
// the answer to its first send.
Reply answer_form(Visit& visit, const Route& route, std::optional<Admission>& admitted) {
  require_same_site(visit);
  if ((route.work == Work::kQuick || route.work == Work::kSlow) &&
      visit.request.body_length() > kMaxFormBytes) {
    throw form_too_large();
  }
  Admission admission;
  std::exception_ptr turned_away;
  try {
    forward_path(visit);
    admission = guard(visit, route.who);
  } catch (const std::exception&) {
    turned_away = std::current_exception();
  }
  try {
    visit.form.read_body(visit.request, [&](const std::string& name, std::istream& bytes) {
      if (!turned_away) take_file(visit, route, name, bytes);
    });
  } catch (const Refusal&) {
    if (!turned_away) throw;
    std::rethrow_exception(turned_away);
  }
  if (!turned_away) admitted = admission;
  return reply_once(visit, route, [&] {
    if (turned_away) std::rethrow_exception(turned_away);
    if (!visit.refused_files.empty() && !looks_first(visit)) throw Refusal(visit.refused_files);
    if (route.work == Work::kSlow) refuse_if_late(visit);
    forward_posts(visit, route);
    const auto& member = std::get<std::optional<Member>>(admission);
    const auto turns = member ? take_upload_turn(visit, member->id()) : std::vector<Turn>();
    Reply reply = act_or_ask(visit, route, admission);
    return visit.request.is_page_load() ? with_fresh_cookie(visit, std::move(reply)) : reply;
  });
}

// Tells the page's header what the guard found out.
void note_admission(Visit& visit, const Admission& admission) {
  const auto& [viewer, board, member, staff] = admission;
  if (viewer) visit.directory = viewer->directory;
  if (staff) visit.is_staff = true;
  if (member && !board) note_seats(visit, member->id());
  if (!visit.is_shared) visit.role = checked_role(visit);
}

Reply answer_get(Visit& visit, const Route& route, std::optional<Admission>& admitted) try {
  // A cached page depends on nothing outside the cache's key.
  if (route.work != Work::kCached) {
    visit.form.read_query(visit.request);
    load_step(visit);
    forward_path(visit);
  }
  admitted = guard(visit, route.who);
  note_admission(visit, *admitted);
  if (const auto& staff = std::get<std::optional<Staff>>(*admitted)) load_receipt(visit, *staff);
  if (route.work == Work::kSlow || route.work == Work::kSearch) refuse_if_late(visit);
  forward_posts(visit, route);
  return call(route.handler, visit, *admitted);
} catch (const Refusal& refusal) {
  if (refusal.code() == Code::kNotFound && !visit.path.board.empty()) {
    if (auto onward = redirect_to_new_address(visit, route)) return std::move(*onward);
  }
  throw;
}

// An address that was typed in capitals, or with a slash too many, leads to its page.
Reply without_route(const Visit& visit) {
  const std::string_view path = visit.request.path();
  PathArgs args;
  if (const Route* other = find_route("", path, args);
      other != nullptr && other->path != "/{board}") {
    throw Refusal(Code::kWrongMethod);
  }
  std::string tidy(path);
  std::transform(tidy.begin(), tidy.end(), tidy.begin(),
                 [](unsigned char c) { return std::tolower(c); });
  if (tidy.ends_with('/') && find_route("GET", tidy, args) == nullptr) tidy.pop_back();
  if (visit.request.method() != "GET" || find_route("GET", tidy, args) == nullptr)
    throw not_found();
  return redirect(tidy, 301);
}

// nginx asks this before it reads a large body. It needs no database: the route's guard still
// follows.
Reply admit_large_body(const Visit& visit) {
  visit.worker.snapshot.catch_up();
  return {.status = snapshot_reader(visit) ? 204 : 401};
}

Reply answer(Visit& visit) {
  if (!visit.request.param("LARGE_BODY").empty()) return admit_large_body(visit);
  const Route* route = find_route(visit.request.method(), visit.request.path(), visit.path);
  std::optional<Admission> admission;
  visit.is_shared = route != nullptr && route->work == Work::kCached;
  visit.role = visit.is_shared ? claimed_role(visit.request) : checked_role(visit);
  try {
    if (route == nullptr) return without_route(visit);
    if (route->work == Work::kSlow || route->work == Work::kList) require_pool(visit, Pool::kSlow);
    if (route->work == Work::kSearch) require_pool(visit, Pool::kSearch);
    if (route->method != "GET") return answer_form(visit, *route, admission);
    return answer_get(visit, *route, admission);
  } catch (const HandOver& work) {
    return hand_over(visit, work.pool);
  } catch (const Refusal& refusal) {
    visit.refusal = refusal;
  } catch (const db::Unavailable& error) {
    const bool is_cached = route != nullptr && route->work == Work::kCached;
    if (is_cached) {
      if (auto unchanged = revalidate_offline(visit, route->who)) return std::move(*unchanged);
    }
    // A page worker waits for no lock, since readers wait for it.
    if (dynamic_cast<const db::Busy*>(&error) != nullptr && visit.request.pool() == Pool::kPages)
      return hand_over(visit, is_cached ? Pool::kBulk : Pool::kSlow);
    log_event("database unavailable", error.what());
    visit.refusal.emplace(Code::kUnavailable);
  } catch (const std::exception& error) {
    log_event("request failed",
              std::string(route == nullptr ? "" : route->path) + " " + error.what());
    visit.refusal.emplace(Code::kFailure);
  }
  visit.worker.counters.count_refusal(visit.refusal->kind());
  visit.is_shared = false;
  visit.role = checked_role(visit);
  // The form of a post shows nothing but what was typed, so anyone may get it back.
  const bool shows_form = route != nullptr && route->again &&
                          (admission || route->who == Who::kPoster || route->who == Who::kAnyone);
  if (!shows_form) return refused(visit, nullptr);
  return refused(visit,
                 [&] { return call(*route->again, visit, admission.value_or(Admission())); });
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
  Visit visit(worker, request);
  Reply reply;
  try {
    reply = with_staff_cookie(visit, answer(visit));
    if (!worker.config.site.allow_search_engines && reply.caching != Reply::Caching::kByHeaders) {
      reply.with("X-Robots-Tag", "noindex, nofollow");
    }
    reply.gzip();
  } catch (const std::exception& error) {
    log_event("reply failed", error.what());
    reply = {.body = "Internal error\n", .type = kText, .status = 500};
  }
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
