#include <ctime>
#include <limits>

#include "fcgi/api/json.h"
#include "fcgi/handlers.h"
#include "fcgi/view/header.h"
#include "fcgi/view/polls.h"
#include "fcgi/view/posts.h"
#include "lib/moderation/access/place.h"
#include "lib/prose/text/text.h"

namespace breakroom::web {
namespace {

constexpr std::string_view kOptions[] = {"sort", "group", "titles", "from", "to"};

std::optional<Date> optional_date(const Form& form, std::string_view name) {
  const std::string typed = text::trim(form.text(name));
  if (typed.empty()) return std::nullopt;
  std::tm parts{};
  if (::strptime(typed.c_str(), "%F", &parts) != nullptr && parts.tm_year >= 70) {
    const Date date(std::chrono::year(1900 + parts.tm_year) / (parts.tm_mon + 1) / parts.tm_mday);
    if (to_string(date) == typed) return date;
  }
  throw Refusal(Code::kBadDate);
}

Minutes offset_of(const Form& form, std::string_view name) {
  const std::string typed = text::trim(form.text(name));
  const char* end = typed.data() + typed.size();
  int minutes = 0;
  const auto read = std::from_chars(typed.data(), end, minutes);
  if (!typed.empty() &&
      (read.ec != std::errc() || read.ptr != end || minutes < -1440 || minutes > 1440))
    throw Refusal(Code::kBadOffset);
  return Minutes(minutes);
}

search::Scope scope_of(const Call& call, const Viewer& viewer) {
  const Form& form = call.form;
  search::Scope scope{.from = optional_date(form, "from"),
                      .to = optional_date(form, "to"),
                      .from_offset = offset_of(form, "from_offset"),
                      .to_offset = offset_of(form, "to_offset")};
  if (scope.from && scope.to && *scope.from > *scope.to) throw Refusal(Code::kBadDate);
  if (const std::string board = form.text("board"); board.empty()) {
    scope.boards = access::readable_ids(viewer.reader, viewer.directory->boards);
  } else {
    const auto thread = form.optional_number(Field::kThread, 1, std::numeric_limits<int>::max());
    const auto place = call.look_up(
        access::readable_place, viewer.reader,
        PostRef{BoardName::parse(board), ThreadNumber(thread.value_or(0)), kOpeningPost});
    scope.boards = {place.board.id};
    if (thread) scope.thread = place.post.thread;
  }
  return scope;
}

std::optional<PostId> last_match_of(const Call& call) {
  const std::string after = call.form.text("after");
  const auto place =
      after.empty() ? std::nullopt : call.look_up(access::locate, PostRef::parse(after));
  return place ? std::optional(place->post) : std::nullopt;
}

// Returns the path of the form's search, with `changes` to its fields.
std::string search_path(const Form& form, std::map<std::string, std::string> changes) {
  for (const char* name : {"q", "board", "thread", "from_offset", "to_offset"})
    changes.emplace(name, form.text(name));
  for (const std::string_view name : kOptions) changes.emplace(name, form.text(name));
  std::string path = "/search";
  for (const auto& [name, value] : changes) {
    if (!value.empty())
      path += (path == "/search" ? "?" : "&") + name + "=" + url_encoded(value, "&=+#?;");
  }
  return path;
}

void fill_form(const Call& call, const Viewer& viewer, const Page& page) {
  const Form& form = call.form;
  for (const Board& board : viewer.directory->boards) {
    if (!access::may_read(viewer.reader, board)) continue;
    page.add("BOARDS")
        .set("NAME", board.name)
        .set("TITLE", board.settings.title)
        .show("CHOSEN", board.name == form.text("board"));
  }
  const auto is_set = [&](std::string_view name) { return !form.text(name).empty(); };
  page.show("HAS_OPTIONS", std::ranges::any_of(kOptions, is_set))
      .show("IN_UTC", !is_set("from_offset") && !is_set("to_offset"))
      .show("GROUPED", form.flag("group"))
      .show("TITLES_ONLY", form.flag("titles"))
      .show("IN_THREAD", is_set("board") && is_set("thread"));
}

void fill_match(const Call& call, const View& item, const search::Match& match) {
  const Form& form = call.form;
  const auto& [board, thread, number] = match.post;
  name_board(call, item, board.str());
  item.set("LINK", match.post.path())
      .set("NUMBER", number)
      .set("THREAD_NAME", or_number(call, match.title, thread))
      .set_time("TIME", match.time)
      .show("ARCHIVED", match.is_archived);
  fill_response(call, item, match.response);
  if (form.flag("group") && !form.flag("titles")) {
    item.set_if_any(
        "WHOLE_THREAD",
        search_path(form, {{"board", board.str()}, {"thread", thread.str()}, {"group", ""}}));
  }
  bool is_marked = true;
  for (const std::string& piece : match.pieces)
    item.add("PIECES").set("TEXT", piece).show("MARKED", is_marked = !is_marked);
}

// Searches for `q` in `board`, or in all that the viewer may read.
search::Matches find_matches(const Call& call, const Viewer& viewer) {
  const Form& form = call.form;
  return call.query(search::find,
                    search::Request{.typed = form.text("q"),
                                    .scope = scope_of(call, viewer),
                                    .order = form.choice_or("sort", search::Order::kNewest),
                                    .is_titles_only = form.flag("titles"),
                                    .is_one_for_each_thread = form.flag("group"),
                                    .page = call.page_number(),
                                    .after = last_match_of(call)});
}

}  // namespace

Reply show_search_form(Call& call, const Viewer& viewer) {
  Page page(call, "search.html", call.say("title.search"));
  fill_form(call, viewer, page);
  return page.reply();
}

Reply show_matches(Call& call, const Viewer& viewer) {
  const Form& form = call.form;
  if (text::is_blank(form.text("q"))) return show_search_form(call, viewer);
  const search::Matches matches = find_matches(call, viewer);
  Page page(call, "search.html", call.say("title.search"));
  fill_form(call, viewer, page);
  for (const search::Match& match : matches.posts) fill_match(call, page.add("MATCHES"), match);
  const auto link = [&](const char* name, int number, const std::string& after) {
    page.show("PAGED").set_if_any(
        name, search_path(form, {{"page", std::to_string(number)}, {"after", after}}));
  };
  if (call.page_number() > 1) link("EARLIER", call.page_number() - 1, "");
  if (matches.next_page) link("MORE", *matches.next_page, matches.posts.back().post.str());
  page.show("NOTHING", matches.posts.empty());
  return page.reply();
}

Reply api::show_matches(Call& call, const Viewer& viewer) {
  const search::Matches matches = find_matches(call, viewer);
  return api::json_reply({{"matches", api::list_of(matches.posts)},
                          {"next_page", matches.next_page ? Json(*matches.next_page) : Json()}});
}

}  // namespace breakroom::web
