#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "fcgi/http/request.h"
#include "lib/base/files/descriptor.h"

namespace breakroom::web {

inline constexpr const char* kHtml = "text/html; charset=utf-8";
inline constexpr const char* kJson = "application/json";
inline constexpr const char* kText = "text/plain; charset=utf-8";
inline constexpr const char* kAtom = "application/atom+xml; charset=utf-8";

// A padded reply has a multiple of these sizes, so that a proxy learns nothing from its size. The
// proxy can choose which of the two it sees, by taking Accept-Encoding out of the request.
struct Padding {
  std::size_t plain;
  std::size_t gzipped;
};

// Pads a page of what others wrote to a member. Few such pages are larger.
inline constexpr Padding kPaddingOfNews{128 << 10, 16 << 10};

struct Reply {
  enum class Caching {
    kNone,       // The reply is for this request alone.
    kShared,     // All who may see it get the same bytes: nginx caches it until the second ends.
    kByHeaders,  // nginx goes on elsewhere, and no header but those added is sent.
  };

  std::string body;
  const char* type = kHtml;
  int status = 200;
  Caching caching = Caching::kNone;
  bool is_paged = false;  // It depends on the `page` argument.
  bool is_gzipped = false;
  std::string headers;
  std::string location;  // A redirect's target, until `with_fresh_cookie` has taken it.
  std::shared_ptr<const files::Descriptor> file;  // Its rest is sent in place of `body`.
  std::optional<Padding> padding;                 // Its spaces suit only HTML, JSON or CSS.

  // Throws on a line break in the value.
  Reply& with(std::string_view name, std::string_view value);

  // nginx unpacks it for the few clients that take no gzip.
  void gzip();

  void send(const Request& request) const;
};

Reply redirect(std::string_view path, int status = 303);

// Hands the request to one of nginx's internal locations.
Reply pass_to(std::string_view location);

// Returns `typed` if it is a path on this site, else `otherwise`.
std::string local_path(std::string_view typed, std::string_view otherwise);

std::string url_encoded(std::string_view text, std::string_view also_reserved = "");

}  // namespace breakroom::web
