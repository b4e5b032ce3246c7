#include <nlohmann/json.hpp>

#include "fcgi/handlers.h"
#include "fcgi/view/posts.h"
#include "lib/accounts/invites.h"
#include "lib/accounts/sanctions.h"
#include "lib/posting/authorship.h"
#include "lib/posting/pending.h"

namespace breakroom::web {
namespace {

using Json = nlohmann::ordered_json;

Json posts_of(db::Tx& tx, std::int64_t id) {
  const auto own = posting::posts_of(tx, id, std::nullopt, 0);
  std::vector<PostKey> keys;
  keys.reserve(own.size());
  for (const posting::OwnPost& post : own) keys.push_back(post.key);
  std::map<PostKey, std::vector<std::string>> files;
  for (const boards::Post& post : boards::read_posts(tx, keys, boards::Sight::kReader)) {
    for (const media::File& file : post.files)
      files[post.key].push_back(media_path(post.board, file.file_name()));
  }
  Json posts = Json::array();
  for (const posting::OwnPost& post : own) {
    posts.push_back({{"board", post.board},
                     {"thread", post.key.thread},
                     {"post", post.key.post},
                     {"time", post.time},
                     {"title", post.title},
                     {"text", post.source},
                     {"files", files[post.key]},
                     {"hidden", post.is_hidden}});
  }
  return posts;
}

}  // namespace

// It has no address and no login, so that a copy on a work laptop names nobody.
Reply export_account(Visit& visit) {
  const accounts::Account& account = visit.account();
  db::Tx tx(visit.worker.db, db::Tx::Mode::kSnapshot);
  Json data = {{"created", account.created_on},     {"company", account.company},
               {"posts", posts_of(tx, account.id)}, {"pending", Json::array()},
               {"invites", Json::array()},          {"sanctions", Json::array()}};
  for (const posting::Pending& post : posting::pending_of(tx, account.id)) {
    data["pending"].push_back(
        {{"board", post.board}, {"title", post.content.title}, {"text", post.content.source}});
  }
  for (const accounts::Invite& invite : accounts::list_invites_of(tx, account.id)) {
    data["invites"].push_back({{"created", invite.created_on}, {"used", invite.used > 0}});
  }
  for (const accounts::Sanction& sanction : accounts::sanctions_of(tx, account.id)) {
    data["sanctions"].push_back({{"kind", sanction.is_ban ? "ban" : "warning"},
                                 {"time", sanction.created},
                                 {"reason", sanction.reason},
                                 {"appeal", sanction.appeal}});
  }
  return Reply{data.dump(2) + "\n", kJson}.with("Content-Disposition",
                                                R"(attachment; filename="export.json")");
}

}  // namespace breakroom::web
