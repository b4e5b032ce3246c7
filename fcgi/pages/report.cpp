#include "fcgi/pages/report.h"

#include "fcgi/handlers.h"
#include "fcgi/view/posts.h"
#include "lib/media/upkeep.h"
#include "lib/moderation/reports.h"

namespace breakroom::web {

PostRef file_report(Visit& visit) {
  PostRef ref = PostRef::parse(visit.form.text("post"));
  const PostKey key{visit.readable_board(ref.board).id, ref.thread, ref.post};
  visit.write([&](db::Tx& tx) {
    moderation::report(visit.site(), tx, visit.account(), key,
                       {visit.form.text("reason"), visit.form.text("note")});
  });
  media::settle_after_commit(visit.site());
  return ref;
}

Reply show_report_form(Visit& visit) {
  const PostRef ref = PostRef::parse(visit.form.text("post"));
  const boards::Board board = visit.readable_board(ref.board);
  db::Tx tx(visit.worker.db, db::Tx::Mode::kSnapshot);
  const auto posts =
      boards::read_posts(tx, {{board.id, ref.thread, ref.post}}, boards::Sight::kReader);
  if (posts.empty()) throw not_found();
  const auto staff = moderation::find_staff(tx, visit.account().id);
  Page page(visit, "report.html", visit.say("title.report"));
  fill_post(visit, page, posts[0], Place::kList);
  page.show("IS_STAFF", staff && staff->moderates(board));
  return page.reply();
}

Reply report(Visit& visit) {
  const PostRef ref = file_report(visit);
  Page page(visit, "message.html", visit.say("title.report"));
  page.offer("NOTICE", visit.say("done.reported"))
      .offer("RETURN", post_path(ref.board.str(), ref.thread, ref.post));
  return page.reply();
}

Reply show_takedown_form(Visit& visit) {
  return Page(visit, "takedown.html", visit.say("title.takedown")).reply();
}

Reply request_takedown(Visit& visit) {
  const PostRef ref = PostRef::parse(visit.form.text("post"));
  visit.write([&](db::Tx& tx) {
    moderation::request_takedown(visit.site(), tx, ref, visit.form.text("note"));
  });
  return redirect_done("/takedown", "takedown");
}

}  // namespace breakroom::web
