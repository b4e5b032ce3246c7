#pragma once

#include <gif_lib.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

namespace breakroom::media {

// Steps from frame to frame, and reads only the extensions that say how to play them.
class GifReader {
 public:
  explicit GifReader(std::string_view file);
  GifReader(const GifReader&) = delete;
  GifReader& operator=(const GifReader&) = delete;

  // Returns false at the end. Otherwise the caller must read or skip the frame's pixels.
  bool next_frame();
  void skip_pixels();

  GifFileType* gif() const { return gif_.get(); }
  const GraphicsControlBlock& control() const { return control_; }

  // The count of repeats stated so far. 0 is for ever; a file that states none plays once.
  std::optional<std::uint16_t> repeats() const { return repeats_; }

 private:
  void read_extension();

  std::string_view rest_;
  std::unique_ptr<GifFileType, void (*)(GifFileType*)> gif_;
  GraphicsControlBlock control_{};
  std::optional<std::uint16_t> repeats_;
};

}  // namespace breakroom::media
