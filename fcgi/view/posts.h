// Fills parts/post.html and the parts round it.
#pragma once

#include "fcgi/view/page.h"
#include "lib/app/reading/threads.h"

namespace breakroom::web {

inline constexpr int kLastReplies = 50;  // In the short view of a thread.

std::string media_path(const std::string& board, const std::string& file_name);

// `name`, unless it is empty.
std::string or_number(const Call& call, const std::string& name, ThreadNumber thread);

// Its title, or else the start of its opening post, or else its number.
std::string thread_name(const Call& call, const reading::Thread& thread);

std::string poster_name(const Call& call, std::string_view poster_id);  // As "teal otter".

enum class Setting {
  kThread,  // Post 2 has the id p2.
  kList,    // Among other threads' posts.
  kStaff,   // Its files come through a worker, hidden or not.
  kOwn,     // The same, for their author.
};

void fill_post(const Call& call, const View& view, const reading::Post& post, Setting place);
void fill_files(const Call& call, const View& view, const std::string& board,
                const std::vector<media::File>& files, Setting place);
void fill_thread(const Call& call, const View& view, const reading::Thread& thread, Setting place);
void fill_summary(const Call& call, const View& view, const reading::Summary& thread);
void fill_feed_and_preview(const Page& page, const Board& board);
void fill_board(const View& view, const Board& board);

}  // namespace breakroom::web
