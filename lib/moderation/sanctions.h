// Bans and warnings, always given through a post. Each is a row of its own, so that staff cannot
// tell a second ban from a first. Links say whose it is.
#pragma once

#include <map>

#include "lib/forum/posts/ids.h"
#include "lib/forum/posts/pending.h"
#include "lib/people/accounts/account.h"

namespace breakroom {

using SanctionId = db::Id<struct SanctionTag, std::int64_t>;

namespace sanctions {

BREAKROOM_NAMED_ENUM(Kind, kWarning, kBan)

// What a sanction is given for: a published post, a held one, or a held edit, which is both.
struct Offence {
  ThreadAddress address;
  std::optional<PostId> post;
  std::optional<PendingId> pending;
};

struct Terms {
  Kind kind;
  bool site_wide = false;
  std::string reason;
  std::optional<int> days;  // Without it, for good.

  // Returns true if these terms reach as far and last as long.
  bool cover(const Terms& other) const {
    return site_wide >= other.site_wide && (!days || (other.days && *days >= *other.days));
  }
};

struct Sanction : Terms {
  SanctionId id;
  BoardId board_id;
  std::string board;
  std::optional<ThreadNumber> thread;
  std::optional<PostId> post;
  std::string source;   // Read from the post, so it is empty once that is erased.
  std::string created;  // A time such as 2026-01-31T09:30Z.
  std::optional<std::string> ends;
  std::optional<std::string> appeal;
  bool appeal_denied = false;
  bool appeal_granted = false;  // The ban is then over.
  std::string answer;           // What staff wrote to the appellant, if anything.
};

void add(WriteTx& tx, AccountId account, const Offence& offence, const Terms& terms);

// Lists the sanctions in force, and those lifted on appeal in the last 30 days, newest first.
std::vector<Sanction> sanctions_of(ReadTx& tx, AccountId account);
bool has_unread_answer(ReadTx& tx, AccountId account);
void mark_seen(WriteTx& tx, AccountId account);

// The hold also lasts for as long as the account lives on as a recovered one.
void hold_posts_until(WriteTx& tx, AccountId account, Date last_day);
void mute_reports_until(WriteTx& tx, AccountId account, Date last_day);

struct Status {
  bool banned = false;          // It is banned from this board, or from the site.
  bool mailbox_banned = false;  // Another account on its mailbox is banned.
  bool warned = false;          // It has a warning that it has not seen.
  bool posts_held = false;
  bool reports_muted = false;
};

// Without a board, only bans from the whole site count.
Status status_of(ReadTx& tx, const accounts::Account& account, std::optional<BoardId> board);
bool has_any_ban(ReadTx& tx, AccountId account);

// The bans that were given on some boards, and perhaps every ban from the site.
struct BanScope {
  std::vector<BoardId> boards;
  bool all_site_bans = false;
};

// Lists the bans in force, open appeals first.
std::vector<Sanction> list_bans(ReadTx& tx, const BanScope& scope);
std::int64_t count_open_appeals(ReadTx& tx, const BanScope& scope);

// The bans and warnings in force that were given for the posts, newest first. A ban from a board
// stays there when the thread moves, and only `given_anywhere_for` then lists it.
std::vector<Sanction> given_for(ReadTx& tx, const std::vector<PostId>& posts);
std::vector<Sanction> given_anywhere_for(ReadTx& tx, const PostId& post);
// The days count from now. An appeal that was turned down can be made again.
void change_terms(WriteTx& tx, SanctionId id, const Terms& terms);

// Each of the post's sanctions in force as a text, which `restore_terms` takes.
std::map<std::string, std::string> saved_terms(ReadTx& tx, const PostId& post);
void restore_terms(WriteTx& tx, const std::string& saved);

// These give nothing for a ban that was lifted.
std::optional<Sanction> find_ban(ReadTx& tx, SanctionId id);
std::optional<Sanction> lock_ban(WriteTx& tx, SanctionId id);
bool is_against(ReadTx& tx, SanctionId id, AccountId account);

// Returns false if the ban has had its one appeal, or is over.
bool add_appeal(WriteTx& tx, SanctionId id, const std::string& text);
// Lifting grants an open appeal, and else leaves no trace.
void deny_appeal(WriteTx& tx, const Sanction& ban, const std::string& answer);
void lift(WriteTx& tx, const Sanction& sanction, const std::string& answer);
void remove_board_bans(WriteTx& tx, BoardId board);

bool names_mailbox(ReadTx& tx, MailboxId mailbox);

// Forgets the sanctions that ended over 30 days ago.
void expire(WriteTx& tx);

// An account that is banned from the site has no token, so its appeal form carries this instead.
// It is good for that one appeal and nothing else.
Secret appeal_pass(const Context& context, SanctionId id);
std::optional<SanctionId> read_appeal_pass(const Context& context, const Secret& pass);

}  // namespace sanctions
}  // namespace breakroom
