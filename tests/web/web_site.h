#pragma once

#include <boost/test/unit_test.hpp>
#include <functional>

#include "tests/test_site.h"
#include "tests/web/browser.h"

namespace web_tests {

// A site with one worker, the public boards /b/ and /c/, and two admins, Ann and Bob. Limits are
// off, and two reports hide a post. The thread /b/1 has the posts "first" and "second", by
// `author`.
struct WebSite : TestSite {
  WebSite();

  Browser join(bool is_admin = false);
  void add_board(const std::string& name, const std::string& access = "public");
  // `path` is a board's or a thread's. Throws if the post is refused.
  void say(const std::string& path, const std::string& text, Entries more = {});
  static Page report(Browser& member, const std::string& post, const std::string& note);
  Page ask_takedown(const std::string& address, const std::string& note);
  // Without `days`, the ban is for good.
  static Page ban(Browser& staff, const std::string& post, const std::string& days,
                  bool everywhere = false);
  static Form move_form(Browser& staff, const std::string& thread, const std::string& board);
  // Runs the housekeeping of a later day. The worker's own clock stays.
  void pass(Days days);

  // Performs an act for the operator on a connection of its own.
  void act(const std::string& form, const Entries& fields);
  // Stops `first` where it needs `table`, and lets it go on once `second` waits too, or has ended.
  // Only one of the two may use a browser.
  void overlap(const std::string& table, const std::function<void()>& first,
               const std::function<void()>& second);

  // A temporary folder with the site's config, keys and media.
  struct Folder {
    explicit Folder(TestSite& site);
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;
    ~Folder() { std::filesystem::remove_all(path); }

    files::Path path;
  } folder{*this};

  web::Worker worker{folder.path / "breakroom.toml"};
  Browser visitor{worker, ""};
  Browser ann = join(true), bob = join(true);
  Browser author = join(), reader = join(), other_reader = join();
};

// These two show the page when a check fails.
boost::test_tools::predicate_result shows(const Page& page, const std::string& text);
// The page refuses a stale form, and has `text`.
boost::test_tools::predicate_result tells_of_change(const Page& page, const std::string& text = "");

}  // namespace web_tests
