// What blacking out a name would do.
#include "lib/app/moderation/black_out.h"

#include "fcgi/handlers.h"
#include "fcgi/pools.h"
#include "fcgi/staff/staff_page.h"
#include "fcgi/step.h"

namespace breakroom::web {
namespace {

void fill_result(const Call& call, const View& view, const acts::BlackOutPreview::Post& post) {
  view.set("REF", post.ref.str())
      .set("NUMBER", post.ref.post)
      .set_if_any("TITLE", post.title)
      .set("HTML", post.html)
      .show(post.changes ? "CHANGES" : "UNCHANGED");
  for (const std::string& option : post.poll) view.add("OPTIONS").set("TEXT", option);
  for (const auto& [file, text] : post.descriptions) view.add("DESCRIPTIONS").set("TEXT", text);
  for (const auto& [reason, note, id] : post.reports) {
    if (note.empty()) continue;
    view.add("REPORTS")
        .set("REASON", call.phrases().look_up("reason." + name_of(reason)))
        .set("NOTE", note);
  }
}

}  // namespace

Reply preview_black_out(Call& call, const Staff& staff) {
  require_step(call);
  require_pool(call, Pool::kSlow);  // It reads whole threads.
  const auto preview = call.query(acts::preview_black_out, staff, call.form);
  StaffPage page(call, staff, "staff/black_out.html", "title.black_out");
  for (const PostRef& ref : acts::chosen_posts(call.form)) page.add("POSTS").set("REF", ref.str());
  for (const auto& post : preview.posts) fill_result(call, page.add("RESULTS"), post);
  for (const auto& near : preview.near_matches) {
    page.add("NEAR")
        .set("REF", near.post.str())
        .set("BEFORE", near.before)
        .set("SPELLING", near.spelling)
        .set("AFTER", near.after)
        .show("TICKED", near.is_ticked);
  }
  page.set("BACK", local_path(call.form.text("back"), ""))
      .show("HAS_NEAR", !preview.near_matches.empty())
      .show("HAS_MORE", preview.has_more_near_matches);
  return page.reply();
}

}  // namespace breakroom::web
