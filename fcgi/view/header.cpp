#include "fcgi/view/header.h"

#include "fcgi/session.h"

namespace breakroom::web {
namespace {

constexpr std::size_t kMostBoardsInHeader = 50;

template <class Test>
std::vector<std::string> names_where(const freshness::Directory& directory, const Test& is_named) {
  std::vector<std::string> names;
  for (const Board& board : directory.boards) {
    if (names.size() < kMostBoardsInHeader && is_named(board)) names.push_back(board.name);
  }
  return names;
}

std::vector<std::string> names_for(const Call& call) {
  auto directory = call.directory;
  if (!directory && call.worker.snapshot.catch_up()) directory = call.worker.snapshot.directory();
  if (!directory) return {};
  if (call.is_shared) return shared_board_names(call, *directory);
  return board_names(snapshot_reader(call), *directory);
}

}  // namespace

Role claimed_role(const Request& request) {
  return enum_named<Role>(request.param("ROLE")).value_or(Role::kVisitor);
}

Role checked_role(const Call& call) {
  call.worker.snapshot.catch_up();
  if (!snapshot_reader(call)) return Role::kVisitor;
  return call.is_staff.value_or(claimed_role(call.request) == Role::kStaff) ? Role::kStaff
                                                                            : Role::kMember;
}

std::vector<std::string> shared_board_names(const Call& call,
                                            const freshness::Directory& directory) {
  const Board* own = directory.find(call.path.board);
  const bool is_for_members = own != nullptr && !own->audience.is_public;
  return names_where(directory, [&](const Board& board) {
    return board.audience.is_public || &board == own ||
           (is_for_members && board.audience.admits_all_members);
  });
}

std::vector<std::string> board_names(const std::optional<Reader>& reader,
                                     const freshness::Directory& directory) {
  return names_where(directory,
                     [&](const Board& board) { return access::may_read(reader, board); });
}

void fill_header(const Call& call, const View& view) {
  view.show(call.role == Role::kVisitor ? "VISITOR" : "MEMBER")
      .show("STAFF_MEMBER", call.role == Role::kStaff)
      .show("SHARED", call.is_shared);
  // A visitor's 404 tells of no board, and no 404 differs with its address.
  const bool is_missing = call.was_refused(Code::kNotFound);
  if (is_missing && call.role == Role::kVisitor) return;
  for (const std::string& name : names_for(call)) {
    view.add("NEARBY").set("NAME", name).show("IS_HERE", !is_missing && name == call.path.board);
  }
}

}  // namespace breakroom::web
