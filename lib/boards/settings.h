// Making and changing boards, and what holds for all of them.
#pragma once

#include "lib/boards/board.h"
#include "lib/media/store.h"

namespace breakroom::boards {

inline constexpr int kMostThreads = 1'000'000;
inline constexpr int kMostPosts = 10'000;

// Both check the settings, and take their domains as typed.
int add_board(db::Tx& tx, const BoardName& name, const Settings& settings);
void change_board(db::Tx& tx, const media::Store& store, const Board& board,
                  const Settings& settings);

// The two settings that moderators change, and that those two leave alone.
void restrain_board(db::Tx& tx, int board_id, bool read_only, int slow_seconds);

// A closed site shows nothing but the way in to those who are not signed in.
void set_site_closed(db::Tx& tx, const media::Store& store, bool closed);

// Gives every page a new Last-Modified.
void outdate_all_pages(db::Tx& tx);

// Outdates all pages if another release drew them.
void announce_release(db::Tx& tx, const std::string& fingerprint);

// Lets nginx serve the files of the public boards, and of no others.
void link_public_media(const Directory& directory, const media::Store& store);

}  // namespace breakroom::boards
