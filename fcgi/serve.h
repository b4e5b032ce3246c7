#pragma once

#include "fcgi/http/request.h"
#include "fcgi/worker.h"

namespace breakroom::web {

// Replies to the request, whatever goes wrong.
void serve(Worker& worker, const Request& request);

// After a request, so that nobody waits for it: one worker at a time tries a server that is silent.
void try_database(Worker& worker);

}  // namespace breakroom::web
