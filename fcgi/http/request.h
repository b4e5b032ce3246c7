// One FastCGI request, with the parameters that nginx/fastcgi.conf passes.
#pragma once

#include <array>
#include <cstdint>
#include <streambuf>
#include <string_view>

struct FCGX_Request;
struct FCGX_Stream;

namespace breakroom::web {

class Request {
 public:
  explicit Request(FCGX_Request& raw) : raw_(raw) {}

  // Empty if it is absent. Headers are HTTP_NAME.
  std::string_view param(const char* name) const;
  std::string_view cookie(std::string_view name) const;

  std::string_view path() const { return param("DOCUMENT_URI"); }
  std::string_view method() const;  // HEAD reads as GET.
  bool is_api() const { return path().starts_with("/api/v1/"); }
  bool is_in_slow_pool() const { return param("POOL") == "slow"; }
  // Without it, a validator is a browser's, not that of nginx's copy.
  bool has_cache_in_front() const { return !is_in_slow_pool(); }
  std::int64_t body_length() const;
  std::string_view bearer_token() const;

  FCGX_Stream* body() const;
  void write(std::string_view bytes) const;

 private:
  FCGX_Request& raw_;
};

class BodyBuffer : public std::streambuf {
 public:
  explicit BodyBuffer(const Request& request) : request_(request) {}

  // Skips the rest, and tells whether as many bytes came as were announced.
  bool came_whole();

 private:
  int_type underflow() override;

  const Request& request_;
  std::int64_t count_ = 0;
  std::array<char, 1 << 16> block_;
};

}  // namespace breakroom::web
