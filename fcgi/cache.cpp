#include "fcgi/cache.h"

#include <ctime>

#include "lib/boards/reading.h"
#include "lib/crypto/digest.h"
#include "lib/snapshot/backlog.h"

namespace breakroom::web {
namespace {

using Caching = Reply::Caching;

// What the start of an ETag vouches for. The end is a hash of the page.
std::string etag_start(const Visit& visit, const boards::Directory& directory,
                       std::int64_t removals) {
  const std::string state = visit.worker.looks.fingerprint() + " " +
                            std::to_string(directory.pages_since) + " " + std::to_string(removals);
  return "W/\"" + crypto::sha256(state).substr(0, 10);
}

std::int64_t public_removals(const boards::Directory& directory) {
  std::int64_t sum = 0;
  for (const auto& [name, board] : directory.boards) sum += board.is_public ? board.removals : 0;
  return sum;
}

// Empty unless the date can stand for this one version. An older release may still be drawing pages
// on another host, and only the announced one gives dates.
std::string last_modified(const Visit& visit, const boards::Directory& directory,
                          std::int64_t stamp) {
  const std::time_t second = std::max(stamp, directory.pages_since);
  if (stamp == 0 || second > std::time(nullptr) ||
      directory.release != visit.worker.looks.fingerprint())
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
  // Made-up cookies and page numbers must not fill the cache.
  const bool has_known_key =
      visit.preferences.is_canonical && (visit.request.param("PAGE").empty() || reply.is_paged);
  reply.caching = has_known_key ? Caching::kShared : Caching::kNone;
  reply.gzip();
  if (reply.status == 200)
    reply.with("ETag", etag + crypto::sha256(reply.body).substr(0, 16) + '"');
  return reply;
}

Reply cached(Visit& visit, const boards::Board& board,
             const std::function<std::int64_t()>& current_stamp, const Draw& draw) {
  const Request& request = visit.request;
  const bool is_cached = request.has_cache_in_front();
  if (is_cached && !board.is_public && request.param("PRIVATE").empty()) return pass_to("@private");
  visit.worker.announce();
  const boards::Directory& directory = visit.directory();
  const std::string etag = etag_start(visit, directory, board.removals);
  const std::string_view since = request.param("HTTP_IF_MODIFIED_SINCE");
  if (is_cached && !since.empty() && request.param("HTTP_IF_NONE_MATCH").starts_with(etag) &&
      since == last_modified(visit, directory, current_stamp())) {
    return not_modified();
  }
  // A page's backlinks follow the access that the board has now, which the snapshot may not know.
  const boards::Reader reader = visit.reader();
  db::Tx tx(visit.worker.db, db::Tx::Mode::kSnapshot);
  const bool is_public = boards::is_public_now(tx, board);
  if (!is_public && !boards::require_board(tx, board.id).admits(reader)) throw not_found();
  Drawn drawn = draw(tx);
  if (!is_cached || is_public != board.is_public) return std::move(drawn.reply);
  if (const std::string date = last_modified(visit, directory, drawn.modified); !date.empty()) {
    drawn.reply.with("Last-Modified", date);
  }
  return shared(visit, std::move(drawn.reply), etag);
}

}  // namespace

Reply cached_board_page(Visit& visit, const Draw& draw) {
  const boards::Board& board = visit.board();
  return cached(
      visit, board, [&] { return board.modified; }, draw);
}

Reply cached_thread_page(Visit& visit, const Draw& draw) {
  const boards::Board& board = visit.board();
  const int thread = visit.path.thread.value_or(0);
  return cached(
      visit, board,
      [&] {
        // A thread must be fresher than a board, so only a snapshot that came on time will do.
        const auto busy = board.busy_threads.find(thread);
        if (busy != board.busy_threads.end() &&
            snapshot::age_in_seconds(visit.config.paths.snapshot) < 0.6)
          return busy->second;
        db::Tx tx(visit.worker.db, db::Tx::Mode::kAutocommit);
        return boards::thread_modified(tx, board, thread);
      },
      draw);
}

Reply cached_site_page(Visit& visit, const Draw& draw) {
  const boards::Directory& directory = visit.directory();
  if (directory.closed) return redirect("/boards");
  db::Tx tx(visit.worker.db, db::Tx::Mode::kSnapshot);
  return shared(visit, draw(tx).reply, etag_start(visit, directory, public_removals(directory)));
}

Reply cached_fixed_page(const Visit& visit, Reply reply) {
  return shared(visit, std::move(reply), "W/\"");
}

std::optional<Reply> vouch_from_snapshot(Visit& visit, Who who) {
  visit.worker.snapshot.catch_up();
  const boards::Directory& directory = visit.worker.snapshot.directory();
  const auto board = directory.boards.find(visit.path.board);
  const bool has_board = board != directory.boards.end();
  if (who == Who::kReader ? !has_board || !board->second.is_public : directory.closed)
    return std::nullopt;
  const std::string etag =
      etag_start(visit, directory, has_board ? board->second.removals : public_removals(directory));
  if (!visit.request.param("HTTP_IF_NONE_MATCH").starts_with(etag)) return std::nullopt;
  return not_modified();
}

}  // namespace breakroom::web
