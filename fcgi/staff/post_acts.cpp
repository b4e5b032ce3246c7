// The form at /mod/post: what it asks first, and what it says afterwards.
#include <algorithm>

#include "fcgi/handlers.h"
#include "fcgi/question.h"
#include "fcgi/staff/post_request.h"
#include "fcgi/staff/receipt.h"
#include "fcgi/staff/staff_page.h"
#include "fcgi/step.h"

namespace breakroom::web {
namespace {

using actions::ChangedPost;
using actions::PostActRequest;
using Changes = std::vector<ChangedPost>;

// Each act, and the one that takes it back.
constexpr std::pair<Act, Act> kUndoneBy[] = {{Act::kDelete, Act::kRestore},
                                             {Act::kRestore, Act::kDelete},
                                             {Act::kKeep, Act::kReopen},
                                             {Act::kPin, Act::kUnpin},
                                             {Act::kUnpin, Act::kPin},
                                             {Act::kKeepForGood, Act::kStopKeeping},
                                             {Act::kStopKeeping, Act::kKeepForGood},
                                             {Act::kLock, Act::kUnlock},
                                             {Act::kUnlock, Act::kLock},
                                             {Act::kLockDuplicate, Act::kUnlock},
                                             {Act::kRetitle, Act::kRetitle},
                                             {Act::kSpoiler, Act::kUnspoiler},
                                             {Act::kUnspoiler, Act::kSpoiler},
                                             {Act::kDeleteFile, Act::kRestoreFile},
                                             {Act::kRestoreFile, Act::kDeleteFile},
                                             {Act::kBlockFile, Act::kUnblockFile},
                                             {Act::kUnblockFile, Act::kBlockFile},
                                             {Act::kWarn, Act::kUnwarn},
                                             {Act::kBan, Act::kUnban},
                                             {Act::kDeleteAndBan, Act::kRestoreAndUnban}};

bool gives_ban(Act act) {
  return act == Act::kBan || act == Act::kDeleteAndBan;
}

// As "b/7/2", or "3 posts".
std::string in_words(const Call& call, const std::vector<PostRef>& refs) {
  return refs.size() == 1 ? refs[0].str()
                          : call.say("receipt.posts", {{"count", std::ssize(refs)}});
}

// Without the form's `back`, the post among the others of its thread.
std::string way_back(const Form& form, const PostRef& first) {
  return local_path(form.text("back"), "/mod/thread?post=" + first.str() + "#p" + first.post.str());
}

std::optional<Question> question_for(const Call& call, const PostActRequest& request) {
  const auto question = [&](PhraseKey text, PhraseKey button) {
    const PhraseArgs values{
        {"posts", in_words(call, request.posts)},
        {"threads", std::ranges::count_if(request.posts, &PostRef::opens_thread)}};
    return Question{call.say(text, values), button, way_back(call.form, request.posts[0])};
  };
  switch (request.act) {
    case Act::kPurge:
      return question("ask.purge", "mod.purge");
    case Act::kPurgeFile:
      return question("ask.purge_file", "mod.purge_file");
    case Act::kClearAuthor:
      return question("ask.clear_author", "mod.clear_author");
    default:
      return std::nullopt;
  }
}

// False where the opposite act would do more than take this one back.
bool is_undone_exactly(const PostActRequest& request, const ChangedPost& post) {
  switch (request.act) {
    case Act::kBan:
      return !post.had_ban;
    case Act::kDeleteAndBan:
      return !post.had_ban && post.before.state != PostState::kDeleted;
    case Act::kRestore:
      return post.before.state == PostState::kDeleted;
    case Act::kRetitle:
      return request.posts.size() == 1 && post.ref.opens_thread();
    case Act::kSpoiler:
    case Act::kUnspoiler:
    case Act::kDeleteFile:
    case Act::kRestoreFile:
    case Act::kBlockFile:
    case Act::kUnblockFile:
      return request.file.has_value();
    default:
      return true;
  }
}

std::optional<Undo> undo_of(const PostActRequest& request, const Changes& changes,
                            const std::string& back) {
  const auto* row = std::ranges::find(kUndoneBy, request.act, &std::pair<Act, Act>::first);
  const auto is_exact = [&](const ChangedPost& post) { return is_undone_exactly(request, post); };
  if (row == std::end(kUndoneBy) || request.is_undo || !std::ranges::all_of(changes, is_exact))
    return std::nullopt;
  // The queue goes on to the next case, and an undo comes back to this one.
  const bool is_from_queue = back.substr(0, back.find('#')) == "/mod";
  Undo undo{"/mod/post",
            {{"act", name_of(row->second)},
             {"undo", "1"},
             {"ask", "1"},
             {"back", is_from_queue ? "/mod#" + case_anchor(changes[0].ref) : back}}};
  for (const ChangedPost& post : changes) undo.fields.emplace_back("post", post.ref.str());
  if (request.file) undo.fields.emplace_back("file", *request.file);
  if (request.act == Act::kRetitle) undo.fields.emplace_back("title", changes[0].before.title);
  if (request.act == Act::kBlockFile) undo.button = "mod.unblock_file";
  if (request.act == Act::kLockDuplicate) undo.button = "mod.unlock";
  return undo;
}

std::string what_was_done(const Call& call, const PostActRequest& request, const Changes& changes) {
  if (changes.empty()) {
    return call.say(
        gives_ban(request.act) ? PhraseKey("receipt.banned_before") : PhraseKey("receipt.nothing"),
        {{"posts", in_words(call, request.posts)}});
  }
  std::vector<PostRef> refs;
  std::vector<PostRef> banned;
  for (const ChangedPost& post : changes) {
    refs.push_back(post.ref);
    if (post.has_new_terms) banned.push_back(post.ref);
  }
  const auto as_logged = [&](Act act) {
    const auto threads =
        act == Act::kDelete ? std::ranges::count_if(refs, &PostRef::opens_thread) : 0;
    return call.say("receipt.acted", {{"act", call.phrases().look_up("act." + name_of(act))},
                                      {"posts", in_words(call, refs)},
                                      {"threads", threads}});
  };
  if (!gives_ban(request.act)) return as_logged(request.act);
  const std::string ban = banned.empty()
                              ? call.say("receipt.banned_before", {{"posts", in_words(call, refs)}})
                              : ban_in_words(call, request.ban, in_words(call, banned));
  return request.act == Act::kBan ? ban : as_logged(Act::kDelete) + " " + ban;
}

}  // namespace

Reply act_on_posts(Call& call, const Staff& staff) {
  const Form& form = call.form;
  if (form.text("act") == "choose") return show_step(call, "/mod/post", form.fields());
  if (form.text("act") == kPreviewBlackOut) return show_step(call, "/mod/black_out", form.fields());
  const PostActRequest request = post_request(form);
  if (wants_question(call)) {
    if (const auto question = question_for(call, request)) return ask_first(call, *question);
  }
  const Changes changes = actions::act_on_posts(call.context(), staff, request);
  if (!wants_receipt(call)) {
    const std::string back = local_path(form.text("back"), "");
    return back.empty() ? redirect_done("/mod", "done.acted") : redirect(back);
  }
  std::string back = way_back(form, request.posts[0]);
  const bool purged_thread =
      request.act == Act::kPurge && std::ranges::any_of(request.posts, &PostRef::opens_thread);
  if (purged_thread && back.starts_with("/mod/thread")) back = "/mod";
  return redirect_with_receipt(call, staff, back,
                               {what_was_done(call, request, changes),
                                changes.empty() ? std::nullopt : undo_of(request, changes, back)});
}

}  // namespace breakroom::web
