// Members' reports, outsiders' takedown requests, and the queue that they make.
#pragma once

#include <array>

#include "lib/accounts/account.h"
#include "lib/boards/board.h"
#include "lib/boards/post.h"

namespace breakroom::moderation {

// The phrase `reason.NAME` words each, and "takedown" too.
inline constexpr std::array kReasons{"private_person", "abuse", "spam", "illegal", "other"};

struct Report {
  std::string reason;
  std::string note;
};

// A second report by one account replaces its first. Enough of them from established members hide
// the post, so call media::settle_after_commit.
void report(const Site& site, db::Tx& tx, const accounts::Account& account, const PostKey& key,
            const Report& report);

// Refuses a missing post only on a public board: of any other, an outsider learns nothing.
void request_takedown(const Site& site, db::Tx& tx, const PostRef& post, std::string_view note);

// A reported post.
struct Case {
  boards::Post post;
  std::string title;                  // Of its thread.
  std::vector<boards::Post> context;  // The opening post, the one before it, and those it quotes.
  std::vector<Report> reports;
};

struct Queue {
  // The first hundred: hidden posts, named people, then the most reported.
  std::vector<Case> cases;
  std::int64_t total = 0;
};

Queue read_queue(db::Tx& tx, const std::vector<int>& board_ids);

void close_reports(db::Tx& tx, const PostKey& key);

// Closes the reports, shows the post again if they hid it, and keeps later ones from hiding it.
void keep_post(db::Tx& tx, const PostKey& key);

// For 30 days.
void mute_reporters(db::Tx& tx, const PostKey& key);

}  // namespace breakroom::moderation
