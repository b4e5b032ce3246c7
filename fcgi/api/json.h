// The shapes of /api/v1, which static/openapi.json describes.
#pragma once

#include <nlohmann/json.hpp>

#include "fcgi/http/reply.h"
#include "lib/app/consent.h"
#include "lib/app/reading/threads.h"
#include "lib/app/search/search.h"
#include "lib/base/phrases/phrases.h"
#include "lib/base/refusal/refusal.h"

namespace breakroom::web::api {

using Json = nlohmann::ordered_json;

Json json_of(const Board& board);
Json json_of(const reading::Post& post);
Json json_of(const reading::Thread& thread);
Json json_of(const reading::Summary& thread);
Json json_of(const search::Match& match);
// Adds the fields of a response to an item of a list.
Json with_response(Json item, const polls::Response& response);

Reply json_reply(const Json& body, int status = 200);
Reply error_reply(Code code, const std::string& message);
Reply findings_reply(const Phrases& phrases,
                     const Refusal& refusal);  // Reports the check before posting.
Reply question_reply(const Phrases& phrases, const Question& question);
// The error `thread_gone`, as for any pruned thread, with its addresses in the archive.
Reply archived_reply(const std::string& message, const std::string& board, ThreadNumber thread);

template <class Item>
Json list_of(const std::vector<Item>& items) {
  Json list = Json::array();
  for (const Item& item : items) list.push_back(json_of(item));
  return list;
}

template <class Item>
Reply json_page(const reading::ListPage<Item>& read) {
  Reply reply = json_reply({{"threads", list_of(read.threads)}, {"pages", read.pages}});
  reply.is_paged = true;
  return reply;
}

}  // namespace breakroom::web::api
