// The files of the job's folder. A failure, such as a full disk, is a std::system_error.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace breakroom::media {

// Reads the first `most` bytes of the upload.
std::string read_input(std::size_t most);

// The whole upload, of which only the pages that are looked at take up memory.
class MappedInput {
 public:
  MappedInput();
  MappedInput(const MappedInput&) = delete;
  MappedInput& operator=(const MappedInput&) = delete;
  ~MappedInput();

  std::string_view bytes() const { return {static_cast<const char*>(start_), length_}; }

 private:
  std::size_t length_;
  void* start_;
};

// Reads until it has `most` bytes or there are no more.
std::string read_up_to(int descriptor, std::size_t most);

void write_file(const char* name, std::string_view bytes);

}  // namespace breakroom::media
