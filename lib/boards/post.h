#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "lib/boards/names.h"
#include "lib/media/file.h"

namespace breakroom::boards {

struct Backlink {
  std::string board;
  int thread = 0;
  int post = 0;
};

struct PollOption {
  std::string text;
  int votes = 0;
};

struct Post {
  PostKey key;
  std::string board;
  std::string time;  // As 2026-01-31T09:30Z.
  std::string html;  // Empty, with no files, once its author has withdrawn it.
  std::string badge;
  std::string poster_id;
  bool by_opener = false;
  bool by_staff = false;
  std::string hidden;  // "", "reported" or "deleted". Readers only ever get the first.
  std::vector<media::File> files;
  std::vector<Backlink> replies;
  std::vector<PollOption> poll;
  std::string thread_title;  // Only `read_posts` gives it.
};

struct Thread {
  int id = 0;
  std::string title;
  bool pinned = false;
  bool locked = false;
  int post_count = 0;
  std::vector<Post> posts;
  std::int64_t modified = 0;  // Only `find_thread` gives it.
};

}  // namespace breakroom::boards
