#include "fcgi/pages/report.h"

#include "fcgi/handlers.h"
#include "fcgi/pages/done.h"
#include "fcgi/view/posts.h"
#include "lib/app/posting/reporting.h"

namespace breakroom::web {

reports::Report report_of(const Form& form) {
  return {form.choice<reports::Reason>(Field::kReason), form.text("note")};
}

Reply show_report_form(Call& call, const Member& member) {
  const PostRef ref = PostRef::parse(call.form.text("post"));
  db::Tx tx(call.worker.db, db::Tx::Mode::kSnapshot);
  const Board board = access::readable_board(tx, member.as_reader(), ref.board);
  const auto posts = reading::read_posts(tx, {{board.id, ref.thread, ref.post}}, Include::kShown);
  if (posts.empty()) throw not_found();
  const auto staff = access::find_staff(tx, member.id());
  Page page(call, "report.html", call.say("title.report"));
  fill_post(call, page, posts[0], Place::kList);
  page.put_refusal_at(page, "REFUSED");
  page.show("IS_STAFF", staff && access::moderates(*staff, board));
  return page.reply();
}

Reply report(Call& call, const Member& member) {
  const PostRef ref = PostRef::parse(call.form.text("post"));
  actions::report_post(call.context(), member, ref, report_of(call.form));
  return redirect_to_done(call, "title.report", "done.reported",
                          post_path(ref.board.str(), ref.thread, ref.post));
}

}  // namespace breakroom::web
