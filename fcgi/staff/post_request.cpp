#include "fcgi/staff/post_request.h"

#include "fcgi/question.h"
#include "fcgi/staff/staff_page.h"

namespace breakroom::web {

std::vector<PostRef> chosen_posts(const Form& form) {
  std::vector<PostRef> refs;
  for (const std::string& typed : form.all("post")) refs.push_back(PostRef::parse(typed));
  if (refs.empty() || std::ssize(refs) > actions::kMaxPostsAtOnce)
    throw Refusal(Code::kChoosePosts, {{"limit", actions::kMaxPostsAtOnce}});
  return refs;
}

actions::PostActRequest post_request(const Form& form) {
  const std::string file = form.text("file");
  const std::vector<PostRef> posts = chosen_posts(form);
  std::vector<actions::NameInPost> near_matches;
  for (const std::string& ticked : form.all("also")) {
    const std::size_t space = ticked.find(' ');
    if (space == std::string::npos) throw missing(Field::kName);
    near_matches.push_back({PostRef::parse(ticked.substr(0, space)), ticked.substr(space + 1)});
  }
  const bool is_preview = form.text("act") == kPreviewBlackOut;
  return {.act = is_preview ? Act::kBlackOut : form.choice<Act>(Field::kAct),
          .posts = posts,
          .file = file.empty() ? std::nullopt : std::optional(file),
          .name = form.text("name"),
          .near_matches = near_matches,
          .ban = ban_request(form),
          .title = form.text("title"),
          .original = form.text("original"),
          .is_undo = form.flag("undo"),
          .consent = consent_in(form)};
}

std::string case_anchor(const PostRef& post) {
  return "c-" + post.board.str() + "-" + post.thread.str() + "-" + post.post.str();
}

}  // namespace breakroom::web
