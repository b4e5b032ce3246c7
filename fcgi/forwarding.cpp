#include "fcgi/forwarding.h"

#include "fcgi/view/page.h"
#include "lib/app/reading/forms.h"
#include "lib/moderation/access/place.h"

namespace breakroom::web {

std::optional<Reply> redirect_to_new_address(const Call& call, const Route& route) {
  PathArgs args = call.path;
  const BoardName name = BoardName::parse(args.board);
  std::optional<Board> board;
  if (!args.thread && !args.name.empty()) {
    board = call.look_up(reading::board_of_moved_file, name, args.name);
  } else if (const auto place = call.look_up(access::locate, args.ref())) {
    board = place->board;
    if (args.thread) args.thread = place->thread;
  }
  if (!board || (board->name == args.board && args.thread == call.path.thread) ||
      !access::may_read(find_viewer(call).reader, *board))
    return std::nullopt;
  args.board = board->name;
  const std::string path = path_of(route, args);
  const std::string query(call.request.param("QUERY_STRING"));
  Reply reply = redirect(query.empty() ? path : local_path(path + "?" + query, path), 301);
  return with_same_fresh_cookie(call, std::move(reply));
}

}  // namespace breakroom::web
