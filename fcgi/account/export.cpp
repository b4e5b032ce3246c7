#include "fcgi/account/export.h"

#include <nlohmann/json.hpp>

#include "fcgi/handlers.h"
#include "fcgi/view/posts.h"
#include "lib/app/reading/own_posts.h"
#include "lib/people/accounts/invites.h"
#include "lib/store/crypto/digest.h"

namespace breakroom::web {
namespace {

using Json = nlohmann::ordered_json;

// A file's address is of no use once the account or the post is gone, so its bytes go in too.
class Attachments {
 public:
  Json of(const files::Path& folder, const std::vector<media::File>& files) {
    Json list = Json::array();
    for (const media::File& file : files) {
      // A document goes in with all its pages, or with none.
      const bool fits = file.bytes <= room_;
      if (fits) room_ -= file.bytes;
      for (const std::string& name : file.file_names()) {
        const bool has_bytes = fits && files::version(folder / name);
        list.push_back(
            {{"name", name},
             {"description", file.description},
             {"base64", has_bytes ? Json(crypto::to_base64(files::read(folder / name))) : Json()}});
      }
    }
    return list;
  }

 private:
  std::int64_t room_ = std::int64_t{kExportMegabytes} << 20;
};

}  // namespace

Reply export_of(const Call& call, const Member& member) {
  const accounts::Account& account = member.account;
  const media::Store store(call.config.paths.media);
  Json data = {{"created", to_string(account.created_on)},
               {"company", account.workplace ? account.workplace->company : ""},
               {"invited_to", account.invited_to ? account.invited_to->company : ""},
               {"posts", Json::array()},
               {"pending", Json::array()},
               {"invites", Json::array()},
               {"sanctions", Json::array()}};
  Attachments attachments;
  for (const reading::OwnPending& pending : call.query(reading::read_own_pending, member.key)) {
    const posts::Content& content = pending.post.content;
    data["pending"].push_back({{"board", pending.address.board},
                               {"title", content.title},
                               {"text", content.source},
                               {"poll", content.poll},
                               {"attachments", attachments.of(store.withheld(), pending.files)}});
  }
  for (const reading::OwnPost& post :
       call.query(reading::read_own_posts, member.key, std::nullopt, 0)) {
    Json paths = Json::array();
    for (const media::File& file : post.files) {
      for (const std::string& name : file.file_names())
        paths.push_back(media_path(post.address.board, name));
    }
    data["posts"].push_back(
        {{"board", post.address.board},
         {"thread", post.address.thread.value()},
         {"post", post.id.number.value()},
         {"time", post.time},
         {"title", post.title},
         {"text", post.source},
         {"poll", post.poll},
         {"files", paths},
         {"attachments", attachments.of(store.served(post.address.board), post.files)},
         {"hidden", !post.shows},
         {"deletion_reason", post.deletion_reason}});
  }
  for (const accounts::Invite& invite : call.query(accounts::list_invites_of, account.id))
    data["invites"].push_back(
        {{"created", to_string(invite.created_on)}, {"used", invite.used > 0}});
  for (const sanctions::Sanction& sanction : call.query(sanctions::sanctions_of, member)) {
    data["sanctions"].push_back({{"kind", name_of(sanction.kind)},
                                 {"time", sanction.created},
                                 {"reason", sanction.reason},
                                 {"appeal", sanction.appeal.value_or("")},
                                 {"answer", sanction.answer},
                                 {"lifted", sanction.appeal_granted}});
  }
  Reply reply{data.dump(2).append("\n"), kJson};
  reply.with("Content-Disposition", R"(attachment; filename="export.json")");
  return reply;
}

Reply export_account(Call& call, const Member& member) {
  return export_of(call, member);
}

}  // namespace breakroom::web
