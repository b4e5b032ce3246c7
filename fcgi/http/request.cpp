#include "fcgi/http/request.h"

#include <fcgiapp.h>
#include <poll.h>
#include <strings.h>

#include <cstdlib>

namespace breakroom::web {
namespace {

std::string_view without_spaces(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  return text;
}

}  // namespace

std::string_view Request::param(const char* name) const {
  const char* value = FCGX_GetParam(name, raw_.envp);
  return value == nullptr ? "" : value;
}

std::string_view Request::cookie(std::string_view name) const {
  for (std::string_view rest = param("HTTP_COOKIE"); !rest.empty();) {
    const std::size_t end = std::min(rest.find(';'), rest.size());
    const std::string_view pair = without_spaces(rest.substr(0, end));
    if (pair.starts_with(name) && pair.substr(name.size()).starts_with('='))
      return pair.substr(name.size() + 1);
    rest.remove_prefix(std::min(end + 1, rest.size()));
  }
  return {};
}

std::string_view Request::method() const {
  const std::string_view method = param("REQUEST_METHOD");
  return method == "HEAD" ? "GET" : method;
}

Time Request::arrival() const {
  const std::chrono::duration<double> seconds(std::strtod(param("PASSED_AT").data(), nullptr));
  // An nginx that has not yet loaded this release's files does not say.
  return seconds.count() > 0 ? Time(std::chrono::round<std::chrono::milliseconds>(seconds))
                             : Clock().now();
}

bool Request::has_client_left() const {
  pollfd socket{raw_.ipcFd, POLLRDHUP, 0};
  return ::poll(&socket, 1, 0) > 0;
}

std::int64_t Request::body_length() const {
  return std::strtoll(param("CONTENT_LENGTH").data(), nullptr, 10);
}

std::string_view Request::bearer_token() const {
  const std::string_view header = param("HTTP_AUTHORIZATION");
  return ::strncasecmp(header.data(), "Bearer ", 7) == 0 ? without_spaces(header.substr(7)) : "";
}

FCGX_Stream* Request::body() const {
  return raw_.in;
}

void Request::write(std::string_view bytes) const {
  FCGX_PutStr(bytes.data(), static_cast<int>(bytes.size()), raw_.out);
}

void BodyBuffer::without_limit(const std::function<void()>& read) {
  // A block is counted when it is fetched, so what waits in it belongs to whoever reads it.
  const std::int64_t room = std::exchange(room_, request_.body_length()) + (egptr() - gptr());
  read();
  room_ = room - (egptr() - gptr());
}

bool BodyBuffer::came_whole() {
  room_ = request_.body_length();
  while (underflow() != traits_type::eof()) {
  }
  return count_ == request_.body_length();
}

BodyBuffer::int_type BodyBuffer::underflow() {
  if (is_past_limit()) return traits_type::eof();
  const int size = FCGX_GetStr(block_.data(), static_cast<int>(block_.size()), request_.body());
  count_ += size;
  room_ -= size;
  ran_out_ = size == 0;
  setg(block_.data(), block_.data(), block_.data() + size);
  return size > 0 ? traits_type::to_int_type(block_[0]) : traits_type::eof();
}

}  // namespace breakroom::web
