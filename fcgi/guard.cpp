#include "fcgi/guard.h"

#include "fcgi/session.h"
#include "lib/moderation/access/place.h"

namespace breakroom::web {
namespace {

Member require_member(const Call& call) {
  auto member = presented_member(call);
  if (!member) throw Refusal(Code::kSignedOut);
  return std::move(*member);
}

// A board or a seat can be newer than the snapshot, and an address older.
Board find_path_board(const Call& call, const freshness::Directory* directory,
                      const std::optional<Reader>& reader) {
  const Board* known = directory != nullptr ? directory->find(call.path.board) : nullptr;
  if (known != nullptr && access::may_read(reader, *known)) return *known;
  return call.look_up(access::readable_place, reader, call.path.ref()).board;
}

Viewer load_viewer(const Call& call) {
  freshness::SnapshotReader& snapshot = call.worker.snapshot;
  if (snapshot.catch_up()) return {snapshot_reader(call), snapshot.directory()};
  const auto member = presented_member(call);
  return {member ? std::optional(member->as_reader()) : std::nullopt,
          std::make_shared<const freshness::Directory>(call.look_up(freshness::Directory::load))};
}

}  // namespace

Viewer find_viewer(const Call& call) {
  Viewer viewer = load_viewer(call);
  if (!call.site_notice) call.site_notice = viewer.directory->notice;
  return viewer;
}

Admission guard(const Call& call, Who who) {
  Admission admission;
  auto& [viewer, board, member, staff] = admission;
  switch (who) {
    case Who::kAnyone:
      break;
    case Who::kVisitor:
      viewer = find_viewer(call);
      if (viewer->directory->closed && !viewer->reader) throw Refusal(Code::kSignedOut);
      break;
    case Who::kReader:
      viewer = find_viewer(call);
      board = find_path_board(call, viewer->directory.get(), viewer->reader);
      if (board->name != call.path.board) throw not_found();  // See forwarding.h.
      break;
    case Who::kPoster:
      member = require_member(call);
      board = find_path_board(
          call, call.worker.snapshot.catch_up() ? call.worker.snapshot.directory().get() : nullptr,
          member->as_reader());
      break;
    case Who::kMember:
      member = require_member(call);
      break;
    case Who::kStaff:
      staff = call.look_up(access::require_staff, require_member(call));
      break;
    case Who::kAdmin:
      access::require_admin(
          staff.emplace(call.look_up(access::require_staff, require_member(call))));
      break;
    case Who::kMonitor:
      if (call.request.param("MONITOR").empty()) throw not_found();
  }
  return admission;
}

void note_seats(Call& call, AccountId member) {
  call.is_staff = call.look_up(access::find_staff, member).has_value();
}

bool is_own_origin(const Call& call, std::string_view origin) {
  const std::string host(call.request.param("HTTP_HOST"));
  return origin == call.config.site.url || origin == "https://" + host ||
         (origin == "http://" + host && call.request.param("HTTPS") != "on");
}

// Every browser sends one of the two headers with a form, so a request with neither is a program's,
// which no other site can make in a member's name.
void require_same_site(const Call& call) {
  const Request& request = call.request;
  if (!request.bearer_token().empty()) return;
  const std::string_view site = request.param("HTTP_SEC_FETCH_SITE");
  const std::string_view origin = request.param("HTTP_ORIGIN");
  const bool is_ours = site.empty() ? origin.empty() || is_own_origin(call, origin)
                                    : site == "same-origin" || site == "none";
  if (!is_ours) throw Refusal(Code::kCrossSite);
}

}  // namespace breakroom::web
