// One FastCGI request, with the parameters that nginx/fastcgi.conf passes.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <streambuf>
#include <string_view>

#include "lib/base/clock.h"
#include "lib/base/enums.h"

struct FCGX_Request;
struct FCGX_Stream;

namespace breakroom::web {

// The groups of workers. Each kind of costly work has its own, so that it delays no other kind.
BREAKROOM_NAMED_ENUM(Pool, kPages, kSlow, kUploads, kSearch, kBulk)

class Request {
 public:
  explicit Request(FCGX_Request& raw) : raw_(raw) {}

  // Returns "" for a parameter that is absent. Headers are HTTP_NAME.
  std::string_view param(const char* name) const;
  std::string_view cookie(std::string_view name) const;

  std::string_view path() const { return param("DOCUMENT_URI"); }
  std::string_view method() const;  // HEAD reads as GET.
  bool is_api() const { return path().starts_with("/api/v1/"); }
  // A browser is going to show the reply as a page.
  bool is_page_load() const { return param("HTTP_ACCEPT").starts_with("text/html"); }
  Pool pool() const { return enum_named<Pool>(param("POOL")).value_or(Pool::kPages); }
  // When nginx passed it to this pool, and how long it has waited since.
  Time arrival() const;
  Time::duration wait() const { return Clock().now() - arrival(); }
  // nginx tells this only of a request that does not pass its cache.
  bool has_client_left() const;
  std::int64_t body_length() const;
  std::string_view bearer_token() const;

  FCGX_Stream* body() const;
  void write(std::string_view bytes) const;

 private:
  FCGX_Request& raw_;
};

class BodyBuffer : public std::streambuf {
 public:
  // The body seems to end soon after `limit` bytes, not counting those that `without_limit` reads.
  BodyBuffer(const Request& request, std::int64_t limit) : request_(request), room_(limit) {}

  void without_limit(const std::function<void()>& read);
  bool is_past_limit() const { return room_ < 0; }

  // Whether a reader has asked for more than the body holds.
  bool ran_out() const { return ran_out_; }

  // Skips the rest, and tells whether as many bytes came as were announced.
  bool came_whole();

 private:
  int_type underflow() override;

  const Request& request_;
  std::int64_t room_;
  std::int64_t count_ = 0;
  bool ran_out_ = false;
  std::array<char, 1 << 16> block_;
};

}  // namespace breakroom::web
