#include "fcgi/step.h"

#include <nlohmann/json.hpp>

#include "fcgi/handlers.h"
#include "fcgi/routes.h"
#include "fcgi/session.h"
#include "fcgi/view/page.h"
#include "lib/app/once.h"
#include "lib/prose/text/text.h"
#include "lib/store/crypto/digest.h"
#include "lib/store/crypto/random.h"

namespace breakroom::web {
namespace {

// It has the keys of the browser's latest steps, the newest first, and ends with the browser.
constexpr std::string_view kStepsCookie = "steps";
constexpr std::size_t kMostSteps = 8;

std::vector<std::string> presented_keys(const Call& call) {
  std::vector<std::string> keys = text::split(std::string(call.request.cookie(kStepsCookie)), ".");
  keys.resize(std::min(keys.size(), kMostSteps));
  return keys;
}

std::string handle_of(const std::string& key) {
  return crypto::sha256("step " + key).substr(0, 20);
}

// One page cannot be made to show another's fields.
Secret key_at(std::string_view path, const std::string& key) {
  return Secret("step " + key + std::string(path));
}

Reply draw_step(const Call& call, const std::string& path, std::vector<Form::Entry> fields) {
  Call step(call.worker, call.request);
  const Route* route = find_route("GET", path, step.path);
  if (route == nullptr) throw std::logic_error("no page for a step");
  step.form = Form(std::move(fields));
  step.role = call.role;
  step.is_step = true;
  return run_handler(route->handler, step, guard(step, route->who));
}

}  // namespace

Reply redirect_to_step(Call& call, const std::string& path, std::vector<Form::Entry> fields) {
  flash::Entry step{nlohmann::json(fields).dump(), call.reply_owner};
  step.text.resize(step.text.size() | 1023, ' ');  // A dump must not show an address's length.
  Reply page = draw_step(call, path, std::move(fields));
  if (page.status >= 400 || !call.request.bearer_token().empty()) return page;

  const auto token = presented_keyed_token(call);
  if (token && !step.owner) step.owner = {token->account, token->id};
  // One row for all of a member's steps would tie those about a post to those about the account.
  std::string payer = step.owner ? step.owner->account.str() : "visitors";
  if (token && step.owner->account == token->account)
    payer = token->key.hash("steps",
                            path == "/_question" ? call.request.path() : std::string_view(path));
  const std::string key = crypto::random_name(26);
  if (!actions::save_flash(call.context(), key_at(path, key), step, payer)) return page;
  std::vector<std::string> earlier = presented_keys(call);
  if (earlier.size() == kMostSteps) earlier.pop_back();
  std::string keys = key;
  for (const std::string& other : earlier) keys.append(".").append(other);
  return with_cookie(call, redirect(path + "?step=" + handle_of(key)),
                     {kStepsCookie, keys, std::nullopt});
}

Reply show_step(Call& call, const std::string& path, std::vector<Form::Entry> fields) {
  call.saves_reply = false;
  return redirect_to_step(call, path, std::move(fields));
}

void load_step(Call& call) {
  const std::string handle = call.form.text("step");
  if (handle.empty()) return;
  const std::vector<std::string> keys = presented_keys(call);
  const auto key = std::ranges::find(keys, handle, handle_of);
  if (key == keys.end()) return;
  const auto kept = actions::recall_flash(call.context(), key_at(call.request.path(), *key));
  if (!kept) return;
  call.form = Form(nlohmann::json::parse(*kept).get<std::vector<Form::Entry>>());
  call.is_step = true;
}

void require_step(const Call& call) {
  if (!call.is_step) throw Refusal(Code::kStepGone);
}

Reply without_steps(const Call& call, Reply reply) {
  return with_cookie(call, std::move(reply), {kStepsCookie, "", Seconds(0)});
}

Reply redirect_to_done(Call& call, PhraseKey title, PhraseKey notice, const std::string& back) {
  return redirect_to_step(
      call, "/_done",
      {{"title", std::string(title.str())}, {"notice", std::string(notice.str())}, {"back", back}});
}

Reply show_done(Call& call) {
  require_step(call);
  const Page page(call, "message.html", call.phrases().look_up(call.form.text("title")));
  page.set_if_any("NOTICE", call.phrases().look_up(call.form.text("notice")))
      .set_if_any("RETURN", call.form.text("back"));
  return page.reply();
}

}  // namespace breakroom::web
