#include <map>
#include <set>

#include "lib/app/reading/posts.h"
#include "lib/prose/fields.h"
#include "lib/prose/markup/markup.h"

namespace breakroom::reading {

namespace {

constexpr std::string_view kQuoteStart = "<a href=\"/";  // Any other link has a scheme.

// A thread as a post on the board `from` names it.
struct Address {
  std::string board;
  ThreadNumber thread;
  BoardId from;

  friend auto operator<=>(const Address&, const Address&) = default;  // NOLINT(*-use-nullptr)
};

struct Located {
  ThreadId id;
  ThreadAddress address;
};

// Where each leads now, for those that every reader of the quoting board may follow.
std::map<Address, Located> locate(ReadTx& tx, const std::set<Address>& addresses) {
  std::map<Address, Located> found;
  if (addresses.empty()) return found;
  std::vector<std::string> names;
  std::vector<ThreadNumber> threads;
  std::vector<BoardId> places;
  for (const auto& [board, thread, from] : addresses) {
    names.push_back(board);
    threads.push_back(thread);
    places.push_back(from);
  }
  for (const db::Row& row : tx.exec(
           R"(SELECT * FROM unnest($1::text[], $2::int[], $3::int[]) a (name, thread, place),
                            LATERAL (SELECT * FROM locate_thread(name, thread) OFFSET 0) l
              WHERE may_show(board_id, place))",
           {names, threads, places})) {
    found.emplace(
        Address{row.text("name"), row.get<ThreadNumber>("thread"), row.get<BoardId>("place")},
        Located{row.get<ThreadId>("thread_id"), to_address(row)});
  }
  return found;
}

// Calls back with the address of each quote that names another thread than the post's own, and with
// the place and the length of its path. The last comes first.
template <class Each>
void for_each_far_quote(const Post& post, Each each) {
  const std::string& html = post.html;
  for (auto at = html.rfind(kQuoteStart); at != std::string::npos;
       at = at == 0 ? std::string::npos : html.rfind(kQuoteStart, at - 1)) {
    const std::size_t name = at + kQuoteStart.size();
    const std::size_t slash = html.find('/', name);
    const std::size_t end = html.find('#', slash);
    if (end == std::string::npos) continue;
    const Address address{
        html.substr(name, slash - name),
        ThreadNumber(parse_id(html.substr(slash + 1, end - slash - 1)).value_or(0)),
        post.address.board_id};
    if (address.board != post.address.board || address.thread != post.address.thread)
      each(address, name - 1, end - name + 1);
  }
}

}  // namespace

posts::Rendered render_source(ReadTx& tx, const ThreadAddress& at, ThreadId thread,
                              const std::string& source) {
  const auto address_of = [&](const markup::Quote& quote) {
    return Address{quote.board.empty() ? at.board : quote.board,
                   quote.thread ? ThreadNumber(*quote.thread) : at.thread, at.board_id};
  };
  const std::vector<markup::Quote> quotes = markup::find_quotes(source);
  std::set<Address> far;
  for (const markup::Quote& quote : quotes) {
    if (quote.thread) far.insert(address_of(quote));
  }
  std::map<Address, Located> threads = locate(tx, far);
  threads.emplace(address_of({}), Located{thread, at});
  const auto id_of = [&](const markup::Quote& quote) -> std::optional<PostId> {
    const auto known = threads.find(address_of(quote));
    if (known == threads.end()) return std::nullopt;
    return PostId{known->second.id, PostNumber(quote.post)};
  };

  posts::Rendered rendered;
  for (const markup::Quote& quote : quotes) {
    if (const auto id = id_of(quote)) rendered.quoted.push_back(*id);
  }
  if (!rendered.quoted.empty()) rendered.quoted = posts::those_that_show(tx, rendered.quoted);
  rendered.html = markup::render(source, [&](const markup::Quote& quote) {
    const auto id = id_of(quote);
    const bool links = id && std::ranges::count(rendered.quoted, *id) > 0;
    return links ? threads.at(address_of(quote)).address.ref(id->number).path() : "";
  });
  return rendered;
}

void update_quote_links(ReadTx& tx, std::vector<Post>& posts) {
  std::set<Address> far;
  for (const Post& post : posts)
    for_each_far_quote(post, [&](const Address& address, auto...) { far.insert(address); });
  const std::map<Address, Located> threads = locate(tx, far);
  if (threads.empty()) return;
  for (Post& post : posts) {
    for_each_far_quote(post, [&](const Address& address, std::size_t at, std::size_t size) {
      if (const auto now = threads.find(address); now != threads.end())
        post.html.replace(at, size, now->second.address.path());
    });
  }
}

}  // namespace breakroom::reading
