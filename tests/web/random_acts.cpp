// Two moderators act at random, from fresh and stale pages, and a model says what must then show.
// BREAKROOM_SEED=N plays another sequence.
#include <random>

#include "tests/web/web_site.h"

namespace web_tests::model {

// What is true of the site. A fact that is absent is empty.
//   "state POST": "hidden" or "deleted"    "kept POST": "1"    "open POST REPORTER": "1"
//   "ban POST N": its days and reason      "setting FIELD": the form's value
struct Facts : std::map<std::string, std::string> {
  std::string of(const std::string& key) const { return contains(key) ? at(key) : ""; }

  std::vector<std::string> keys(const std::string& prefix) const {
    std::vector<std::string> found;
    for (const auto& [key, fact] : *this) {
      if (key.starts_with(prefix) && !fact.empty()) found.push_back(key);
    }
    return found;
  }

  void hide_if_reported(const std::string& post) {
    if (keys("open " + post + " member").size() >= 2 && of("kept " + post).empty() &&
        of("state " + post).empty())
      (*this)["state " + post] = "hidden";
  }
};

// A form that waits in a tab. `effect` returns false if the site must refuse it.
struct Tab {
  std::string name;
  Browser* staff;
  Form form;
  std::function<bool(Facts&)> effect;
  std::function<std::set<std::string>(const Facts& before, const Facts& after)> confirms;
};

const std::vector<std::string> kPosts{"b/1/2", "b/1/3"};
constexpr int kForGood = 9;  // Stands for the days of a ban without an end.

// An act that is not undone. It changed some facts, and found others as it wanted them.
struct Deed {
  std::string name;
  const Browser* staff;
  std::set<std::string> changed, confirmed;
};

// An Undo takes back its own changes, or nothing if one of them has been changed again, or
// confirmed by the other moderator.
bool undo(Facts& now, std::vector<Deed>& deeds, const std::string& act, const Facts& before,
          const Facts& after) {
  const Facts start = now;
  const auto own = std::ranges::find(deeds, act, &Deed::name);
  for (const auto& [key, fact] : after) {
    if (fact == before.of(key)) continue;
    const auto is_in_the_way = [&, &name = key](const Deed& later) {
      return later.changed.contains(name) ||
             (later.staff != own->staff && later.confirmed.contains(name));
    };
    const bool is_as_left =
        now.of(key) == fact && std::none_of(own + 1, deeds.end(), is_in_the_way);
    if (!is_as_left && now.of(key) != before.of(key)) return false;
    now[key] = before.of(key);
  }
  for (const std::string& post : kPosts) {
    if (now.keys("open " + post).size() <= start.keys("open " + post).size() &&
        now.of("kept " + post) >= start.of("kept " + post))
      continue;
    if (start.of("state " + post) == "deleted" && now.of("state " + post) == "deleted")
      return false;
    now.hide_if_reported(post);
  }
  deeds.erase(own);
  return true;
}

struct Game : WebSite {
  using Notes = std::map<std::string, std::vector<std::string>>;

  Game() {
    say("/b/1", "third");
    facts["setting slow_seconds"] = "0";
    facts["setting title"] = "A board";
  }

  std::size_t below(std::size_t count) { return random() % count; }
  // No random value of a page has brackets.
  std::string new_word() { return "[" + std::to_string(++words) + "]"; }

  void complain(const std::string& post) {
    const std::string note = new_word();
    const std::size_t who = below(5);
    const bool is_takedown = who == 4;
    const std::string key =
        "open " + post + (is_takedown ? " " + note : " member" + std::to_string(who % 2));
    story += key + ": " + note + "\n";
    const Page page = is_takedown ? ask_takedown("/b/1#p" + post.substr(4), note)
                                  : report(who % 2 == 0 ? reader : other_reader, post, note);
    const std::string state = facts.of("state " + post);
    const bool is_taken = is_takedown ? state != "deleted" : state.empty();
    require((page.status == 200) == is_taken, "the status is " + std::to_string(page.status));
    if (!is_taken) return;
    facts[key] = "1";
    notes[key].push_back(note);
    if (!is_takedown) facts.hide_if_reported(post);
  }

