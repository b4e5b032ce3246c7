#include <iostream>

#include "cmd/admin/handlers.h"
#include "lib/app/admin/disclosure.h"
#include "lib/app/moderation/moderation.h"
#include "lib/app/moderation/moving.h"
#include "lib/prose/fields.h"

namespace breakroom::admin {

void delete_post(Call& call) {
  actions::act_on_posts(call.context(), host_operator(),
                        {.act = call.has("--purge") ? Act::kPurge : Act::kDelete,
                         .posts = {call.post()},
                         .ban = {call.text("--reason")}});
}

void move_thread(Call& call) {
  const PostRef moved = actions::move_thread(call.context(), host_operator(), call.post("THREAD"),
                                             BoardName::parse(call.board("BOARD").name));
  std::cout << thread_path(moved.board.str(), moved.thread) << '\n';
}

void keep_thread(Call& call) {
  actions::act_on_posts(
      call.context(), host_operator(),
      {call.has("--stop") ? Act::kStopKeeping : Act::kKeepForGood, {call.post("THREAD")}});
}

void ban(Call& call) {
  const actions::BanRequest request{.reason = call.text("--reason"),
                                    .days = call.number("--days", 1, kMostDays),
                                    .site_wide = true};
  actions::act_on_posts(call.context(), host_operator(),
                        {.act = Act::kBan, .posts = {call.post()}, .ban = request});
}

void unban(Call& call) {
  if (actions::lift_bans_for(call.context(), host_operator(), call.post()) == 0)
    throw std::runtime_error("no ban was given for that post");
}

void disclose(Call& call) {
  const auto found =
      actions::disclose(call.context(), host_operator(), call.post(), call.text("--reason"));
  if (found.address) {
    std::cout << found.address->reveal() << '\n';
  } else {
    std::cerr << "No address is known: the link to the account was erased, or the account came by "
                 "invite.\n";
  }
  if (found.client) std::cout << found.client->reveal() << '\n';
}

}  // namespace breakroom::admin
