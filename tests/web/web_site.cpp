#include "tests/web/web_site.h"

#include <future>

#include "lib/app/account/sessions.h"
#include "lib/app/acts/acts.h"
#include "lib/app/admin/seats.h"
#include "lib/app/jobs/housekeeping.h"
#include "lib/forum/media/store.h"
#include "lib/store/crypto/disclosure_key.h"
#include "lib/store/crypto/random.h"
#include "lib/store/disclosure_keys.h"

namespace web_tests {
namespace {

boost::test_tools::predicate_result explained(bool holds, const Page& page) {
  boost::test_tools::predicate_result result(holds);
  if (holds) return result;
  const auto main = page.between("<main>", "</main>");
  result.message() << page.path << " (" << page.status
                   << "): " << (main.empty() ? page.body : main[0]).substr(0, 3000);
  return result;
}

}  // namespace

WebSite::Folder::Folder(TestSite& site)
    : path(std::filesystem::temp_directory_path() / ("breakroom-web-" + crypto::random_name(12))) {
  std::filesystem::create_directories(path / "snapshot");
  files::replace(path / "breakroom.toml",
                 "database.connection = '" + site.config.database.connection + R"('
                 limits.enabled = false
                 moderation.reports_to_hide = 2
                 [paths]
                 keys = 'keys.toml'
                 media = 'media'
                 snapshot = 'snapshot'
                 site = 'site'
                 share = ')" SOURCE_DIR "'\nmedia_helper = '" BINARY_DIR "/breakroom-media'\n",
                 files::Durability::kVolatile);
  site.config = load_config(path / "breakroom.toml");
  site.keys.save(site.config.paths.keys);
  media::Store(site.config.paths.media).create();
}

WebSite::WebSite() {
  add_board("b");
  add_board("c");
  say("/b/", "first", {{"title", "Lunch"}});
  say("/b/1", "second");
}

Browser WebSite::join(bool is_admin) {
  static const accounts::NewPassword password(Secret("k3mq-7xtd-9vhe-2rwa"));
  WriteTx tx(context);
  disclosure_keys::provide(tx, crypto::DisclosureKey::generate().public_key());
  const auto made = accounts::create(tx, std::nullopt, password, accounts::first_standing(tx));
  const AccountId id = made.account;
  const Secret token = actions::new_token(tx, id, made.key);
  tx.commit();
  if (is_admin) actions::set_role(context, Staff::host_operator(), id, staff::Role::kAdmin, {});
  return {worker, token.reveal()};
}

void WebSite::add_board(const std::string& name, const std::string& access) {
  Form form = ann.get("/admin/board").form({"/admin/board"});
  BOOST_REQUIRE(
      shows(ann.submit(form.type("name", name).type("title", "A board").type("access", access)),
            "Made the board"));
}

void WebSite::say(const std::string& path, const std::string& text, Entries more) {
  more.emplace_back("text", text);
  const Page page = author.post(path, more);
  BOOST_REQUIRE(explained(page.status == 200, page));
}

Page WebSite::report(Browser& member, const std::string& post, const std::string& note) {
  Page page = member.get("/report?post=" + post);
  if (page.status != 200) return page;
  return member.submit(page.form({"/report"}).tick("reason", "abuse").type("note", note));
}

Page WebSite::ask_takedown(const std::string& address, const std::string& note) {
  return visitor.submit(
      visitor.get("/takedown").form({"/takedown"}).type("post", address).type("note", note));
}

Page WebSite::ban(Browser& staff, const std::string& post, const std::string& days,
                  bool everywhere) {
  Form form = staff.get("/mod/post?post=" + post).form({"act=ban"});
  return staff.submit(form.type("reason", "Rude for " + (days.empty() ? "ever" : days))
                          .type("days", days)
                          .tick("everywhere", "1", everywhere));
}

Form WebSite::move_form(Browser& staff, const std::string& thread, const std::string& board) {
  return staff.get("/mod/move?post=" + thread).form({"/mod/move"}).tick("board", board);
}

void WebSite::pass(Days days) {
  clock.advance(days);
  Connection batch(config.database.connection, Connection::Use::kBatch);
  actions::run_housekeeping({config, keys, batch, clock});
}

void WebSite::act(const std::string& form, const Entries& fields) {
  Connection own(config.database.connection, Connection::Use::kBatch);
  acts::perform({config, keys, own, clock}, Staff::host_operator(),
                acts::find_act(form, Fields(fields).text("act")), fields);
}

void WebSite::overlap(const std::string& table, const std::function<void()>& first,
                      const std::function<void()>& second) {
  std::vector<std::future<void>> running;
  {
    Connection gate(config.database.connection, Connection::Use::kBatch);
    db::Tx tx(gate);
    tx.script("LOCK TABLE " + table);
    for (const auto& work : {first, second}) {
      running.push_back(std::async(std::launch::async, work));
      while (running.back().wait_for(std::chrono::milliseconds(2)) != std::future_status::ready &&
             tx.one("SELECT count(*) FROM pg_locks WHERE NOT granted").bigint("count") <
                 std::ssize(running)) {
      }
      BOOST_CHECK(running[0].wait_for(Seconds(0)) != std::future_status::ready);
    }
  }
  for (auto& work : running) work.get();
}

boost::test_tools::predicate_result shows(const Page& page, const std::string& text) {
  return explained(page.has(text), page);
}

boost::test_tools::predicate_result tells_of_change(const Page& page, const std::string& text) {
  return explained(page.status == 409 && page.has("someone has changed") && page.has(text), page);
}

}  // namespace web_tests
