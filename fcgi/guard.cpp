#include "fcgi/guard.h"

#include "fcgi/session.h"

namespace breakroom::web {
namespace {

using Mode = db::Tx::Mode;

std::optional<Member> find_member(const Visit& visit) {
  const auto token = presented_token(visit);
  if (!token) return std::nullopt;
  db::Tx tx(visit.worker.db, Mode::kAutocommit);
  auto account = accounts::find_by_token(visit.context(), tx, *token);
  return account ? std::optional(Member{std::move(*account)}) : std::nullopt;
}

Member require_member(const Visit& visit) {
  auto member = find_member(visit);
  if (!member) throw Refusal(Code::kSignedOut);
  return std::move(*member);
}

Board load_path_board(const Visit& visit, const std::optional<Reader>& reader) {
  db::Tx tx(visit.worker.db, Mode::kAutocommit);
  return access::readable_board(tx, reader, BoardName::parse(visit.path.board));
}

// A board or a seat can be newer than the snapshot.
Board find_path_board(const Visit& visit, const Viewer& viewer) {
  const Board* known = viewer.directory->find(visit.path.board);
  if (known != nullptr && access::may_read(viewer.reader, *known)) return *known;
  Board board = load_path_board(visit, viewer.reader);
  if (board.name != visit.path.board) throw not_found();  // See forwarding.h.
  return board;
}

Staff find_staff(const Visit& visit) {
  const Member member = require_member(visit);
  db::Tx tx(visit.worker.db, Mode::kAutocommit);
  return access::require_staff(visit.context(), tx, member);
}

Viewer load_viewer(const Visit& visit) {
  freshness::SnapshotReader& snapshot = visit.worker.snapshot;
  if (snapshot.catch_up()) return {snapshot_reader(visit), snapshot.directory()};
  const auto member = find_member(visit);
  db::Tx tx(visit.worker.db, Mode::kAutocommit);
  return {member ? std::optional(member->as_reader()) : std::nullopt,
          std::make_shared<const freshness::Directory>(freshness::Directory::load(tx))};
}

}  // namespace

Viewer find_viewer(const Visit& visit) {
  Viewer viewer = load_viewer(visit);
  if (!visit.site_notice) visit.site_notice = viewer.directory->notice;
  return viewer;
}

Admission guard(const Visit& visit, Who who) {
  Admission admission;
  auto& [viewer, board, member, staff] = admission;
  switch (who) {
    case Who::kAnyone:
      break;
    case Who::kVisitor:
      viewer = find_viewer(visit);
      if (viewer->directory->closed && !viewer->reader) throw Refusal(Code::kSignedOut);
      break;
    case Who::kReader:
      board = find_path_board(visit, viewer.emplace(find_viewer(visit)));
      break;
    case Who::kPoster:
      board = load_path_board(visit, member.emplace(require_member(visit)).as_reader());
      break;
    case Who::kMember:
      member = require_member(visit);
      break;
    case Who::kStaff:
      staff = find_staff(visit);
      break;
    case Who::kAdmin:
      access::require_admin(staff.emplace(find_staff(visit)));
      break;
    case Who::kMonitor:
      if (visit.request.param("MONITOR").empty()) throw not_found();
  }
  return admission;
}

void note_seats(Visit& visit, AccountId member) {
  db::Tx tx(visit.worker.db, Mode::kAutocommit);
  visit.is_staff = access::find_staff(tx, member).has_value();
}

bool is_own_origin(const Visit& visit, std::string_view origin) {
  const std::string host(visit.request.param("HTTP_HOST"));
  return origin == visit.config.site.url || origin == "https://" + host ||
         (origin == "http://" + host && visit.request.param("HTTPS") != "on");
}

// Every browser sends one of the two headers with a form, so a request with neither is a program's,
// which no other site can make in a member's name.
void require_same_site(const Visit& visit) {
  const Request& request = visit.request;
  if (!request.bearer_token().empty()) return;
  const std::string_view site = request.param("HTTP_SEC_FETCH_SITE");
  const std::string_view origin = request.param("HTTP_ORIGIN");
  const bool is_ours = site.empty() ? origin.empty() || is_own_origin(visit, origin)
                                    : site == "same-origin" || site == "none";
  if (!is_ours) throw Refusal(Code::kCrossSite);
}

}  // namespace breakroom::web
