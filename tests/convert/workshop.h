// A temporary folder in which a test makes files, converts them and looks at what came out.
#pragma once

#include <array>
#include <boost/test/unit_test.hpp>
#include <filesystem>
#include <string>

#include "lib/base/convert/convert.h"

using Colour = std::array<int, 3>;

std::string contents_of(const std::filesystem::path& file);
std::string png_chunk(const std::string& type_and_data);
bool contains(const std::string& text, const std::string& part);

struct Workshop {
  Workshop();
  Workshop(const Workshop&) = delete;
  ~Workshop();

  // Runs a shell command in the folder, where `cases` leads to the fixed cases. Returns its output.
  std::string shell(const std::string& command) const;
  void write(const std::string& name, const std::string& bytes) const;
  std::string read(const std::string& name) const;

  // Makes q.png: red, green, blue and white quadrants.
  void draw_quadrants(const std::string& size = "320x240") const;

  // Leaves job/output and job/thumb. The first stops at a pending video; the second finishes it.
  void prepare(const std::string& name, bool mute = false);
  void upload(const std::string& name);

  // The code with which the file is refused, or "accepted".
  std::string refusal(const std::string& name);

  // Of a picture's first frame on a white page, at fractions of its width and height.
  void check_colour(const std::string& picture, double x, double y, Colour expected,
                    int tolerance) const;
  void check_quadrants(const std::string& picture, int tolerance = 24) const;
  void check_size(int width, int height) const;
  bool is_transparent(const std::string& picture) const;

  // Neither file has a mark, a program's name, or any segment beyond what shows the picture.
  void check_clean() const;

  // ffprobe's values for the output, joined by commas and spaces.
  std::string probe(const std::string& options) const;

  // Writes the output video's first frame, as a player shows it, and returns its name.
  std::string frame() const;

  std::filesystem::path folder;
  breakroom::convert::Helper helper{BINARY_DIR "/breakroom-media", {}};
  breakroom::convert::FileRetouch retouch;
  breakroom::convert::Result result;
};
