#include "fcgi/handlers.h"
#include "fcgi/step.h"
#include "fcgi/view/posts.h"
#include "fcgi/view/reader_style.h"
#include "lib/app/posting/reporting.h"
#include "lib/app/reading/forms.h"

namespace breakroom::web {
namespace {

// Reads the form's `reason` and `note`.
reports::Report report_of(const Form& form) {
  return {form.choice<reports::Reason>(Field::kReason), form.text("note")};
}

}  // namespace

Reply show_report_form(Call& call, const Member& member) {
  const auto [board, post] =
      call.query(reading::read_post, member.as_reader(), PostRef::parse(call.form.text("post")));
  const auto staff = call.look_up(access::find_staff, member.id());
  Page page(call, "report.html", call.say("title.report"));
  fill_post(call, page, post, Setting::kList);
  link_reader_style(call, page, {post.address});
  page.put_refusal_at(page, "REFUSED");
  page.show("IS_STAFF", staff && access::moderates(*staff, board));
  return page.reply();
}

Reply report(Call& call, const Member& member) {
  const PostRef ref = PostRef::parse(call.form.text("post"));
  const auto [post, is_hidden, is_unattended] =
      actions::report_post(call.context(), member, ref, report_of(call.form));
  const PhraseKey notice =
      is_unattended ? (is_hidden ? PhraseKey("done.hidden_unattended")
                                 : PhraseKey("done.reported_unattended"))
                    : (is_hidden ? PhraseKey("done.reported_hidden") : PhraseKey("done.reported"));
  const bool is_thread_gone = is_hidden && post.opens_thread();
  return redirect_to_done(call, "title.report", notice,
                          is_thread_gone ? "/" + post.board.str() + "/" : post.path());
}

Reply api::report(Call& call, const Member& member) {
  const PostRef post = PostRef::parse(call.form.text("post"));
  actions::report_post(call.context(), member, post, report_of(call.form));
  return {.status = 204};
}

}  // namespace breakroom::web
