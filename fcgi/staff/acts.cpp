#include "fcgi/staff/acts.h"

#include <nlohmann/json.hpp>

#include "fcgi/handlers.h"
#include "fcgi/pools.h"
#include "fcgi/session.h"
#include "lib/app/once.h"
#include "lib/store/crypto/random.h"

namespace breakroom::web {
namespace {

// The forms that lead elsewhere than to the page at their own path.
constexpr std::pair<std::string_view, const char*> kPagesAfter[] = {
    {"/mod/post", "/mod"},
    {"/mod/move", "/mod"},
    {"/mod/undo", "/mod"},
    {"/mod/held", "/mod#held"},
    {"/admin/board", "/mod/boards"},
    {"/admin/name", "/mod/boards"},
    {"/admin/site", "/mod/boards"},
    {"/admin/import", "/admin/companies"},
    {"/admin/setup/companies", "/admin/setup"},
    {"/admin/setup/board", "/admin/setup"},
    {"/admin/setup/contact", "/admin/setup"},
    {"/admin/setup/invites", "/admin/setup"}};

// A form's way back may still name the receipt before this one, which is then its last argument.
std::string with_receipt(const std::string& path, const Secret& handle) {
  const std::size_t anchor = std::min(path.find('#'), path.size());
  const std::string page =
      path.substr(0, std::min({anchor, path.find("?receipt="), path.find("&receipt=")}));
  return page + (page.find('?') == std::string::npos ? "?" : "&") + "receipt=" + handle.reveal() +
         path.substr(anchor);
}

// Only its owner can recall a receipt.
Secret secret_of(const Staff& owner, const Secret& handle) {
  return Secret("receipt " + owner.account.value().str() + " " + handle.reveal());
}

std::optional<nlohmann::json> recall(const Call& call, const Staff& staff) {
  const Secret handle = call.form.secret("receipt");
  if (handle.reveal().empty()) return std::nullopt;
  const auto saved = actions::recall_flash(call.context(), secret_of(staff, handle));
  return saved ? std::optional(nlohmann::json::parse(*saved)) : std::nullopt;
}

}  // namespace

std::string page_after_form(const Call& call, const std::optional<PostRef>& post) {
  const std::string_view path = call.request.path();
  const std::string back = local_path(call.form.text("back"), "");
  // A thread's page is where the thread is now, since the act may have moved it.
  if (post && (back.empty() || (back.starts_with("/mod/thread") &&
                                back.find("post=" + post->board.str() + "/" + post->thread.str() +
                                          "/") == std::string::npos)))
    return "/mod/thread?post=" + post->str() + (path == "/mod/move" ? "" : "#p" + post->post.str());
  const auto* row = std::ranges::find(kPagesAfter, path, [](const auto& one) { return one.first; });
  return !back.empty() ? back : row != std::end(kPagesAfter) ? row->second : std::string(path);
}

bool wants_receipt(const Call& call) {
  return !call.form.text("once").empty();
}

Reply redirect_with_receipt(const Call& call, const Staff& staff, const acts::Outcome& outcome) {
  std::string page = page_after_form(call, outcome.post);
  if (!outcome.post && page.starts_with("/mod/thread")) page = "/mod";  // It was purged.
  if (!wants_receipt(call)) {
    if (call.request.path() == "/mod/post") page = page_after_form(call);
    return call.form.has("back") || page.find_first_of("?#") != std::string::npos
               ? redirect(page)
               : redirect_done(page, "done.acted");
  }
  // The queue goes on to the next case, and an undo comes back to this one.
  const bool is_queue = outcome.post && page.substr(0, page.find_first_of("?#")) == "/mod";
  const std::string back =
      is_queue ? page.substr(0, page.find('#')) + "#" + case_anchor(*outcome.post) : page;
  const nlohmann::json receipt{{"text", outcome.said.say(call.phrases())},
                               {"inverse", outcome.inverse},
                               {"button", call.say(outcome.undo_button)},
                               {"back", back}};
  const Secret handle(crypto::random_name(26));
  actions::save_flash(call.context(), secret_of(staff, handle),
                      {receipt.dump(), reply_owner_for(call, staff.account.value())});
  return redirect(with_receipt(page, handle));
}

void fill_receipt(const Call& call, const Staff& staff, const View& page) {
  const auto saved = call.request.method() == "GET" ? recall(call, staff) : std::nullopt;
  if (!saved) return;
  const View receipt = page.add("RECEIPT").set("TEXT", saved->value("text", ""));
  if (saved->value("inverse", "").empty()) return;
  receipt.add("UNDO")
      .set("HANDLE", call.form.text("receipt"))
      .set("BACK", saved->value("back", ""))
      .set("BUTTON", saved->value("button", ""));
}

void fill_seen(const Call& call, const View& form, const std::string& present, bool is_returned) {
  const bool was_told = !is_returned || call.was_refused(Code::kChangedMeanwhile);
  form.set("SEEN", (is_returned ? call.form.text("seen") : "") + (was_told ? present : ""));
}

std::string case_anchor(const PostRef& post) {
  return "c-" + post.board.str() + "-" + post.thread.str() + "-" + post.post.str();
}

Reply perform_act(Call& call, const Staff& staff) {
  const std::string_view path = call.request.path();
  const acts::Act& act =
      acts::find_act(std::string(path.substr(path.rfind('/') + 1)), call.form.text("act"));
  if (act.is_slow) require_pool(call, Pool::kSlow);
  return redirect_with_receipt(call, staff, acts::perform(call.context(), staff, act, call.form));
}

Reply undo_act(Call& call, const Staff& staff) {
  const auto saved = recall(call, staff);
  if (!saved || saved->value("inverse", "").empty()) throw Refusal(Code::kUndoExpired);
  return redirect_with_receipt(call, staff,
                               acts::undo(call.context(), staff, saved->at("inverse"), call.form));
}

}  // namespace breakroom::web
