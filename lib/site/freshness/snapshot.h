// The host's copy of the blacklist, the sanctions' tags and the boards, so that a token check or a
// board's 304 costs no query. It is four files: `blacklist`, `sanctions` and `boards`, each
// replaced only when it changes, and `confirmed`, whose mtime says when all were last known to be
// right.
#pragma once

#include <cstdint>
#include <set>
#include <vector>

#include <functional>
#include <unordered_map>
#include "lib/base/files/files.h"
#include "lib/moderation/sanctions.h"
#include "lib/people/accounts/token.h"
#include "lib/site/freshness/directory.h"

namespace breakroom::freshness {

class SnapshotWriter {
 public:
  // Writes the snapshot, and links the public boards' media.
  void update(const Context& context);

 private:
  std::optional<std::int64_t> blacklist_version_;
  std::optional<std::int64_t> sanctions_version_;
  std::string boards_json_;
  std::set<std::string> public_boards_;
};

// What the snapshot's sanctions mean for one token.
struct Verdict {
  SanctionMatches matches;
  Time banned_until;  // Until then, only the database can say if its owner may read.
};

class SnapshotReader {
 public:
  explicit SnapshotReader(files::Path folder) : folder_(std::move(folder)) {}

  // Loads what has changed. Returns false if the refresher has not confirmed it for two seconds:
  // ask the database then.
  bool catch_up();

  // Returns the last directory that was loaded, however old. It is null before the first.
  std::shared_ptr<const Directory> directory() const { return directory_; }
  bool is_revoked(const accounts::Token& token) const;

  // Tries the token's key on every tag, once for each version of the sanctions.
  const Verdict& verdict_on(TokenId token, const std::function<crypto::AuthorKey()>& open_key);

 private:
  files::Path folder_;
  std::optional<files::Version> confirmed_;
  std::optional<files::Version> boards_version_;
  std::optional<files::Version> blacklist_version_;
  std::optional<files::Version> sanctions_file_;
  std::shared_ptr<const Directory> directory_;
  std::vector<std::int64_t> blacklist_;
  std::int64_t sanctions_version_ = 0;
  std::vector<sanctions::Listed> sanctions_;
  std::unordered_map<std::int64_t, Verdict> verdicts_;
};

// A removal reaches the snapshot a second or two after its commit, or never if the database stops
// just then. So whoever commits one also marks it on their host.
bool may_lack_removal(const Config& config, BoardId board);

// Counts from when the refresher last confirmed the host's snapshot, or from 1970 if it never has.
double snapshot_age_seconds(const files::Path& folder);

}  // namespace breakroom::freshness
