#include "fcgi/forwarding.h"

#include <map>

#include "lib/forum/media/rows.h"
#include "lib/forum/posts/moves.h"

namespace breakroom::web {
namespace {

using Mode = db::Tx::Mode;

bool may_follow_to(const Call& call, const std::string& name) {
  const std::optional<Reader> reader = find_viewer(call).reader;
  db::Tx tx(call.worker.db, Mode::kAutocommit);
  const auto board = access::find_board(tx, BoardName::parse(name));
  return board && access::may_read(reader, *board);
}

// The board of a file whose thread is, or once was, on the board of that name.
std::optional<Board> board_of_moved_file(db::Tx& tx, const BoardName& name,
                                         const std::string& file_name) {
  const auto owner = media::find_owner(tx, file_name);
  const auto* key = owner ? std::get_if<PostId>(&owner->post) : nullptr;
  const auto named = boards::id_named(tx, name);
  if (key == nullptr || !named) return std::nullopt;
  const std::vector<ThreadId> former = posts::former_keys(tx, key->thread_key());
  if (key->board != *named && std::ranges::count(former, *named, &ThreadId::board) == 0)
    return std::nullopt;
  return access::require_board(tx, key->board);
}

PathArgs present_address(const Call& call, PathArgs args) {
  db::Tx tx(call.worker.db, Mode::kAutocommit);
  const BoardName name = BoardName::parse(args.board);
  if (args.thread) {
    const PostRef ref = posts::follow(tx, {name, *args.thread, kOpeningPost});
    args.board = ref.board.str();
    args.thread = ref.thread;
  } else if (const auto board = args.name.empty() ? access::find_board(tx, name)
                                                  : board_of_moved_file(tx, name, args.name)) {
    args.board = board->name;
  }
  return args;
}

std::optional<PathArgs> new_address(const Call& call, const PathArgs& old) {
  const PathArgs now = present_address(call, old);
  if (now.board == old.board && now.thread == old.thread) return std::nullopt;
  return may_follow_to(call, now.board) ? std::optional(now) : std::nullopt;
}

}  // namespace

std::optional<Reply> redirect_to_new_address(const Call& call, const Route& route) {
  const auto args = new_address(call, call.path);
  if (!args) return std::nullopt;
  const std::string path = path_of(route, *args);
  const std::string query(call.request.param("QUERY_STRING"));
  return redirect(query.empty() ? path : local_path(path + "?" + query, path), 301);
}

// A board's former name needs no help: access::find_board knows it.
void forward_path(Call& call) {
  if (call.path.thread) call.path = new_address(call, call.path).value_or(call.path);
}

void forward_posts(Call& call, const Route& route) {
  if (route.who == Who::kAnyone) return;  // A takedown tells a thread's address from a post's.
  std::map<std::string, std::optional<PathArgs>> known;
  call.form.rewrite("post", [&](const std::string& typed) {
    try {
      const PostRef ref = PostRef::parse(typed);
      const auto [entry, is_new] = known.try_emplace(thread_path(ref.board.str(), ref.thread));
      std::optional<PathArgs>& now = entry->second;
      if (is_new) now = new_address(call, {ref.board.str(), ref.thread});
      if (!now) return typed;
      return PostRef{BoardName::parse(now->board), now->thread.value(), ref.post}.str();
    } catch (const Refusal&) {  // Its handler says what is wrong with it.
      return typed;
    }
  });
}

}  // namespace breakroom::web
