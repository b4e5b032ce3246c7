#include "fcgi/step.h"

#include <nlohmann/json.hpp>

#include "fcgi/routes.h"
#include "fcgi/session.h"
#include "lib/actions/once.h"
#include "lib/crypto/digest.h"
#include "lib/crypto/random.h"
#include "lib/text/text.h"

namespace breakroom::web {
namespace {

// It has the keys of the browser's latest steps, the newest first, and ends with the browser.
constexpr std::string_view kStepsCookie = "steps";
constexpr std::size_t kMostSteps = 8;

std::vector<std::string> presented_keys(const Visit& visit) {
  std::vector<std::string> keys = text::split(std::string(visit.request.cookie(kStepsCookie)), ".");
  keys.resize(std::min(keys.size(), kMostSteps));
  return keys;
}

std::string handle_of(const std::string& key) {
  return crypto::sha256("step " + key).substr(0, 20);
}

// One page cannot be made to show another's fields.
Secret key_at(std::string_view path, const std::string& key) {
  return Secret(key + std::string(path));
}

Reply draw_step(const Visit& visit, const std::string& path, std::vector<Form::Entry> fields) {
  Visit step(visit.worker, visit.request);
  const Route* route = find_route("GET", path, step.path);
  if (route == nullptr) throw std::logic_error("no page for a step");
  step.form = Form(std::move(fields));
  step.role = visit.role;
  step.is_step = true;
  return call(route->handler, step, guard(step, route->who));
}

}  // namespace

Reply redirect_to_step(Visit& visit, const std::string& path, std::vector<Form::Entry> fields) {
  answers::Answer step{nlohmann::json(fields).dump(), visit.answer_owner};
  step.text.resize(step.text.size() | 1023, ' ');  // A dump must not show an address's length.
  Reply page = draw_step(visit, path, std::move(fields));
  if (page.status >= 400 || !visit.request.bearer_token().empty()) return page;

  if (const auto token = presented_token(visit); token && !step.owner) step.owner = token->account;
  const std::string key = crypto::random_name(26);
  if (!actions::keep_step(visit.context(), key_at(path, key), step)) return page;
  std::vector<std::string> earlier = presented_keys(visit);
  if (earlier.size() == kMostSteps) earlier.pop_back();
  std::string keys = key;
  for (const std::string& other : earlier) keys.append(".").append(other);
  return with_cookie(visit, redirect(path + "?step=" + handle_of(key)),
                     {kStepsCookie, keys, std::nullopt});
}

Reply show_step(Visit& visit, const std::string& path, std::vector<Form::Entry> fields) {
  visit.keeps_answer = false;
  return redirect_to_step(visit, path, std::move(fields));
}

void load_step(Visit& visit) {
  const std::string handle = visit.form.text("step");
  if (handle.empty()) return;
  const std::vector<std::string> keys = presented_keys(visit);
  const auto key = std::ranges::find(keys, handle, handle_of);
  if (key == keys.end()) return;
  const auto kept = actions::recall_step(visit.context(), key_at(visit.request.path(), *key));
  if (!kept) return;
  visit.form = Form(nlohmann::json::parse(*kept).get<std::vector<Form::Entry>>());
  visit.is_step = true;
}

void require_step(const Visit& visit) {
  if (!visit.is_step) throw Refusal(Code::kStepGone);
}

Reply without_steps(const Visit& visit, Reply reply) {
  return with_cookie(visit, std::move(reply), {kStepsCookie, "", Seconds(0)});
}

}  // namespace breakroom::web
