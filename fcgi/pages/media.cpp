#include "fcgi/handlers.h"

namespace breakroom::web {

// nginx serves a public board's files by itself, and asks here for any that it does not find.
Reply show_media(Visit& visit, const Viewer& /*viewer*/, const Board& board) {
  const std::string path = "boards/" + board.name + "/" + visit.path.name;
  if (!files::version(visit.config.paths.media / path)) throw not_found();
  return pass_to("/_files/" + path)
      .with("Cache-Control",
            board.audience.is_public ? "max-age=31536000, immutable" : "private, no-store");
}

}  // namespace breakroom::web
