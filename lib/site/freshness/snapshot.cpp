#include "lib/site/freshness/snapshot.h"

#include <fcntl.h>

#include <algorithm>
#include <chrono>

#include "lib/forum/media/store.h"
#include "lib/people/accounts/blacklist.h"
#include "lib/site/site_state.h"
#include "lib/store/faults.h"

namespace breakroom::freshness {

namespace {

template <class Item>
std::string to_bytes(const std::vector<Item>& items) {
  return {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item)};
}

template <class Item>
std::vector<Item> from_bytes(std::string_view bytes) {
  std::vector<Item> items(bytes.size() / sizeof(Item));
  bytes.copy(reinterpret_cast<char*>(items.data()), items.size() * sizeof(Item));
  return items;
}

}  // namespace

void SnapshotWriter::update(const Context& context) {
  // Taken first: a slow query must not confirm a later time than it saw.
  timespec asked{};
  ::clock_gettime(CLOCK_REALTIME, &asked);
  std::filesystem::create_directories(context.config.paths.snapshot);
  const bool is_whole = files::version(context.config.paths.snapshot / "blacklist") &&
                        files::version(context.config.paths.snapshot / "sanctions") &&
                        files::version(context.config.paths.snapshot / "boards");

  ReadTx tx(context, db::kAutocommit);
  if (const auto version = site_state::blacklist_version(tx);
      version != blacklist_version_ || !is_whole) {
    files::replace_if_changed(context.config.paths.snapshot / "blacklist",
                              to_bytes(accounts::read_blacklist(tx)));
    blacklist_version_ = version;
  }
  // The version is read first, so the list has at least all that it covers.
  if (const auto version = sanctions::read_version(tx);
      version != sanctions_version_ || !is_whole) {
    files::replace_if_changed(context.config.paths.snapshot / "sanctions",
                              to_bytes(std::vector{version}) + to_bytes(sanctions::list_tags(tx)));
    sanctions_version_ = version;
  }
  if (std::string json = directory_json(tx); json != boards_json_ || !is_whole) {
    files::replace_if_changed(context.config.paths.snapshot / "boards", json);
    public_boards_.clear();
    const Directory directory = Directory::parse(json).value();
    for (const Board& board : directory.boards) {
      if (board.audience.is_public) public_boards_.insert(board.name);
    }
    boards_json_ = std::move(json);
  }
  files::Descriptor(context.config.paths.snapshot / "confirmed", O_WRONLY | O_CREAT)
      .set_mtime(asked);
  tx.commit();
  faults::Run run(context.db, "links to public files");
  run.attempt([&] { media::Store(context.config.paths.media).link_public_boards(public_boards_); });
  run.finish();
}

bool SnapshotReader::catch_up() {
  using namespace std::chrono_literals;
  const auto confirmed = files::version(folder_ / "confirmed");
  if (!confirmed) return false;
  if (confirmed != confirmed_) {
    const auto boards = files::version(folder_ / "boards");
    const auto blacklist = files::version(folder_ / "blacklist");
    const auto sanctions = files::version(folder_ / "sanctions");
    if (!boards || !blacklist || !sanctions) return false;
    if (boards != boards_version_) {
      auto parsed = Directory::parse(files::read(folder_ / "boards"));
      if (!parsed) return false;
      directory_ = std::make_shared<const Directory>(std::move(*parsed));
    }
    if (blacklist != blacklist_version_)
      blacklist_ = from_bytes<std::int64_t>(files::read(folder_ / "blacklist"));
    if (sanctions != sanctions_file_) {
      const std::string bytes = files::read(folder_ / "sanctions");
      sanctions_version_ =
          from_bytes<std::int64_t>(bytes.substr(0, sizeof sanctions_version_)).at(0);
      sanctions_ =
          from_bytes<sanctions::Listed>(std::string_view(bytes).substr(sizeof sanctions_version_));
      verdicts_.clear();
    }
    sanctions_file_ = sanctions;
    confirmed_ = confirmed;
    boards_version_ = boards;
    blacklist_version_ = blacklist;
  }
  const auto age = std::chrono::system_clock::now().time_since_epoch() -
                   std::chrono::nanoseconds(confirmed->mtime_ns);
  return age >= 0s && age < 2s;
}

bool SnapshotReader::is_revoked(const accounts::Token& token) const {
  return std::binary_search(blacklist_.begin(), blacklist_.end(), token.id.value()) ||
         std::binary_search(blacklist_.begin(), blacklist_.end(), token.epoch.value());
}

const Verdict& SnapshotReader::verdict_on(TokenId token,
                                          const std::function<crypto::AuthorKey()>& open_key) {
  constexpr std::size_t kMostVerdicts = 10'000;
  if (const auto known = verdicts_.find(token.value()); known != verdicts_.end())
    return known->second;
  if (verdicts_.size() >= kMostVerdicts) verdicts_.clear();
  Verdict verdict{{sanctions_version_}};
  const crypto::AuthorKey key = open_key();
  for (const auto& [tag, site_ban_end] : sanctions_) {
    if (!key.has_made(tag)) continue;
    verdict.matches.nonces.push_back(tag.nonce);
    verdict.banned_until = std::max(verdict.banned_until, Time(Seconds(site_ban_end)));
  }
  return verdicts_[token.value()] = std::move(verdict);
}

bool may_lack_removal(const Config& config, BoardId board) {
  constexpr std::int64_t kLagNanoseconds = 1'500'000'000;
  const auto mark = files::version(boards::removal_mark(config, board));
  const auto confirmed =
      files::version(config.paths.snapshot / "confirmed").value_or(files::Version());
  return mark && mark->mtime_ns + kLagNanoseconds > confirmed.mtime_ns;
}

double snapshot_age_seconds(const files::Path& folder) {
  const std::chrono::nanoseconds confirmed(
      files::version(folder / "confirmed").value_or(files::Version()).mtime_ns);
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  return std::chrono::duration<double>(now - confirmed).count();
}

}  // namespace breakroom::freshness
