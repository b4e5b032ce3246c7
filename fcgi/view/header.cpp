#include "fcgi/view/header.h"

#include "fcgi/session.h"

namespace breakroom::web {
namespace {

constexpr std::size_t kMostBoardsInHeader = 50;

template <class Test>
std::vector<const Board*> boards_where(const freshness::Directory& directory, const Board* own,
                                       const Test& is_named) {
  std::vector<const Board*> boards;
  for (const Board& board : directory.boards) {
    if ((boards.size() < kMostBoardsInHeader || &board == own) && is_named(board))
      boards.push_back(&board);
  }
  return boards;
}

const freshness::Directory* directory_of(const Call& call) {
  if (!call.directory && call.worker.snapshot.catch_up())
    call.directory = call.worker.snapshot.directory();
  return call.directory.get();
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

std::vector<const Board*> shared_boards(const Call& call, const freshness::Directory& directory) {
  const Board* own = directory.find(call.path.board);
  const bool is_for_members = own != nullptr && !own->audience.is_public;
  return boards_where(directory, own, [&](const Board& board) {
    return board.audience.is_public || &board == own ||
           (is_for_members && board.audience.admits_all_members);
  });
}

std::vector<const Board*> readers_boards(const Call& call, const std::optional<Reader>& reader,
                                         const freshness::Directory& directory) {
  return boards_where(directory, directory.find(call.path.board),
                      [&](const Board& board) { return access::may_read(reader, board); });
}

void name_board(const Call& call, const View& view, const std::string& name) {
  const freshness::Directory* directory = directory_of(call);
  const Board* board = directory != nullptr ? directory->find(name) : nullptr;
  view.set_if_any("ON_BOARD", name)
      .set("ON_BOARD_TITLE", board != nullptr ? board->settings.title : name);
}

void fill_header(const Call& call, const View& view) {
  view.show(call.role == Role::kVisitor ? "VISITOR" : "MEMBER")
      .show("STAFF_MEMBER", call.role == Role::kStaff)
      .show("SHARED", call.is_shared);
  // A visitor's 404 tells of no board, and no 404 differs with its address.
  const bool is_missing = call.was_refused(Code::kNotFound);
  const freshness::Directory* directory = directory_of(call);
  if (directory == nullptr || (is_missing && call.role == Role::kVisitor)) return;
  for (const Board* board : call.is_shared
                                ? shared_boards(call, *directory)
                                : readers_boards(call, snapshot_reader(call), *directory)) {
    view.add("NEARBY")
        .set("NAME", board->name)
        .set("TITLE", board->settings.title)
        .show("IS_HERE", !is_missing && board->name == call.path.board);
  }
}

}  // namespace breakroom::web