  Tab decide(Browser& staff, const std::string& post) {
    const std::string state = "state " + post;
    const std::string button = facts.of(state) == "deleted" ? "restore"
                               : below(3) == 0              ? "delete"
                                                            : "keep";
    const bool from_queue =
        button != "restore" && !facts.keys("open " + post).empty() && below(2) == 0;
    Notes read;
    for (const std::string& key : facts.keys("open " + post)) read[key] = notes[key];
    const int deletion = deletions[post];
    const auto effect = [=, this](Facts& now) {
      if (button == "keep" && now.of(state) == "deleted") return false;
      if (button == "restore" && now.of(state).empty()) return true;
      const bool restores = button == "restore" && now.of(state) == "deleted";
      if (restores && deletion != deletions[post]) return false;
      for (const auto& [key, seen] : read) {
        if (!restores && seen == notes[key]) now[key] = "";
      }
      if (button == "delete") {
        now[state] = "deleted";
      } else if (now.keys("open " + post).empty()) {
        now[state] = "";
        now["kept " + post] = "1";
      } else if (restores) {
        now[state] = "";
        now.hide_if_reported(post);
      }
      return true;
    };
    const auto confirms = [=](const Facts& before, const Facts& after) {
      if (before.of(state) != after.of(state)) return std::set<std::string>();
      const auto open = before.keys("open " + post);
      std::set<std::string> all(open.begin(), open.end());
      all.insert({state, "kept " + post});
      return all;
    };
    const Page page = staff.get(from_queue ? "/mod" : "/mod/post?post=" + post);
    return {button + " " + post, &staff, page.form({"post=" + post, "act=" + button}), effect,
            confirms};
  }

  Tab give_ban(Browser& staff, const std::string& post) {
    const int days = std::array{1, 7, kForGood}[below(3)];
    const std::string terms = std::to_string(days) + new_word();
    Form form = staff.get("/mod/post?post=" + post).form({"act=ban"});
    form.type("reason", terms).type("days", days == kForGood ? "" : std::to_string(days));
    return {"ban " + post + " " + terms, &staff, form,
            [=](Facts& now) {
              const auto given = now.keys("ban " + post);
              std::string& ban = now[given.empty() ? "ban " + post + " " + terms : given[0]];
              if (ban.empty() || std::stoi(ban) < days) ban = terms;
              return true;
            },
            [=](const Facts& before, const Facts& after) {
              const auto given = after.keys("ban " + post);
              return before.of(given[0]) == after.of(given[0]) ? std::set{given[0]}
                                                               : std::set<std::string>();
            }};
  }

  Tab lift_ban(Browser& staff, const std::string& key) {
    const std::string terms = facts.of(key);
    for (const std::string& card :
         staff.get("/mod/bans").between("<form class=\"card\"", "</form>")) {
      const Page part{.body = "<form" + card};
      if (!part.has(terms)) continue;
      return {"lift " + terms, &staff, part.form({"act=lift"}),
              [=](Facts& now) { return std::exchange(now[key], "") == terms; }};
    }
    throw std::runtime_error("the list lacks the ban " + terms);
  }

  static Form settings_form(Browser& staff, bool of_restrictions) {
    return of_restrictions ? staff.get("/mod/boards").form({"/mod/boards", "board=b"})
                           : staff.get("/admin/board?board=b").form({"/admin/board"});
  }

  Tab change_setting(Browser& staff) {
    const std::size_t index = below(4);
    const std::string field = std::array{"read_only", "slow_seconds", "title", "rules"}[index];
    const std::string key = "setting " + field;
    const std::string seen = facts.of(key);
    const std::string typed = index == 0 ? (seen.empty() ? "1" : "") : std::to_string(++words);
    Form form = settings_form(staff, index < 2);
    index == 0 ? form.tick(field, "1", !typed.empty()) : form.type(field, typed);
    const std::string wait = "setting slow_seconds";
    const std::string seen_wait = facts.of(wait);
    // Only "read-only" can be typed twice with one value.
    return {key + " = " + typed, &staff, form,
            [=](Facts& now) {
              const std::string present = std::exchange(now[key], typed);
              return present == seen || present == typed;
            },
            [=](const Facts& before, const Facts& /*after*/) {
              if (before.of(key) != typed) return std::set<std::string>();
              return before.of(wait) == seen_wait ? std::set{key, wait} : std::set<std::string>();
            }};
  }

  Tab open_tab() {
    Browser& staff = below(2) == 0 ? ann : bob;
    const std::string& post = kPosts[below(kPosts.size())];
    const auto given = facts.keys("ban " + post);
    const std::size_t kind = below(10);
    if (kind < 5) return decide(staff, post);
    if (kind < 7) return change_setting(staff);
    return kind == 9 && !given.empty() ? lift_ban(staff, given[0]) : give_ban(staff, post);
  }

