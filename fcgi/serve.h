#pragma once

#include "fcgi/http/request.h"
#include "fcgi/worker.h"

namespace breakroom::web {

// Answers the request, whatever goes wrong.
void serve(Worker& worker, const Request& request);

}  // namespace breakroom::web
