// An account's own posts, and the replies to them.
#include "fcgi/view/posts.h"

#include "fcgi/handlers.h"
#include "lib/media/upkeep.h"
#include "lib/posting/authorship.h"
#include "lib/posting/pending.h"

namespace breakroom::web {
namespace {

constexpr int kPerPage = 100;

void fill_pending(const Visit& visit, const View& view, const posting::Pending& post) {
  view.set("ID", post.id)
      .set("ON_BOARD", post.board)
      .offer("TITLE", post.content.title)
      .set("SOURCE", post.content.source);
  view.set("THREAD", post.thread ? std::to_string(*post.thread) : "")
      .show("HAS_FILES", !post.files.empty());
  if (!post.failure.empty()) {
    view.offer("FAILURE", visit.say("own.failure", {{"cause", post.failure}}));
  } else if (post.held) {
    view.show("HELD");
  } else {
    view.set_time("DUE", post.due).show("DUE");
  }
}

}  // namespace

Reply show_own_posts(Visit& visit) {
  const std::int64_t id = visit.account().id;
  const int number = visit.page_number();
  Page page(visit, "account/posts.html", visit.say("title.own_posts"));
  db::Tx tx(visit.worker.db, db::Tx::Mode::kSnapshot);
  for (const posting::Pending& post : posting::pending_of(tx, id))
    fill_pending(visit, page.add("PENDING"), post);
  const auto posts = posting::posts_of(tx, id, kPerPage, std::int64_t{number - 1} * kPerPage);
  for (const posting::OwnPost& post : posts) {
    const std::string path = thread_path(post.board, post.key.thread);
    const View view = page.add("POSTS");
    view.set("THREAD_PATH", path)
        .set("NUMBER", post.key.post)
        .set("REF", path.substr(1) + "/" + std::to_string(post.key.post));
    view.offer("TITLE", post.title)
        .set("SOURCE", post.source)
        .set_time("TIME", post.time)
        .show("HIDDEN", post.is_hidden);
  }
  page.show(posts.empty() ? "EMPTY" : "HAS_POSTS")
      .show("IS_STAFF", moderation::find_staff(tx, id).has_value());
  page.paginate("/account/posts", number, number + (posts.size() == kPerPage));
  return page.reply();
}

// An author who can no longer read a board can still take a post off it.
Reply change_own_posts(Visit& visit) {
  const std::int64_t id = visit.account().id;
  const std::string act = visit.form.text("act");
  visit.write([&](db::Tx& tx) {
    if (act == "withdraw") return posting::withdraw_pending(tx, id, visit.form.id("id"));
    if (act == "unlink_all") return posting::unlink_all_posts(visit.config, tx, id);
    if (act != "delete" && act != "unlink") throw Refusal(Refusal::Kind::kMalformed, "bad_request");
    const PostRef ref = PostRef::parse(visit.form.text("post"));
    const PostKey key{boards::require_board(tx, ref.board).id, ref.thread, ref.post};
    (act == "delete" ? posting::delete_own_post : posting::unlink_own_post)(visit.config, tx, id,
                                                                            key);
  });
  media::settle_after_commit(visit.site());
  return redirect_done("/account/posts", act);
}

Reply show_replies(Visit& visit) {
  const std::vector<int> board_ids = visit.directory().ids_for(visit.reader());
  Page page(visit, "account/replies.html", visit.say("title.replies"));
  db::Tx tx(visit.worker.db, db::Tx::Mode::kSnapshot);
  const auto posts = boards::read_posts(tx, posting::replies_to(tx, visit.account().id, board_ids),
                                        boards::Sight::kReader);
  for (const boards::Post& post : posts)
    fill_post(visit, page.add("POSTS").set("TITLE", post.thread_title), post, Place::kList);
  page.show("EMPTY", posts.empty())
      .show("IS_STAFF", moderation::find_staff(tx, visit.account().id).has_value());
  return page.reply();
}

}  // namespace breakroom::web
