// Bans and warnings, always given through a post. Each is a row of its own, so that staff cannot
// tell a second ban from a first. Links say whose it is.
#pragma once

#include "lib/forum/posts/key.h"
#include "lib/people/accounts/account.h"

namespace breakroom {

using SanctionId = db::Id<struct SanctionTag, std::int64_t>;

namespace sanctions {

BREAKROOM_NAMED_ENUM(Kind, kWarning, kBan)

// What a sanction was given for.
struct Offence {
  BoardId board;
  std::optional<PostId> post;  // A post that was never published has no key.
  std::string source;
};

struct Terms {
  Kind kind;
  bool site_wide = false;
  std::string reason;
  std::optional<Time> ends;  // Without it, for good.
};

struct Sanction {
  SanctionId id;
  Kind kind;
  bool site_wide = false;
  Offence offence;
  std::string board;
  std::string reason;
  std::string created;  // As 2026-01-31T09:30Z.
  std::optional<std::string> ends;
  std::optional<std::string> appeal;
  bool appeal_denied = false;
  bool appeal_granted = false;  // The ban is then over.
  std::string answer;           // What staff wrote to the appellant, if anything.
  std::optional<int> days;      // Its whole length.
};

void add(const Context& context, db::Tx& tx, AccountId account, const Offence& offence,
         const Terms& terms);

// Those in force, and those lifted on appeal in the last 30 days. Newest first.
std::vector<Sanction> sanctions_of(const Context& context, db::Tx& tx, AccountId account);
bool has_unread_answer(const Context& context, db::Tx& tx, AccountId account);
void mark_seen(const Context& context, db::Tx& tx, AccountId account);

// The hold also lasts for as long as the account lives on as a recovered one.
void hold_posts_until(const Context& context, db::Tx& tx, AccountId account, Date last_day);
void mute_reports_until(const Context& context, db::Tx& tx, AccountId account, Date last_day);

struct Status {
  bool banned = false;          // From this board, or from the site.
  bool mailbox_banned = false;  // Another account on its mailbox is.
  bool warned = false;          // It has a warning that it has not seen.
  bool posts_held = false;
  bool reports_muted = false;
};

// Without a board, only bans from the whole site count.
Status status_of(const Context& context, db::Tx& tx, const accounts::Account& account,
                 std::optional<BoardId> board);
bool has_any_ban(const Context& context, db::Tx& tx, AccountId account);

// The bans that were given on some boards, and perhaps every ban from the site.
struct BanScope {
  std::vector<BoardId> boards;
  bool all_site_bans = false;
};

// Those in force, open appeals first.
std::vector<Sanction> list_bans(db::Tx& tx, const BanScope& scope, Time now);
std::int64_t count_open_appeals(db::Tx& tx, const BanScope& scope, Time now);

// The bans and warnings in force that were given for the posts, newest first.
std::vector<Sanction> given_for(db::Tx& tx, const std::vector<PostId>& posts, Time now);
// Of those in force. A post has one, unless 0.1.0 gave it more.
std::optional<Sanction> sternest_ban_for(db::Tx& tx, const PostId& post, Time now);
// Its days count from now.
void change_terms(db::Tx& tx, SanctionId id, const Terms& terms, Time now);

// These two leave out a ban that was lifted.
std::optional<Sanction> lock_ban(db::Tx& tx, SanctionId id);
std::vector<Sanction> lock_bans_for(db::Tx& tx, const PostId& post);
bool is_against(const Context& context, db::Tx& tx, SanctionId id, AccountId account);

// False if the ban has had its one appeal, or is over.
bool add_appeal(db::Tx& tx, SanctionId id, const std::string& text, Time now);
// A granted appeal ends the ban.
enum class Ruling { kGranted, kDenied };
void answer_appeal(const Context& context, db::Tx& tx, SanctionId id, Ruling ruling,
                   const std::string& answer);
void remove(db::Tx& tx, SanctionId id);
void remove_board_bans(db::Tx& tx, BoardId board);

// A sanction keeps a copy of its post's text. An opening post's erasure covers its thread.
void replace_copies(db::Tx& tx, const PostId& post, const std::string& source);
void erase_copies(db::Tx& tx, const std::vector<PostId>& posts);

bool names_mailbox(const Context& context, db::Tx& tx, MailboxId mailbox);

// Of ids as links name them.
std::vector<std::string> those_that_exist(db::Tx& tx, const std::vector<std::string>& ids);

// Forgets those that ended over 30 days ago.
void expire(db::Tx& tx, Time now);

// An account that is banned from the site has no token, so its appeal form carries this instead.
// It is good for that one appeal and nothing else.
Secret appeal_pass(const Context& context, SanctionId id);
std::optional<SanctionId> read_appeal_pass(const Context& context, const Secret& pass);

}  // namespace sanctions
}  // namespace breakroom
