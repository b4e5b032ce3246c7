#include "fcgi/handlers.h"
#include "lib/forum/media/sync.h"

namespace breakroom::web {

// nginx serves a public board's files by itself, and asks here for any that it does not find.
Reply show_media(Call& call, const Viewer& /*viewer*/, const Board& board) {
  const std::string path = media::Store("").served(board.name) / call.path.name;
  // A page can name a file in the moment between the commit that shows it and its move.

  if (!files::version(call.config.paths.media / path)) media::sync_files(call.context());
  if (!files::version(call.config.paths.media / path)) throw not_found();
  return pass_to("/_files/" + path)
      .with("Cache-Control", board.audience.is_public ? "private, max-age=31536000, immutable"
                                                      : "private, no-store");
}

}  // namespace breakroom::web