  void send(const Tab& tab) {
    story += (tab.staff == &ann ? "Ann sends " : "Bob sends ") + tab.name + "\n";
    Page page = tab.staff->submit(tab.form);
    if (page.asks()) page = tab.staff->submit(page.consent());
    Facts after = facts;
    const bool is_done = tab.effect(after);
    require(is_done ? page.status == 200 : page.status == 409 || page.status == 404,
            "the status is " + std::to_string(page.status));
    if (!is_done) return;
    const Facts before = std::exchange(facts, after);
    for (const std::string& post : kPosts) {
      const bool is_deleted = after.of("state " + post) == "deleted";
      const bool has_closed = after.keys("open " + post) != before.keys("open " + post);
      if (is_deleted && (before.of("state " + post) != "deleted" || has_closed)) ++deletions[post];
    }
    const bool has_changed = std::ranges::any_of(
        after, [&](const auto& fact) { return before.of(fact.first) != fact.second; });
    const bool is_final = tab.name.starts_with("undo") || tab.name.starts_with("lift");
    require(page.has_undo() == (has_changed && !is_final), "an Undo button is missing or wrong");
    if (is_final) return;
    Deed& deed = deeds.emplace_back(Deed{tab.name, tab.staff, {}, tab.confirms(before, after)});
    for (const auto& [key, fact] : after) {
      if (fact != before.of(key)) deed.changed.insert(key);
    }
    if (!page.has_undo()) return;
    tabs.push_back({"undo of (" + tab.name + ")", tab.staff, page.undo(),
                    [=, this](Facts& now) { return undo(now, deeds, tab.name, before, after); }});
  }

  void compare_pages() {
    const Page thread = visitor.get("/b/1");
    const Page queue = ann.get("/mod");
    for (const std::string& post : kPosts) {
      const std::string state = facts.of("state " + post);
      require(thread.has("data-post=\"" + post) == state.empty(), "readers and " + post);
      require(queue.has("name=\"post\" value=\"" + post) ==
                  (state == "hidden" || !facts.keys("open " + post).empty()),
              "the queue and " + post);
    }
    for (const auto& [key, texts] : notes) {
      for (const std::string& note : texts)
        require(queue.has(note) == !facts.of(key).empty(), "the queue and the note " + note);
    }
    const auto listed = bob.get("/mod/bans").between("</b> <bdi>", "</bdi>");
    std::multiset<std::string> given;
    for (const std::string& key : facts.keys("ban ")) given.insert(facts.of(key));
    require(std::multiset(listed.begin(), listed.end()) == given, "the list of bans");
    const Form restrictions = settings_form(bob, true);
    const Form settings = settings_form(ann, false);
    for (const std::string field : {"read_only", "slow_seconds", "title", "rules"})
      require(restrictions.value(field) + settings.value(field) == facts.of("setting " + field),
              field);
  }

  void step() {
    const std::size_t kind = below(10);
    if (kind < 3) return complain(kPosts[below(kPosts.size())]);
    if (kind < 6 && !tabs.empty()) {
      // The newest tab is often a fresh Undo, and the few before it are stale.
      const auto tab =
          tabs.end() - 1 - static_cast<int>(below(std::min<std::size_t>(tabs.size(), 5)));
      const Tab chosen = *tab;
      tabs.erase(tab);
      return send(chosen);
    }
    Tab tab = open_tab();
    tab.name += " #" + std::to_string(++words);
    if (below(2) == 0) return send(tab);
    story += "A tab opens for " + tab.name + "\n";
    tabs.push_back(tab);
  }

  static void require(bool holds, const std::string& difference) {
    if (!holds) throw std::runtime_error(difference);
  }

  std::mt19937 random;
  int words = 0;
  Facts facts;
  Notes notes;
  std::vector<Deed> deeds;
  std::map<std::string, int> deletions;  // How often each post was deleted.
  std::vector<Tab> tabs;
  std::string story;
};

BOOST_AUTO_TEST_CASE(random_acts_match_the_model) {
  const char* chosen = std::getenv("BREAKROOM_SEED");
  const unsigned first = chosen != nullptr ? std::stoul(chosen) : 1;
  for (unsigned seed = first; seed < first + 3; ++seed) {
    Game game;
    game.random.seed(seed);
    std::string difference;
    try {
      for (int count = 0; count < 80; ++count) {
        game.step();
        game.compare_pages();
      }
    } catch (const std::exception& error) {
      difference = error.what();
    }
    BOOST_TEST(difference.empty(), "with seed " << seed << ", after\n"
                                                << game.story
                                                << "the model and the site differ: " << difference);
  }
}

}  // namespace web_tests::model
