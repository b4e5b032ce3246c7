// Bans, warnings and mutes. Each copies the tag of the post or report that it was given for, and
// applies to whoever's author key has made that tag. Each is a row of its own, so that staff cannot
// tell a second ban from a first.
#pragma once

#include <map>

#include "lib/base/paging.h"
#include "lib/forum/posts/ids.h"
#include "lib/forum/posts/pending.h"
#include "lib/moderation/access/reading.h"

namespace breakroom {

using SanctionId = db::Id<struct SanctionTag, std::int64_t>;

namespace sanctions {

BREAKROOM_NAMED_ENUM(Kind, kWarning, kBan, kMute)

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
  crypto::Tag tag;
  std::string answer;  // What staff wrote to the appellant, if anything.
};

void add(WriteTx& tx, const crypto::Tag& tag, const Offence& offence, const Terms& terms);

// Lists the bans and warnings in force, and those lifted on appeal in the last 30 days, newest
// first.
std::vector<Sanction> sanctions_of(ReadTx& tx, const Member& member);

// Writes only if there is a warning, or an answer to an appeal, that the member has yet to read.
void mark_read(WriteTx& tx, const Member& member);

struct Status {
  bool banned = false;  // They are banned from this board, or from the site.
  bool has_any_ban = false;
  bool warned = false;  // They have a warning that they have not read.
  bool has_unread_answer = false;
  bool reports_muted = false;
};

// Without a board, only bans from the whole site count.
Status status_of(ReadTx& tx, const Member& member, std::optional<BoardId> board);

// Returns true if anyone is banned from the board or the site. With `nonces`, only those bans
// count.
bool is_ban_in_force(ReadTx& tx, BoardId board);
bool is_ban_in_force(ReadTx& tx, BoardId board, const std::vector<std::int64_t>& nonces);

// What a host's snapshot has of each sanction.
struct Listed {
  crypto::Tag tag;
  std::int64_t site_ban_end = 0;  // In seconds since 1970, and 0 for any other sanction.
};

// The version grows with each commit that adds, removes or extends one.
std::int64_t read_version(ReadTx& tx);
std::vector<Listed> list_tags(ReadTx& tx);

// The bans that were given on some boards, and perhaps every ban from the site.
struct BanScope {
  std::vector<BoardId> boards;
  bool all_site_bans = false;
};

// Lists the bans in force, open appeals first.
Paged<Sanction> list_bans(ReadTx& tx, const BanScope& scope, const PageRequest& wanted);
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

// Returns false if the ban has had its one appeal, or is over.
bool add_appeal(WriteTx& tx, SanctionId id, const std::string& text);
// Lifting grants an open appeal, and else leaves no trace.
void deny_appeal(WriteTx& tx, const Sanction& ban, const std::string& answer);
void lift(WriteTx& tx, const Sanction& sanction, const std::string& answer);
void remove_board_bans(WriteTx& tx, BoardId board);

// Forgets the sanctions that ended over 30 days ago.
void expire(WriteTx& tx);

// An account that is banned from the site has no token, so its appeal form carries this instead.
// It is good for that one appeal and nothing else.
Secret appeal_pass(const Context& context, SanctionId id);
std::optional<SanctionId> read_appeal_pass(const Context& context, const Secret& pass);

}  // namespace sanctions
}  // namespace breakroom
