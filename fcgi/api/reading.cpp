#include <nlohmann/json.hpp>

#include "fcgi/api/json.h"
#include "fcgi/handlers.h"
#include "fcgi/pages/search.h"
#include "fcgi/pages/thread.h"

namespace breakroom::web::api {
namespace {

template <class Item>
Json list_of(const std::vector<Item>& items) {
  Json list = Json::array();
  for (const Item& item : items) list.push_back(json_of(item));
  return list;
}

template <class Read>
Drawn page_of(const Read& read) {
  Reply reply = json_reply({{"threads", list_of(read.threads)}, {"pages", read.pages}});
  reply.is_paged = true;
  return {reply, read.modified};
}

}  // namespace

Reply list_boards(Visit& visit) {
  Json list = Json::array();
  for (const auto& [name, board] : visit.directory().boards) {
    if (board.admits(visit.reader())) list.push_back(json_of(board));
  }
  return json_reply({{"boards", list}});
}

Reply show_board(Visit& visit) {
  return cached_board_page(visit, [&](db::Tx& tx) {
    return page_of(boards::read_board_page(tx, visit.board(), visit.page_number()));
  });
}

Reply show_catalog(Visit& visit) {
  return cached_board_page(visit, [&](db::Tx& tx) {
    return page_of(boards::read_catalog(tx, visit.board(), visit.page_number()));
  });
}

Reply show_thread(Visit& visit) {
  return cached_thread(visit,
                       [](const boards::Thread& thread) { return json_reply(json_of(thread)); });
}

Reply search(Visit& visit) {
  const boards::Matches matches = find_matches(visit);
  return json_reply({{"matches", list_of(matches.posts)},
                     {"next_page", matches.next_page ? Json(*matches.next_page) : Json()}});
}

Reply describe(Visit& visit) {
  return cached_fixed_page(
      visit, {files::read(visit.config.paths.share / "static" / "openapi.json"), kJson});
}

}  // namespace breakroom::web::api
