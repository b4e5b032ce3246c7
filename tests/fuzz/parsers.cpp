// libFuzzer's way into the parsers that we wrote. An input's first byte picks one.
#include <cstdlib>
#include <stdexcept>

#include "cmd/media/confine/confine.h"
#include "cmd/media/picture/heic_references.h"
#include "cmd/media/picture/png_chunks.h"
#include "cmd/media/sniff.h"
#include "cmd/media/video/tracks.h"
#include "lib/base/refusal/refusal.h"
#include "lib/forum/posts/reference.h"
#include "lib/people/companies/domain_list.h"
#include "lib/prose/markup/markup.h"
#include "lib/prose/text/text.h"
#include "tests/prose/text_of.h"

namespace {

using namespace breakroom;

void check(bool holds) {
  if (!holds) std::abort();
}

void try_markup(std::string_view bytes) {
  const std::string source = markup::to_source(text::repair(bytes));
  check(markup::to_source(source) == source);
  const std::string html = markup::render(
      source, [](const markup::Quote& quote) { return quote.post % 2 == 0 ? "/b/1#p2" : ""; });
  check(text_of(html).has_value());
  check(text::length(markup::excerpt(html, 20)) <= 20);
}

void try_address(std::string_view bytes) {
  const std::string address = Email::parse(bytes).reveal();
  check(address.find_first_of(" \r\n<>,\"") == std::string::npos &&
        Email::parse(address).reveal() == address);
}

void try_post_name(std::string_view bytes) {
  const std::string name = PostRef::parse(bytes).str();
  check(PostRef::parse(name).str() == name);
}

void try_domain_list(std::string_view bytes) {
  check(!companies::DomainList(bytes, {}).lines().empty());
}

// A short header throws, which the helper reports as a broken file.
void try_media_header(std::string_view bytes) {
  try {
    media::read_png_chunks(bytes);
    check(media::with_plain_references(bytes).size() == bytes.size());
  } catch (const std::out_of_range&) {
  }
  media::sniff(bytes);
}

void try_tracks(std::string_view bytes) {
  try {
    check(media::matroska_tracks(bytes).size() <= media::kMostTracks);
    check(media::mp4_tracks(bytes).size() <= media::kMostTracks);
  } catch (const std::out_of_range&) {
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  constexpr void (*kParsers[])(std::string_view) = {
      try_markup, try_address, try_post_name, try_domain_list, try_media_header, try_tracks};
  try {
    if (size > 0)
      kParsers[static_cast<unsigned char>(data[0]) % std::size(kParsers)]({data + 1, size - 1});
  } catch (const Refusal&) {
  } catch (const media::Refused&) {
  }
  return 0;
}
