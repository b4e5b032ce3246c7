// A page that a worker has just rendered, in a file that the host's other workers can send. So each
// version of a page is rendered once, however many ask for it and whatever takes them past nginx's
// cache.
#pragma once

#include <functional>

#include "fcgi/http/reply.h"
#include "lib/base/config/config.h"
#include "lib/site/freshness/stamps.h"

namespace breakroom::web {

// A page, and the stamp that was read in one snapshot with it. Without one it has only its ETag.
struct RenderedPage {
  using Write = std::function<void(std::string_view)>;

  Reply reply;
  freshness::Stamp modified;
  // Writes what follows the reply's body, for a page that is too large to hold.
  std::function<void(const Write&)> write_rest;
};

struct PageCopy {
  Reply reply;  // Gzipped.
  freshness::Stamp modified;
  std::string version;
  std::string hash;  // Differs for each other body.
  bool is_large = false;
  Time finished;  // When it was rendered.
  Time checked;   // It was the current version at least until then.
};

// `name` covers all but the data that the page depends on.
std::optional<PageCopy> find_copy(const Config& config, const std::string& name);
void mark_checked(const PageCopy& copy, Time time);

// A small page that cannot be stored is returned all the same.
PageCopy store_copy(const Config& config, const std::string& name, RenderedPage page,
                    const std::string& version, Time checked);

}  // namespace breakroom::web
