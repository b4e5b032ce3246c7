#include "fcgi/api/json.h"
#include "fcgi/handlers.h"
#include "fcgi/pages/thread.h"
#include "fcgi/view/refusals.h"

namespace breakroom::web::api {
namespace {

Reply whole_thread(Call& call, const Viewer& viewer, const Board& board,
                   const RenderThread& first_part) {
  const auto later_part = [](const std::vector<reading::Post>& posts) {
    std::string text;
    for (const reading::Post& post : posts) text.append(",").append(json_of(post).dump());
    return text;
  };
  return cached_thread(call, viewer, board,
                       {.first_part = first_part,
                        .end_of_posts = "]}",
                        .later_part = later_part,
                        .most_backlinks = reading::kAllBacklinks});
}

Reply live_thread(Call& call, const reading::Thread& thread) {
  if (!thread.archived_on) return json_reply(json_of(thread));
  call.refusal.emplace(Code::kThreadArchived);
  return refused(call, nullptr);
}

}  // namespace

Reply list_boards(Call& /*call*/, const Viewer& viewer) {
  Json list = Json::array();
  for (const Board& board : viewer.directory->boards) {
    if (access::may_read(viewer.reader, board)) list.push_back(json_of(board));
  }
  return json_reply({{"boards", list}, {"notice", viewer.directory->notice}});
}

Reply show_board(Call& call, const Viewer& viewer, const Board& board) {
  return cached_board_page(call, viewer, board, [&](ReadTx& tx) {
    const auto read = reading::read_board_page(tx, board, call.page_number());
    return RenderedPage{json_page(read), read.modified};
  });
}

Reply show_top_threads(Call& call, const Viewer& viewer) {
  return cached_site_page(call, viewer, [&](ReadTx& tx, const std::optional<Reader>& reader) {
    Json threads = Json::array();
    for (const reading::Summary& thread :
         reading::read_top_threads(tx, access::readable_ids(reader, viewer.directory->boards))) {
      threads.push_back(json_of(thread));
      threads.back()["board"] = thread.address.board;
    }
    return json_reply({{"threads", threads}});
  });
}

Reply show_catalog(Call& call, const Viewer& viewer, const Board& board) {
  return cached_board_page(call, viewer, board, [&](ReadTx& tx) {
    const auto read = reading::read_catalog(tx, board, call.page_number());
    return RenderedPage{json_page(read), read.modified};
  });
}

Reply show_thread(Call& call, const Viewer& viewer, const Board& board) {
  return whole_thread(call, viewer, board, [&](ReadTx&, const reading::Thread& thread) {
    return live_thread(call, thread);
  });
}

Reply show_thread_end(Call& call, const Viewer& viewer, const Board& board) {
  return cached_thread_end(call, viewer, board, [&](ReadTx&, const reading::Thread& thread) {
    return live_thread(call, thread);
  });
}

Reply show_archive(Call& call, const Viewer& viewer, const Board& board) {
  return cached_board_page(call, viewer, board, [&](ReadTx& tx) {
    const auto read = reading::read_archive(tx, board, call.page_number());
    return RenderedPage{json_page(read), read.modified};
  });
}

Reply show_archived_thread(Call& call, const Viewer& viewer, const Board& board) {
  return whole_thread(call, viewer, board, [](ReadTx&, const reading::Thread& thread) {
    if (!thread.archived_on) throw not_found();
    return json_reply(json_of(thread));
  });
}

Reply show_selection(Call& call, const Viewer& viewer, const Board& board) {
  return cached_selection(call, viewer, board, [](const reading::Selection& selection) {
    Json answers = Json::array();
    for (const PostNumber number : selection.answers) answers.push_back(number.value());
    return json_reply(
        {{"thread", json_of(selection.thread)}, {"answers", answers}, {"pages", selection.pages}});
  });
}

Reply describe(Call& call) {
  return cached_fixed_page(
      call, {files::read(call.config.paths.share / "static" / "openapi.json"), kJson});
}

}  // namespace breakroom::web::api
