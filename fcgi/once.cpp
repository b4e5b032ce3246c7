#include "fcgi/once.h"

#include <nlohmann/json.hpp>

#include "fcgi/session.h"
#include "lib/app/once.h"
#include "lib/store/crypto/digest.h"
#include "lib/store/crypto/random.h"

namespace breakroom::web {
namespace {

using Json = nlohmann::json;

constexpr std::int64_t kLongestValue = 255;
constexpr std::size_t kLongestSavedReply = 1 << 20;

Secret content_of(const Call& call, const Route& route) {
  std::vector<Form::Entry> fields = call.form.fields();
  if (route.repeat == Repeat::kSameReplyToAnyChoice) fields.clear();
  std::ranges::sort(fields);
  return Secret(
      Json{route.method, call.request.path(), fields, crypto::sha256(call.attachment)}.dump());
}

std::string stored(const Reply& reply) {
  return Json{reply.status, reply.type == kJson, reply.headers, reply.body}.dump();
}

Reply restored(const std::string& text) {
  const Json parts = Json::parse(text);
  return {
      .body = parts[3], .type = parts[1] ? kJson : kHtml, .status = parts[0], .headers = parts[2]};
}

}  // namespace

std::optional<Secret> once_value(const Call& call) {
  std::string value = call.form.text("once");
  if (value.empty()) value = call.request.param("HTTP_IDEMPOTENCY_KEY");
  if (std::ssize(value) > kLongestValue)
    throw Refusal(Code::kOnceTooLong, {{"limit", kLongestValue}});
  return value.empty() ? std::nullopt : std::optional(Secret(value));
}

std::string new_once_value() {
  return crypto::random_name(26);
}

Reply reply_once(Call& call, const Route& route, const std::function<Reply()>& act) {
  const auto value = once_value(call);
  if (!value || route.repeat == Repeat::kRunsAgain) return act();
  actions::Send send{.value = *value, .content = content_of(call, route)};
  // A form that anyone may send can sign its sender in, so the second send may have a token that
  // the first had not. And the first send of a member's form may have revoked theirs.
  if (route.who != Who::kAnyone) {
    const auto token = presented_keyed_token(call);
    if (!token) return act();
    send.sender = token->key.hash("sender");
    call.reply_owner = {token->account, token->id};
  }
  Reply reply;
  const auto earlier = actions::run_once(call.context(), send, [&] {
    reply = act();
    const bool is_saved =
        call.saves_reply && reply.status < 400 && reply.body.size() <= kLongestSavedReply;
    return is_saved ? std::optional(flash::Entry{stored(reply), call.reply_owner}) : std::nullopt;
  });
  return earlier ? restored(*earlier) : reply;
}

}  // namespace breakroom::web
