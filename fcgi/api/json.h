// The shapes of /api/v1, which static/openapi.json describes.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "fcgi/http/reply.h"
#include "lib/boards/overview.h"
#include "lib/boards/search.h"

namespace breakroom::web::api {

using Json = nlohmann::ordered_json;

Json json_of(const boards::Board& board);
Json json_of(const boards::Thread& thread);
Json json_of(const boards::Summary& thread);
Json json_of(const boards::Match& match);

Reply json_reply(const Json& body, int status = 200);
Reply error_reply(const std::string& code, const std::string& message);

}  // namespace breakroom::web::api
