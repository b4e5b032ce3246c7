#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "fcgi/http/request.h"
#include "lib/files/descriptor.h"

namespace breakroom::web {

inline constexpr const char* kHtml = "text/html; charset=utf-8";
inline constexpr const char* kJson = "application/json";
inline constexpr const char* kText = "text/plain; charset=utf-8";
inline constexpr const char* kAtom = "application/atom+xml; charset=utf-8";

// For a page of what others wrote to a member. Few such pages are larger.
inline constexpr std::size_t kSizeStepOfNews = 16 << 10;

struct Reply {
  enum class Caching {
    kNone,       // For this request alone.
    kShared,     // The same bytes for all who may see it: nginx keeps it until the second ends.
    kByHeaders,  // nginx goes on elsewhere, and no header but those added is sent.
  };

  std::string body;
  const char* type = kHtml;
  int status = 200;
  Caching caching = Caching::kNone;
  bool is_paged = false;  // It depends on the `page` argument.
  bool is_gzipped = false;
  std::string headers;
  std::shared_ptr<const files::Descriptor> file;  // In place of `body`: the rest of this file.
  // Gzipped, it is padded to a multiple of this, so that a proxy learns nothing from its size.
  std::size_t size_step = 0;

  // Throws on a line break in the value.
  Reply& with(std::string_view name, std::string_view value);

  // nginx unpacks it for the few clients that take no gzip.
  void gzip();

  void send(const Request& request) const;
};

Reply redirect(std::string_view path, int status = 303);

// Hands the request to one of nginx's internal locations.
Reply pass_to(std::string_view location);

// `typed` if it is a path on this site, else `otherwise`.
std::string local_path(std::string_view typed, std::string_view otherwise);

std::string url_encoded(std::string_view text, std::string_view also_reserved = "");

}  // namespace breakroom::web
