// From a member's form to a post.
#pragma once

#include "lib/app/posting/post_check.h"
#include "lib/forum/media/upload.h"

namespace breakroom::actions {

inline constexpr int kMaxText = 10'000;
inline constexpr int kMaxTitle = 120;
inline constexpr int kMaxQuotes = 50;

// Publish at a random time within so long.
BREAKROOM_NAMED_ENUM(Delay, kHour, kDay)

// A stashed file is one that its poster has looked at: see lib/forum/media/stash.h.
struct StashedFile {
  Secret handle;
  std::string shown_name;
};

struct PostRequest {
  std::optional<ThreadNumber> thread;  // Without it, a new thread.
  std::string title;
  std::string text;
  std::string poll;         // One option a line.
  std::string poll_number;  // The question of a poll that asks for a number, by those options.
  bool sage = false;
  bool badge = false;
  bool as_opener = false;
  bool as_staff = false;
  bool spoiler = false;
  bool mute = false;
  std::optional<Delay> delay;
  // These tell a second post from the same one sent again: the random value that a page or a
  // program gave the form or, without one, the last post that its page showed.
  std::optional<Secret> once;
  std::string last_seen;
  std::string ip_address;  // These two are stored only where the law obliges the operator to.
  std::string user_agent;
  PostCheck check;
  std::vector<StashedFile> stashed;  // In place of uploads.
  // These apply to the first so many files.
  std::vector<convert::FileRetouch> retouches;
  std::vector<std::string> descriptions;
};

struct Posted {
  std::optional<PostRef> post;  // None if it is delayed or held for review.
  bool is_repeat = false;
};

// A repeated request gives its first post and no second one: with `once` for as long as the post is
// linked, and without it for ten minutes. With uploads it is slow.
Posted submit_post(const Context& context, const Member& member, const BoardName& board,
                   const PostRequest& request, std::vector<media::Upload>& uploads);

// What is stored for a typed title, and for a typed text: "" if that shows nothing.
std::string checked_title(std::string_view typed);
std::string checked_source(std::string_view typed);

// Returns the HTML that the text would have on that board or in that thread. Stores nothing.
std::string preview_post(const Context& context, const Member& member, const BoardName& board,
                         std::optional<ThreadNumber> thread, std::string_view text);

}  // namespace breakroom::actions
