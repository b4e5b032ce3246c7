// Each order has a path of its own, so that nginx caches it. A filter is work for the search pool.
#include <Poco/Exception.h>
#include <Poco/URI.h>

#include "fcgi/api/json.h"
#include "fcgi/cache.h"
#include "fcgi/handlers.h"
#include "fcgi/view/posts.h"
#include "fcgi/view/reader_style.h"
#include "lib/forum/search/query.h"
#include "lib/prose/text/text.h"

namespace breakroom::web {
namespace {

using Order = reading::CatalogOrder;

// static/js/catalog.js asks as its reader types. It uses a header, which a proxy does not log.
std::string filter_of(const Call& call) {
  if (call.form.has("q")) return call.form.text("q");
  try {
    std::string typed;
    Poco::URI::decode(std::string(call.request.param("HTTP_FILTER")), typed);
    return text::repair(typed);
  } catch (const Poco::SyntaxException&) {
    throw Refusal(Code::kBadRequest);
  }
}

std::string catalog_path(const Board& board, Order order, const std::string& filter) {
  const std::string path = "/" + board.name + "/catalog";
  if (!filter.empty()) return path + "/filter?q=" + url_encoded(filter) + "&sort=" + name_of(order);
  return order == Order::kBumped ? path : path + "/" + name_of(order);
}

Reply catalog_page(const Call& call, const Board& board, Order order, const std::string& filter,
                   const reading::ListPage<reading::Summary>& read) {
  Page page(call, "catalog.html", call.say("title.catalog") + " · " + board.settings.title);
  fill_board(page, board);
  for (const reading::Summary& thread : read.threads)
    fill_summary(call, page.add("THREADS"), thread);
  for (const Order choice : {Order::kBumped, Order::kNewest, Order::kReplies}) {
    page.add("ORDERS")
        .set("LINK", catalog_path(board, choice, filter))
        .set("LABEL", call.phrases().look_up("catalog." + name_of(choice)))
        .show("IS_CURRENT", choice == order);
  }
  page.set("ORDER", name_of(order))
      .set("WHOLE", catalog_path(board, order, ""))
      .set_if_any("FILTER", filter)
      .show("OPEN", !board.restrictions.read_only)
      .show("EMPTY", filter.empty() && read.threads.empty())
      .show("NO_MISS", filter.empty() || !read.threads.empty());
  page.paginate(catalog_path(board, order, filter), call.page_number(), read.pages);
  link_catalog_style(call, page, board);
  fill_feed_and_preview(page, board);
  return page.reply();
}

// A page of the catalog in the query's order `sort`, with only the threads whose title and excerpt
// match its `q`.
reading::ListPage<reading::Summary> read_filtered_catalog(const Call& call, const Board& board) {
  const auto filter = search::Query::for_filter(filter_of(call));
  auto read = call.query(reading::read_catalog, board, call.page_number(),
                         call.form.choice_or("sort", Order::kBumped));
  std::erase_if(read.threads, [&](const reading::Summary& thread) {
    return !filter.lets_through(thread.title + " " + thread.excerpt);
  });
  return read;
}

}  // namespace

Reply show_catalog(Call& call, const Viewer& viewer, const Board& board) {
  const std::string_view path = call.request.path();
  const Order order = enum_named<Order>(path.substr(path.rfind('/') + 1)).value_or(Order::kBumped);
  return cached_board_page(call, viewer, board, [&](ReadTx& tx) {
    const auto read = reading::read_catalog(tx, board, call.page_number(), order);
    return RenderedPage{catalog_page(call, board, order, "", read), read.modified};
  });
}

Reply show_filtered_catalog(Call& call, const Viewer& /*viewer*/, const Board& board) {
  return catalog_page(call, board, call.form.choice_or("sort", Order::kBumped),
                      text::trim(call.form.text("q")), read_filtered_catalog(call, board));
}

Reply api::show_filtered_catalog(Call& call, const Viewer& /*viewer*/, const Board& board) {
  return api::json_page(read_filtered_catalog(call, board));
}

}  // namespace breakroom::web
