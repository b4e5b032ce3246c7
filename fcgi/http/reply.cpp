#include "fcgi/http/reply.h"

#include <Poco/Net/HTTPResponse.h>
#include <Poco/URI.h>
#include <libdeflate.h>

#include <algorithm>
#include <ctime>
#include <memory>
#include <stdexcept>

namespace breakroom::web {
namespace {

std::string two_bytes(std::size_t number) {
  return {static_cast<char>(number & 0xff), static_cast<char>(number >> 8)};
}

// Pads with the header's "extra" field of RFC 1952, which every reader skips.
void pad_gzip(std::string& packed, std::size_t step) {
  constexpr std::size_t kHeader = 10;
  constexpr std::size_t kFraming = 6;
  const std::size_t zeros = (step - (packed.size() + kFraming) % step) % step;
  packed[3] |= 4;
  packed.insert(kHeader, two_bytes(zeros + 4) + "Pd" + two_bytes(zeros) + std::string(zeros, '\0'));
}

}  // namespace

Reply& Reply::with(std::string_view name, std::string_view value) {
  if (value.find_first_of("\r\n") != std::string_view::npos)
    throw std::invalid_argument("line break in a header");
  headers.append(name).append(": ").append(value).append("\r\n");
  return *this;
}

void Reply::gzip() {
  if (is_gzipped || (body.size() < 500 && !padding)) return;
  // Packing it tighter would only leave more to pad.
  const int level = padding && body.size() < padding->gzipped / 2 ? 1 : 5;
  if (padding) body.append(padding->plain - body.size() % padding->plain, ' ');
  const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
      libdeflate_alloc_compressor(level), libdeflate_free_compressor);
  if (!compressor) throw std::bad_alloc();
  std::string packed(libdeflate_gzip_compress_bound(compressor.get(), body.size()), '\0');
  packed.resize(libdeflate_gzip_compress(compressor.get(), body.data(), body.size(), packed.data(),
                                         packed.size()));
  if (padding) pad_gzip(packed, padding->gzipped);
  body = std::move(packed);
  is_gzipped = true;
}

void Reply::send(const Request& request) const {
  using Poco::Net::HTTPResponse;
  std::string head;
  // nginx parses a cached page's headers for each reader, so none is sent that goes without saying.
  if (status != 200) {
    head = "Status: " + std::to_string(status) + " " +
           HTTPResponse::getReasonForStatus(static_cast<HTTPResponse::HTTPStatus>(status)) + "\r\n";
  }
  if (caching == Caching::kShared) {
    // The order matters. From the first, nginx learns to serve the old page for at most a second
    // while one request fetches the new. After the second, it leaves the third to browsers.
    head += "Cache-Control: stale-while-revalidate=1\r\nX-Accel-Expires: @" +
            std::to_string(std::time(nullptr)) +
            "\r\nCache-Control: no-cache\r\nVary: Accept-Encoding, Cookie\r\n";
  } else {
    head += "X-Accel-Expires: 0\r\n";
    if (caching == Caching::kNone) {
      head += padding ? "Cache-Control: private, no-store, no-transform\r\n"
                      : "Cache-Control: private, no-store\r\n";
    }
  }
  std::int64_t length = std::ssize(body);
  off_t offset = 0;
  if (file) {
    offset = ::lseek(file->fd(), 0, SEEK_CUR);
    length = ::lseek(file->fd(), 0, SEEK_END) - offset;
  }
  if (length > 0) head.append("Content-Type: ").append(type).append("\r\n");
  if (is_gzipped) head += "Content-Encoding: gzip\r\n";
  if (status != 304 && status != 204) head += "Content-Length: " + std::to_string(length) + "\r\n";
  request.write(head + headers + "\r\n");
  if (!file) return request.write(body);
  std::string block(std::min<std::int64_t>(length, 1 << 16), '\0');
  for (ssize_t count = 0; (count = ::pread(file->fd(), block.data(), block.size(), offset)) > 0;
       offset += count)
    request.write(std::string_view(block).substr(0, count));
}

Reply redirect(std::string_view path, int status) {
  return Reply{.status = status, .location = std::string(path)}.with("Location", path);
}

Reply pass_to(std::string_view location) {
  return Reply{.caching = Reply::Caching::kByHeaders}.with("X-Accel-Redirect", location);
}

std::string local_path(std::string_view typed, std::string_view otherwise) {
  const bool is_plain = std::all_of(typed.begin(), typed.end(),
                                    [](char c) { return c > ' ' && c < 127 && c != '\\'; });
  const bool is_local =
      is_plain && typed.size() <= 2500 && typed.starts_with('/') && !typed.starts_with("//");
  return std::string(is_local ? typed : otherwise);
}

std::string url_encoded(std::string_view text, std::string_view also_reserved) {
  std::string encoded;
  Poco::URI::encode(std::string(text), std::string("?#&=+;").append(also_reserved), encoded);
  return encoded;
}

}  // namespace breakroom::web
