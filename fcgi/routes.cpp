// The route table.
#include "fcgi/routes.h"

#include <array>
#include <ostream>

#include "lib/prose/fields.h"

namespace breakroom::web {
namespace {

using enum Who;
using enum Work;
using enum Repeat;

// Any word can be a board's name, so no other path may have the shape of a board's.
// clang-format off
constexpr Route kRoutes[] = {
    {"GET",  "/{board}/",                   kReader,  kCached, show_board},
    {"GET",  "/{board}/{thread}",           kReader,  kCached, show_thread},
    {"GET",  "/{board}/{thread}/last",      kReader,  kCached, show_thread_end},
    {"GET",  "/{board}/{thread}/top",       kReader,  kCached, show_selection},
    {"GET",  "/{board}/{thread}/by/{poster}", kReader, kCached, show_selection},
    {"GET",  "/_since/{board}/{thread}/{stamp}", kReader, kCached, show_thread_changes},
    {"GET",  "/{board}/catalog",            kReader,  kCached, show_catalog},
    {"GET",  "/{board}/catalog/newest",     kReader,  kCached, show_catalog},
    {"GET",  "/{board}/catalog/replies",    kReader,  kCached, show_catalog},
    {"GET",  "/{board}/catalog/filter",     kReader,  kSearch, show_filtered_catalog},
    {"GET",  "/{board}/feed.atom",          kReader,  kCached, show_board_feed},
    {"GET",  "/{board}/{thread}/feed.atom", kReader,  kCached, show_thread_feed},
    {"GET",  "/{board}/log",                kReader,  kQuick,  show_board_log},
    {"GET",  "/{board}/{thread}/reply",     kPoster,  kQuick,  show_reply_form},
    {"GET",  "/{board}/look",               kPoster,  kQuick,  show_look},
    {"GET",  "/{board}/{thread}/look",      kPoster,  kQuick,  show_look},
    {"GET",  "/{board}/archive",            kReader,  kCached, show_archive},
    {"GET",  "/_media/{board}/{name}",      kReader,  kFree,   show_media},
    {"POST", "/{board}/",                   kPoster,  kUpload, submit_post, show_post_form, kRunsAgain},
    {"POST", "/{board}/{thread}",           kPoster,  kUpload, submit_post, show_post_form, kRunsAgain},
    {"POST", "/{board}/{thread}/vote",      kPoster,  kQuick,  vote, show_answer_form, kSameReplyToAnyChoice},
    {"POST", "/{board}/{thread}/agree",     kPoster,  kQuick,  agree},

    {"GET",  "/",             kAnyone,  kCached, show_front_page},
    {"GET",  "/all",          kVisitor, kCached, show_all_boards},
    {"GET",  "/all/top",      kVisitor, kCached, show_top_threads},
    {"GET",  "/search",       kVisitor, kSearch, show_matches, show_search_form},
    {"GET",  "/boards",       kMember,  kQuick,  show_own_boards},
    {"GET",  "/report",       kMember,  kQuick,  show_report_form},
    {"POST", "/report",       kMember,  kQuick,  report, show_report_form},
    {"GET",  "/takedown",     kAnyone,  kQuick,  show_takedown_form},
    {"POST", "/takedown",     kAnyone,  kQuick,  request_takedown, show_takedown_form},
    {"POST", "/view",         kAnyone,  kFree,   set_view, {}, kRunsAgain},
    {"GET",  "/_question",    kMember,  kQuick,  show_question},
    {"GET",  "/_answer",      kMember,  kQuick,  show_answer},
    {"GET",  "/_done",        kAnyone,  kQuick,  show_done},
    {"GET",  "/_shown",       kAnyone,  kQuick,  show_secrets},
    {"GET",  "/about",        kAnyone,  kCached, show_site_text},
    {"GET",  "/faq",          kAnyone,  kCached, show_site_text},
    {"GET",  "/rules",        kAnyone,  kCached, show_site_text},
    {"GET",  "/terms",        kAnyone,  kCached, show_site_text},
    {"GET",  "/privacy",      kAnyone,  kCached, show_site_text},
    {"GET",  "/contacts",     kAnyone,  kCached, show_site_text},
    {"GET",  "/transparency", kAnyone,  kQuick,  show_transparency},
    {"GET",  "/robots.txt",   kAnyone,  kCached, show_robots},
    {"GET",  "/_logo",        kAnyone,  kCached, show_logo},
    {"GET",  "/_manifest",    kAnyone,  kCached, show_manifest},
    {"GET",  "/_colours.css", kAnyone,  kCached, show_colours},
    {"GET",  "/healthz",      kAnyone,  kFree,   show_health},
    {"GET",  "/readyz",       kAnyone,  kFree,   show_readiness},
    {"GET",  "/metrics",      kMonitor, kFree,   show_metrics},

    {"GET",  "/signup",         kAnyone, kQuick, show_signup_form},
    {"POST", "/signup",         kAnyone, kQuick, send_signup_code, show_signup_form},
    {"GET",  "/signup/confirm", kAnyone, kQuick, show_confirm_form},
    {"POST", "/signup/confirm", kAnyone, kSlow,  confirm_signup, show_confirm_form},
    {"POST", "/signup/domain",  kAnyone, kQuick, request_domain, show_signup_form},
    {"GET",  "/invite",         kAnyone, kQuick, show_invite_form},
    {"POST", "/invite",         kAnyone, kSlow,  join_by_invite, show_invite_form},
    {"GET",  "/login",          kAnyone, kQuick, show_login_form},
    {"POST", "/login",          kAnyone, kSlow,  log_in, show_login_form},
    {"POST", "/login/export",   kAnyone, kSlow,  export_banned_account, show_banned_data_form},
    {"POST", "/login/delete",   kAnyone, kSlow,  delete_banned_account, show_banned_data_form},
    {"POST", "/logout",         kAnyone, kFree,  log_out, {}, kRunsAgain},
    {"GET",  "/recover",        kAnyone, kQuick, show_recovery_form},
    {"POST", "/recover",        kAnyone, kSlow,  recover, show_recovery_form},
    {"POST", "/appeal",         kAnyone, kQuick, appeal, show_appeal_form},

    {"GET",  "/account",               kMember, kQuick, show_account},
    {"GET",  "/account/style.css",     kAnyone, kQuick, show_reader_style},
    {"POST", "/account/password",      kMember, kSlow,  change_password, show_account},
    {"POST", "/account/recovery",      kMember, kSlow,  renew_recovery_code, show_account},
    {"POST", "/account/logout",        kMember, kFree,  log_out_everywhere},
    {"POST", "/account/invites",       kMember, kQuick, make_own_invite, show_account},
    {"POST", "/account/company",       kMember, kSlow,  enter_company_invite, show_account},
    {"POST", "/account/prove",         kMember, kQuick, send_signup_code, show_account},
    {"GET",  "/account/prove/confirm", kMember, kQuick, show_confirm_form},
    {"POST", "/account/prove/confirm", kMember, kSlow,  confirm_proof, show_confirm_form},
    {"POST", "/account/seat",          kMember, kQuick, take_seat, show_account},
    {"GET",  "/account/totp",          kMember, kQuick, show_totp_form},
    {"POST", "/account/totp",          kMember, kSlow,  switch_totp, show_totp_form},
    {"GET",  "/account/export",        kMember, kSlow,  export_account},
    {"POST", "/account/delete",        kMember, kSlow,  delete_account, show_account},
    {"GET",  "/account/post",          kMember, kQuick, show_own_post_step},
    {"POST", "/account/post",          kMember, kQuick, edit_own_post, show_own_post},
    {"GET",  "/account/upload/{name}", kMember, kSlow,  show_stashed_file},
    {"GET",  "/account/posts",         kMember, kQuick, show_own_posts},
    {"POST", "/account/posts",         kMember, kQuick, change_own_posts, show_own_posts},
    {"GET",  "/account/replies",       kMember, kQuick, show_replies},
    {"GET",  "/account/new",           kMember, kQuick, show_news},
    {"POST", "/account/new",           kMember, kQuick, mark_news_read, show_news, kRunsAgain},
    {"GET",  "/account/open",          kMember, kQuick, open_from_news},
    {"GET",  "/account/seen",          kAnyone, kQuick, keep_seen},
    {"GET",  "/account/watched",       kMember, kQuick, show_watched},
    {"POST", "/account/watch",         kMember, kQuick, watch_thread, {}, kRunsAgain},
    {"GET",  "/account/file/{name}",   kMember, kQuick, show_own_file},
    {"GET",  "/account/session",       kAnyone, kQuick, show_session},
    {"GET",  "/_since/session",        kAnyone, kFree,  show_sign_in},

    {"GET",  "/mod",         kStaff, kQuick, show_queue},
    {"POST", "/mod/held",    kStaff, kQuick, perform_act, show_queue},
    {"POST", "/mod/undo",    kStaff, kQuick, undo_act},
    {"GET",  "/mod/thread",  kStaff, kQuick, show_staff_thread},
    {"GET",  "/mod/move",    kStaff, kQuick, show_move_form},
    {"POST", "/mod/move",    kStaff, kSlow,  perform_act, show_move_form},
    {"GET",  "/mod/post",    kStaff, kQuick, show_staff_post},
    {"POST", "/mod/post",    kStaff, kQuick, act_on_posts, show_staff_post},
    {"GET",  "/mod/black_out", kStaff, kSlow, preview_black_out},
    {"GET",  "/mod/file/{name}", kStaff, kQuick, show_staff_file},
    {"GET",  "/mod/deleted", kStaff, kQuick, show_deleted},
    {"GET",  "/mod/blocks",  kStaff, kQuick, show_blocks},
    {"POST", "/mod/blocks",  kStaff, kQuick, perform_act, show_blocks},
    {"GET",  "/mod/bans",    kStaff, kQuick, show_bans},
    {"POST", "/mod/bans",    kStaff, kQuick, perform_act, show_bans},
    {"GET",  "/mod/boards",  kStaff, kQuick, show_staff_boards},
    {"POST", "/mod/boards",  kStaff, kQuick, perform_act, show_staff_boards},
    {"GET",  "/mod/write",   kStaff, kQuick, show_staff_post_form},
    {"GET",  "/mod/feed",    kStaff, kQuick, show_work_feed_form},
    {"POST", "/mod/feed",    kStaff, kQuick, change_work_feed},
    {"GET",  "/mod/feed/{name}", kAnyone, kQuick, show_work_feed},

    {"GET",  "/admin",           kStaff, kQuick, show_admin_start},
    {"GET",  "/admin/setup",     kAdmin, kQuick, show_setup},
    {"POST", "/admin/setup/companies", kAdmin, kQuick, perform_act, show_setup},
    {"POST", "/admin/setup/board",     kAdmin, kQuick, perform_act, show_setup},
    {"POST", "/admin/setup/contact",   kAdmin, kQuick, perform_act, show_setup},
    {"POST", "/admin/setup/invites",   kAdmin, kQuick, change_invites, show_setup},
    {"GET",  "/admin/board",     kAdmin, kQuick, show_board_form},
    {"POST", "/admin/board",     kAdmin, kQuick, perform_act, show_board_form},
    {"GET",  "/admin/name",      kAdmin, kQuick, show_board_name_form},
    {"POST", "/admin/name",      kAdmin, kQuick, perform_act, show_board_name_form},
    {"POST", "/admin/site",      kAdmin, kQuick, perform_act},
    {"GET",  "/admin/companies", kAdmin, kQuick, show_companies},
    {"POST", "/admin/companies", kAdmin, kQuick, perform_act, show_companies},
    {"GET",  "/admin/import",    kAdmin, kSlow,  preview_import},
    {"POST", "/admin/import",    kAdmin, kList,  import_domains, show_companies},
    {"GET",  "/admin/invites",   kAdmin, kQuick, show_invites},
    {"POST", "/admin/invites",   kAdmin, kQuick, change_invites, show_invites},
    {"GET",  "/admin/notice",    kAdmin, kQuick, show_notice_form},
    {"POST", "/admin/notice",    kAdmin, kQuick, perform_act, show_notice_form},
    {"GET",  "/admin/counts",    kAdmin, kSlow,  show_counts},
    {"GET",  "/admin/filters",   kAdmin, kQuick, show_filters},
    {"POST", "/admin/filters",   kAdmin, kQuick, change_filters, show_filters},
    {"GET",  "/admin/seats",     kAdmin, kQuick, show_seats},
    {"POST", "/admin/seats",     kAdmin, kQuick, change_seats, show_seats},
    {"GET",  "/admin/history",   kAdmin, kQuick, show_whole_log},

    {"GET",    "/api/v1/boards",                                kVisitor, kQuick,  api::list_boards},
    {"GET",    "/api/v1/boards/{board}",                        kReader,  kCached, api::show_board},
    {"GET",    "/api/v1/boards/{board}/catalog",                kReader,  kCached, api::show_catalog},
    {"GET",    "/api/v1/boards/{board}/catalog/filter",         kReader,  kSearch, api::show_filtered_catalog},
    {"GET",    "/api/v1/boards/{board}/threads/{thread}",       kReader,  kCached, api::show_thread},
    {"GET",    "/api/v1/boards/{board}/threads/{thread}/last",  kReader,  kCached, api::show_thread_end},
    {"GET",    "/api/v1/boards/{board}/threads/{thread}/top",   kReader,  kCached, api::show_selection},
    {"GET",    "/api/v1/boards/{board}/threads/{thread}/by/{poster}", kReader, kCached, api::show_selection},
    {"GET",    "/api/v1/boards/{board}/archive",                kReader,  kCached, api::show_archive},
    {"GET",    "/api/v1/boards/{board}/archive/{thread}",       kReader,  kCached, api::show_archived_thread},
    {"POST",   "/api/v1/boards/{board}/threads",                kPoster,  kUpload, api::submit_post, {}, kRunsAgain},
    {"POST",   "/api/v1/boards/{board}/threads/{thread}/posts", kPoster,  kUpload, api::submit_post, {}, kRunsAgain},
    {"POST",   "/api/v1/boards/{board}/threads/{thread}/votes", kPoster,  kQuick,  api::vote, {}, kSameReplyToAnyChoice},
    {"GET",    "/api/v1/boards/{board}/threads/{thread}/votes", kReader,  kQuick,  api::show_vote},
    {"POST",   "/api/v1/boards/{board}/threads/{thread}/agreements", kPoster, kQuick, api::agree},
    {"GET",    "/api/v1/boards/{board}/threads/{thread}/agreements", kReader, kQuick, api::show_agreements},
    {"POST",   "/api/v1/boards/{board}/preview",                kPoster,  kQuick,  api::preview, {}, kRunsAgain},
    {"POST",   "/api/v1/boards/{board}/look",                   kPoster,  kUpload, api::look, {}, kRunsAgain},
    {"POST",   "/api/v1/posts/edit",                            kMember,  kQuick,  api::edit_post},
    {"POST",   "/api/v1/posts/delete",                          kMember,  kQuick,  api::delete_post},
    {"POST",   "/api/v1/posts/pin",                             kMember,  kQuick,  api::pin_reply},
    {"POST",   "/api/v1/posts/unpin",                           kMember,  kQuick,  api::pin_reply},
    {"GET",    "/api/v1/posts/pending",                         kMember,  kQuick,  api::list_pending_posts},
    {"GET",    "/api/v1/top",                                   kVisitor, kCached, api::show_top_threads},
    {"GET",    "/api/v1/search",                                kVisitor, kSearch, api::show_matches},
    {"GET",    "/api/v1/news",                                  kMember,  kQuick,  api::show_news},
    {"POST",   "/api/v1/reports",                               kMember,  kQuick,  api::report},
    {"POST",   "/api/v1/accounts",                              kAnyone,  kSlow,   api::join_by_invite},
    {"POST",   "/api/v1/invites",                               kMember,  kQuick,  api::make_invite},
    {"POST",   "/api/v1/account/company",                       kMember,  kSlow,   api::enter_company_invite},
    {"POST",   "/api/v1/session",                               kAnyone,  kSlow,   api::log_in},
    {"DELETE", "/api/v1/session",                               kMember,  kFree,   api::log_out},
    {"GET",    "/api/v1/openapi.json",                          kAnyone,  kCached, api::describe},

    {"GET", "/{board}", kReader, kQuick, add_slash},
};
// clang-format on

template <class... Parts>
constexpr bool gets_its_parts(Reply (* /*handler*/)(Call&, const Parts&...),
                              [[maybe_unused]] Who who) {
  return (admits_with<Parts>(who) && ...);
}

constexpr bool is_guarded_for_its_handlers(const Route& route) {
  const auto fits = [&](auto handler) { return gets_its_parts(handler, route.who); };
  return std::visit(fits, route.handler) && (!route.again || std::visit(fits, *route.again));
}

static_assert(std::all_of(std::begin(kRoutes), std::end(kRoutes), is_guarded_for_its_handlers));

template <class... Parts>
Reply run_with(Reply (*handler)(Call&, const Parts&...), Call& call,
               [[maybe_unused]] const Admission& admission) {
  return handler(call, std::get<std::optional<Parts>>(admission).value()...);
}

bool take_part(std::string_view kind, std::string_view part, PathArgs& args) {
  if (kind == "{thread}") {
    if (const auto number = parse_id(part)) args.thread = ThreadNumber(*number);
    return args.thread.has_value();
  }
  if (kind == "{board}") return BoardName::match(args.board = part).has_value();
  args.name = part;
  return !part.empty() && !part.starts_with('.') &&
         part.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-.") == std::string_view::npos;
}

bool matches(std::string_view pattern, std::string_view path, PathArgs& args) {
  for (auto open = pattern.find('{'); open != std::string_view::npos; open = pattern.find('{')) {
    if (!path.starts_with(pattern.substr(0, open))) return false;
    const std::string_view kind = pattern.substr(open, pattern.find('}') + 1 - open);
    const std::string_view part = path.substr(open, path.find('/', open) - open);
    if (!take_part(kind, part, args)) return false;
    pattern.remove_prefix(open + kind.size());
    path.remove_prefix(open + part.size());
  }
  return pattern == path;
}

}  // namespace

Reply run_handler(const Handler& handler, Call& call, const Admission& admission) {
  return std::visit([&](auto typed) { return run_with(typed, call, admission); }, handler);
}

const Route* find_route(std::string_view method, std::string_view path, PathArgs& args) {
  for (const Route& route : kRoutes) {
    PathArgs found;
    if ((method.empty() || route.method == method) && matches(route.path, path, found)) {
      args = std::move(found);
      return &route;
    }
  }
  return nullptr;
}

std::string path_of(const Route& route, const PathArgs& args) {
  std::string path(route.path);
  for (auto open = path.find('{'); open != std::string::npos; open = path.find('{')) {
    const std::string kind = path.substr(open, path.find('}') + 1 - open);
    path.replace(open, kind.size(),
                 kind == "{board}"    ? args.board
                 : kind == "{thread}" ? args.thread.value().str()
                                      : args.name);
  }
  return path;
}

void print_routes(std::ostream& out) {
  for (const Route& route : kRoutes) {
    out << route.method << ' ' << route.path << ' ' << name_of(route.who) << ' '
        << name_of(route.work) << '\n';
  }
}

}  // namespace breakroom::web
