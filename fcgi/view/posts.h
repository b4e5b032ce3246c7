// Fills parts/post.html and the parts around it.
#pragma once

#include "fcgi/view/page.h"
#include "lib/app/reading/threads.h"

namespace breakroom::web {

inline constexpr int kLastReplies = 50;  // The short view of a thread shows this many.

std::string media_path(const std::string& board, const std::string& file_name);

// Returns `name`, or the thread's number if that is empty.
std::string or_number(const Call& call, const std::string& name, ThreadNumber thread);

// The thread's title, or else the start of its opening post, or else its number.
std::string thread_name(const Call& call, const reading::Thread& thread);

std::string poster_name(const Call& call, std::string_view poster_id);  // Like "teal otter".

enum class Setting {
  kThread,   // Post 2 has the id p2.
  kList,     // The post stands among other threads' posts.
  kPreview,  // It does so in a thread's preview, which shows a pinned reply only once.
  kStaff,    // Its files come through a worker, hidden or not.
  kOwn,      // Its author gets its files through a worker, hidden or not.
};

void fill_post(const Call& call, const View& view, const reading::Post& post, Setting place);
void fill_files(const Call& call, const View& view, const std::string& board,
                const std::vector<media::File>& files, Setting place);
// Returns the views of its posts.
std::vector<View> fill_thread(const Call& call, const View& view, const reading::Thread& thread,
                              Setting place);
void fill_summary(const Call& call, const View& view, const reading::Summary& thread);
void fill_feed_and_preview(const Page& page, const Board& board);
void fill_board(const View& view, const Board& board);

}  // namespace breakroom::web
