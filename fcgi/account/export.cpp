#include <nlohmann/json.hpp>

#include "fcgi/handlers.h"
#include "fcgi/view/posts.h"
#include "lib/accounts/invites.h"
#include "lib/posts/authorships.h"
#include "lib/posts/pending.h"

namespace breakroom::web {
namespace {

using Json = nlohmann::ordered_json;

Json posts_of(db::Tx& tx, AccountId id) {
  const auto own = posts::posts_of(tx, id, std::nullopt, 0);
  std::vector<PostKey> keys;
  keys.reserve(own.size());
  for (const posts::OwnPost& post : own) keys.push_back(post.key);
  std::map<PostKey, std::vector<std::string>> files;
  for (const reading::Post& post : reading::read_posts(tx, keys, Include::kShown)) {
    for (const media::File& file : post.files)
      files[post.key].push_back(media_path(post.board, file.file_name()));
  }
  Json list = Json::array();
  for (const posts::OwnPost& post : own) {
    list.push_back({{"board", post.board},
                    {"thread", post.key.thread.value()},
                    {"post", post.key.post.value()},
                    {"time", post.time},
                    {"title", post.title},
                    {"text", post.source},
                    {"files", files[post.key]},
                    {"hidden", !post.shows}});
  }
  return list;
}

}  // namespace

// It has no address and no login, so that a copy on a work laptop names nobody.
Reply export_account(Visit& visit, const Member& member) {
  const accounts::Account& account = member.account;
  const Clock& clock = visit.worker.clock;
  db::Tx tx(visit.worker.db, db::Tx::Mode::kSnapshot);
  Json data = {{"created", to_string(account.created_on)},
               {"company", account.workplace ? account.workplace->company : ""},
               {"posts", posts_of(tx, account.id)},
               {"pending", Json::array()},
               {"invites", Json::array()},
               {"sanctions", Json::array()}};
  for (const posts::PendingPost& pending : posts::pending_of(tx, account.id, clock.now())) {
    data["pending"].push_back({{"board", pending.board},
                               {"title", pending.post.content.title},
                               {"text", pending.post.content.source}});
  }
  for (const accounts::Invite& invite : accounts::list_invites_of(tx, account.id, clock.today())) {
    data["invites"].push_back(
        {{"created", to_string(invite.created_on)}, {"used", invite.used > 0}});
  }
  for (const sanctions::Sanction& sanction : sanctions::sanctions_of(tx, account.id, clock.now())) {
    data["sanctions"].push_back({{"kind", name_of(sanction.kind)},
                                 {"time", sanction.created},
                                 {"reason", sanction.reason},
                                 {"appeal", sanction.appeal.value_or("")}});
  }
  return Reply{data.dump(2) + "\n", kJson}.with("Content-Disposition",
                                                R"(attachment; filename="export.json")");
}

}  // namespace breakroom::web
