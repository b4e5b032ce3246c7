#pragma once

#include <compare>
#include <optional>
#include <string>
#include <string_view>

namespace breakroom {

// One to twenty lower-case letters and digits.
class BoardName {
 public:
  // Only the exact spelling, as in a page's path.
  static std::optional<BoardName> match(std::string_view text);
  // Any case, with spaces or slashes round it.
  static BoardName parse(std::string_view typed);

  const std::string& str() const { return name_; }

 private:
  explicit BoardName(std::string_view name) : name_(name) {}

  std::string name_;
};

// A post as people name it.
struct PostRef {
  BoardName board;
  int thread = 0;
  int post = 0;

  // Takes b/7/2, /b/7#p2, >>/b/7#2 or the post's whole address. b/7 is the opening post.
  static PostRef parse(std::string_view typed);
  std::string str() const;
};

// A post as the database names it.
struct PostKey {
  int board_id = 0;
  int thread = 0;
  int post = 0;

  friend auto operator<=>(const PostKey&, const PostKey&) = default;  // NOLINT(*-use-nullptr)
};

std::string thread_path(const std::string& board, int thread);
std::string post_path(const std::string& board, int thread, int post);

}  // namespace breakroom
