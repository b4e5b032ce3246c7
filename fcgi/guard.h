// Finds out who sent a request, and turns away those whom its route is not for.
#pragma once

#include <tuple>

#include "fcgi/call.h"
#include "lib/moderation/access/moderating.h"

namespace breakroom::web {

// Who may call a route, and what its handler can take after the Call.
BREAKROOM_NAMED_ENUM(
    Who, kAnyone,
    kVisitor,  // A Viewer: anyone, or members while the site is closed.
    kReader,   // A Viewer, and the path's Board, which they may read.
    kPoster,   // A Member, who may read the path's board. Their action loads it again.
    kMember,   // A Member.
    kStaff,    // A Staff.
    kAdmin,    // A Staff who is an admin.
    kMonitor)  // Whoever reaches nginx's metrics port.

// Someone who only reads. While the host's snapshot is fresh, this costs no query.
struct Viewer {
  std::optional<Reader> reader;
  std::shared_ptr<const freshness::Directory> directory;
};

using Admission = std::tuple<std::optional<Viewer>, std::optional<Board>, std::optional<Member>,
                             std::optional<Staff>>;

template <class Part>
constexpr bool admits_with(Who who) {
  if (std::is_same_v<Part, Viewer>) return who == Who::kVisitor || who == Who::kReader;
  if (std::is_same_v<Part, Board>) return who == Who::kReader;
  if (std::is_same_v<Part, Member>) return who == Who::kPoster || who == Who::kMember;
  return who == Who::kStaff || who == Who::kAdmin;
}

// Refuses anyone else. A Member and a Staff always come from the database.
Admission guard(const Call& call, Who who);

// Finds the viewer of a page that is for anyone, but has a word for a member.
Viewer find_viewer(const Call& call);

// Looks whether the member is on the staff, for the header.
void note_seats(Call& call, AccountId member);

bool is_own_origin(const Call& call, std::string_view origin);

// Refuses a form that another site's page sent.
void require_same_site(const Call& call);

}  // namespace breakroom::web
