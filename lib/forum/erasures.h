// The table `erasures`: what has been erased or rewritten in the last year, so that a restore can
// do so again. They are sets. A record names one thing, and its month is the only time in it.
#pragma once

#include "lib/forum/posts/ids.h"
#include "lib/people/accounts/ids.h"
#include "lib/store/transaction.h"

namespace breakroom::erasures {

// Stored by name.
BREAKROOM_NAMED_ENUM(Kind,
                     kAccount,    // Its member deleted it.
                     kUnlinked,   // A post lost the link to its author.
                     kWithdrawn,  // Its author deleted a post, and so the link too.
                     kPurged,     // A post was erased for good, and with the first its thread.
                     kRewritten,  // A post's text, title, poll or a report's note was replaced.
                     kFile)       // A file was erased for good.

// What members erase. The action calls these.
void record_account(WriteTx& tx, AccountId account);
void record_unlinked(WriteTx& tx, const std::vector<PostId>& posts);
void record_withdrawn(WriteTx& tx, const std::vector<PostId>& posts);

// Whatever writes the rows calls these.
void record_purged(WriteTx& tx, const PostId& post);
void record_rewritten(WriteTx& tx, const PostId& post);
void record_file(WriteTx& tx, const std::string& name);

// A record goes a year after the end of its month.
void expire(WriteTx& tx);

struct Record {
  Kind kind = Kind::kAccount;
  std::string subject;
  std::string month;  // Its first day, such as 2026-01-01.

  std::optional<PostId> post() const;
};

std::string subject_of(const PostId& post);

// They come sorted.
std::vector<Record> read_all(ReadTx& tx);
// Stores them sorted. A thing that has a record of that kind already gets the later month.
void add(WriteTx& tx, const std::vector<Record>& records);

}  // namespace breakroom::erasures
