#include <iostream>

#include "cmd/admin/handlers.h"
#include "lib/app/admin/disclosure.h"
#include "lib/prose/fields.h"

namespace breakroom::admin {

namespace {

actions::DisclosureRequest disclosure_request(Call& call) {
  return {PostRef::parse(call.post()), call.text("--reason"),
          crypto::DisclosureKey::find_in(call.text("--key"))};
}

}  // namespace

void delete_post(Call& call) {
  call.perform(call.has("--purge") ? acts::kPurge : acts::kDelete,
               {{"post", call.post()}, {"reason", call.text("--reason")}});
}

void move_thread(Call& call) {
  const PostRef moved = call.perform(acts::kMove, {{"post", call.post("THREAD")},
                                                   {"board", call.board("BOARD").name}})
                            .post.value();
  std::cout << thread_path(moved.board.str(), moved.thread) << '\n';
}

void preserve_thread(Call& call) {
  call.perform(call.has("--stop") ? acts::kStopPreserving : acts::kPreserve,
               {{"post", call.post("THREAD")}});
}

void ban(Call& call) {
  const auto days = call.number("--days", 1, kMostDays);
  call.perform(acts::kBan, {{"post", call.post()},
                            {"reason", call.text("--reason")},
                            {"days", days ? std::to_string(*days) : ""},
                            {"everywhere", "1"}});
}

void unban(Call& call) {
  if (!call.perform(acts::kUnban, {{"post", call.post()}}).has_changed)
    throw std::runtime_error("no ban was given for that post");
}

void disclose(Call& call) {
  const auto found = actions::disclose(call.context(), host_operator(), disclosure_request(call));
  if (found.address) {
    std::cout << found.address->reveal() << '\n';
  } else {
    std::cerr << "No address is known: the link to the account was erased, or the account came by "
                 "invite.\n";
  }
  if (found.client) std::cout << found.client->reveal() << '\n';
}

void bar_mailbox(Call& call) {
  const Date last_day = Clock().today() + Days(call.number("--days", 1, kMostDays).value_or(365));
  const bool lifts = call.has("--lift");
  if (!actions::bar_mailbox(call.context(), host_operator(), disclosure_request(call),
                            lifts ? std::nullopt : std::optional(last_day))) {
    throw std::runtime_error(
        "no mailbox is known: the link to the account was erased, or the account came by invite");
  }
  std::cout << (lifts ? "The mailbox is not barred"
                      : "The mailbox is barred until " + to_string(last_day))
            << ".\n";
}

}  // namespace breakroom::admin
