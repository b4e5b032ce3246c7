#include "fcgi/cache.h"

#include <ctime>

#include "lib/crypto/digest.h"

namespace breakroom::web {
namespace {

using freshness::Directory;
using freshness::Stamp;
using Caching = Reply::Caching;

// An ETag starts with this, and ends with a hash of the page.
std::string etag_start(const Visit& visit, const Directory& directory, std::int64_t removals) {
  const std::string state = visit.worker.templates.fingerprint() + " " +
                            std::to_string(directory.pages_since) + " " + std::to_string(removals);
  return "W/\"" + crypto::sha256(state).substr(0, 10);
}

std::int64_t public_removals(const Directory& directory) {
  std::int64_t sum = 0;
  for (const Board& board : directory.boards)
    sum += board.audience.is_public ? directory.stamps_of(board.id).removals : 0;
  return sum;
}

// Empty unless the date can stand for this one version. An older release may still be rendering
// pages on another host, and only the announced one gives dates.
std::string last_modified(const Visit& visit, const Directory& directory, const Stamp& stamp) {
  const std::time_t second = std::max(stamp.value_or(0), directory.pages_since);
  if (!stamp || second > std::time(nullptr) ||
      directory.release != visit.worker.templates.fingerprint())
    return "";
  std::tm parts{};
  std::string date(40, '\0');
  date.resize(std::strftime(date.data(), date.size(), "%a, %d %b %Y %H:%M:%S GMT",
                            ::gmtime_r(&second, &parts)));
  return date;
}

Reply not_modified() {
  return {.status = 304, .caching = Caching::kShared};
}

Reply shared(const Visit& visit, Reply reply, const std::string& etag) {
  // Made-up cookies and page numbers must not fill the cache, nor one reader's notice enter it.
  const bool has_known_key = !visit.notice() && visit.preferences.is_canonical &&
                             (visit.request.param("PAGE").empty() || reply.is_paged);
  reply.caching = has_known_key ? Caching::kShared : Caching::kNone;
  reply.gzip();
  if (reply.status == 200)
    reply.with("ETag", etag + crypto::sha256(reply.body).substr(0, 16) + '"');
  return reply;
}

Reply cached(Visit& visit, const Viewer& viewer, const Board& board,
             const std::function<Stamp()>& current_stamp, const Render& render) {
  const Request& request = visit.request;
  const bool is_cached = request.has_cache_in_front();
  if (is_cached && !board.audience.is_public && request.param("PRIVATE").empty())
    return pass_to("@private");
  visit.worker.announce();
  const Directory& directory = *viewer.directory;
  const std::string etag = etag_start(visit, directory, directory.stamps_of(board.id).removals);
  const std::string_view since = request.param("HTTP_IF_MODIFIED_SINCE");
  if (is_cached && !since.empty() && request.param("HTTP_IF_NONE_MATCH").starts_with(etag) &&
      since == last_modified(visit, directory, current_stamp())) {
    return not_modified();
  }
  // A page's backlinks follow the access that the board has now, which the snapshot may not know.
  db::Tx tx(visit.worker.db, db::Tx::Mode::kSnapshot);
  const bool is_public = access::is_public_now(tx, board.id);
  if (!is_public) access::require_reader(viewer.reader, access::require_board(tx, board.id));
  RenderedPage page = render(tx);
  if (!is_cached || is_public != board.audience.is_public) return std::move(page.reply);
  if (const std::string date = last_modified(visit, directory, page.modified); !date.empty()) {
    page.reply.with("Last-Modified", date);
  }
  return shared(visit, std::move(page.reply), etag);
}

}  // namespace

Reply cached_board_page(Visit& visit, const Viewer& viewer, const Board& board,
                        const Render& render) {
  const auto stamp = [&] { return viewer.directory->stamps_of(board.id).modified; };
  return cached(visit, viewer, board, stamp, render);
}

Reply cached_thread_page(Visit& visit, const Viewer& viewer, const Board& board,
                         const Render& render) {
  const auto stamp = [&]() -> Stamp {
    const ThreadId thread = visit.path.thread.value();
    const auto& busy = viewer.directory->stamps_of(board.id).busy_threads;
    // A thread must be fresher than a board, so only a snapshot that came on time will do.
    if (busy.contains(thread) && freshness::snapshot_age_seconds(visit.config.paths.snapshot) < 0.6)
      return busy.at(thread);
    db::Tx tx(visit.worker.db, db::Tx::Mode::kAutocommit);
    return freshness::thread_stamp(tx, {board.id, thread});
  };
  return cached(visit, viewer, board, stamp, render);
}

Reply cached_site_page(Visit& visit, const Viewer& viewer,
                       const std::function<Reply(db::Tx&)>& render) {
  const Directory& directory = *viewer.directory;
  if (directory.closed) return redirect("/boards");
  db::Tx tx(visit.worker.db, db::Tx::Mode::kSnapshot);
  return shared(visit, render(tx), etag_start(visit, directory, public_removals(directory)));
}

Reply cached_fixed_page(const Visit& visit, Reply reply) {
  return shared(visit, std::move(reply), "W/\"");
}

std::optional<Reply> revalidate_offline(Visit& visit, Who who) {
  visit.worker.snapshot.catch_up();
  const auto directory = visit.worker.snapshot.directory();
  if (!directory) return std::nullopt;
  const Board* board = directory->find(visit.path.board);
  if (who == Who::kReader ? board == nullptr || !board->audience.is_public : directory->closed)
    return std::nullopt;
  const std::string etag =
      etag_start(visit, *directory,
                 board ? directory->stamps_of(board->id).removals : public_removals(*directory));
  if (!visit.request.param("HTTP_IF_NONE_MATCH").starts_with(etag)) return std::nullopt;
  return not_modified();
}

}  // namespace breakroom::web
