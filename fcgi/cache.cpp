#include "fcgi/cache.h"

#include <ctime>

#include "fcgi/pools.h"
#include "fcgi/view/header.h"
#include "lib/store/crypto/digest.h"

namespace breakroom::web {
namespace {

using freshness::Directory;
using freshness::Stamp;
using Caching = Reply::Caching;

// An ETag starts with this, and ends with a hash of the page.
std::string etag_start(const Call& call, const Directory& directory, std::int64_t removals) {
  std::string state = call.worker.templates.fingerprint() + " " +
                      std::to_string(directory.pages_since) + " " + std::to_string(removals) + " " +
                      std::string(name_of(call.role));
  for (const Board* board : shared_boards(call, directory)) state += " " + board->name;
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
std::string last_modified(const Call& call, const Directory& directory, const Stamp& stamp) {
  const std::time_t second = std::max(stamp.value_or(0), directory.pages_since);
  if (!stamp || second > std::time(nullptr) ||
      directory.release != call.worker.templates.fingerprint())
    return "";
  std::tm parts{};
  std::string date(40, '\0');
  date.resize(std::strftime(date.data(), date.size(), "%a, %d %b %Y %H:%M:%S GMT",
                            ::gmtime_r(&second, &parts)));
  return date;
}

// Each change to the site moves all dates a second on, so after hundreds they lie minutes ahead.
// Until its date comes, a page's ETag names the stamp, and spares it being rendered again.
std::string etag_with(const std::string& etag, const Stamp& stamp, const std::string& date) {
  return stamp && date.empty() ? etag + "-" + std::to_string(*stamp) + "-" : etag;
}

Reply not_modified() {
  return {.status = 304, .caching = Caching::kShared};
}

Reply shared(const Call& call, Reply reply, const std::string& etag) {
  // Made-up cookies and page numbers must not fill the cache, nor one reader's notice or tap guard
  // enter it.
  const bool has_known_key = !call.notice() && !call.follows_form() &&
                             call.preferences.is_canonical &&
                             (call.request.param("PAGE").empty() || reply.is_paged);
  reply.caching = has_known_key ? Caching::kShared : Caching::kNone;
  if (reply.status == 200) reply.with("ETag", etag + '"');
  return reply;
}

// A reader takes a page of this second, as nginx would give them. An author needs one of now, to
// which nginx's own clock can be some milliseconds late.
Time oldest_check_for(const Request& request) {
  if (request.param("FRESH").empty()) return std::chrono::floor<Seconds>(request.arrival());
  return request.arrival() + std::chrono::milliseconds(10);
}

// The page from one worker's rendering. `read_version` is called first in the same snapshot.
PageCopy render_once(Call& call, const std::string& etag,
                     const std::function<std::string(ReadTx&)>& read_version,
                     const Render& render) {
  const Request& request = call.request;
  const std::string name = etag + " " + call.preferences.language.code +
                           (call.preferences.is_office ? "+" : "-") + call.notice().value_or("") +
                           (call.follows_form() ? "+" : "-") + std::string(request.path());
  const std::string_view page = request.param("PAGE");
  const std::string paged_name = name + "?" + std::string(page.empty() ? "1" : page);

  // Readers wait for a page worker, so it does not wait long for another.
  const Turn turn(call.worker, name);
  if (!turn.take(std::chrono::milliseconds(request.pool() == Pool::kPages ? 300 : 30'000))) {
    require_pool(call, Pool::kBulk);
    throw Refusal(Code::kBusy);
  }
  auto copy = find_copy(call.config, name);
  if (!copy) copy = find_copy(call.config, paged_name);
  if (copy && copy->is_large) {
    require_pool(call, Pool::kBulk);
    if (copy->finished < request.arrival()) refuse_if_late(call);
  }
  if (copy && copy->checked >= oldest_check_for(request)) return std::move(*copy);

  const Time now = call.worker.clock.now();
  return call.query([&](ReadTx& tx) {
    const std::string version = read_version(tx);
    if (copy && copy->version == version) {
      mark_checked(*copy, now);
      return std::move(*copy);
    }
    spend(call, Cost::kPage);
    refuse_if_late(call);
    RenderedPage rendered = render(tx);
    const bool is_paged = rendered.reply.is_paged;
    return store_copy(call.config, is_paged ? paged_name : name, std::move(rendered), version, now);
  });
}

Reply cached(Call& call, const Viewer& viewer, const Board& board,
             const std::function<Stamp()>& current_stamp, const Render& render) {
  const Request& request = call.request;
  if (!board.audience.is_public && request.param("PRIVATE").empty())
    return pass_to(request.path().starts_with("/_since/") ? "@private_changes" : "@private");
  call.worker.announce(call.worker.db);
  const Directory& directory = *viewer.directory;
  const std::string etag = etag_start(call, directory, directory.stamps_of(board.id).removals);
  if (const std::string_view known = request.param("HTTP_IF_NONE_MATCH"); known.starts_with(etag)) {
    const Stamp stamp = current_stamp();
    const std::string date = last_modified(call, directory, stamp);
    if (stamp && request.param("HTTP_IF_MODIFIED_SINCE") == date &&
        known.starts_with(etag_with(etag, stamp, date))) {
      return not_modified();
    }
  }
  // A page's backlinks follow the access that the board has now, which the snapshot may not know.
  const auto mark_of = [](bool is_public) { return std::string(is_public ? "+" : "-"); };
  const auto read_version = [&](ReadTx& tx) {
    const bool is_public = access::is_public_now(tx, board.id);
    if (!is_public) access::require_reader(viewer.reader, access::load_board(tx, board.id));
    return mark_of(is_public) + freshness::version_of(tx, board.id, call.path.thread);
  };
  PageCopy copy = render_once(call, etag, read_version, render);
  if (!copy.version.starts_with(mark_of(board.audience.is_public))) {
    call.look_up(read_version);  // The copy may be one that a member had rendered.
    return std::move(copy.reply);
  }
  // The header comes from the snapshot. While that lags, the stamp would outlast this version.
  const bool is_current = copy.version.substr(1).starts_with(std::to_string(directory.pages_since));
  const Stamp stamp = is_current ? copy.modified : std::nullopt;
  const std::string date = last_modified(call, directory, stamp);
  if (!date.empty()) copy.reply.with("Last-Modified", date);
  return shared(call, std::move(copy.reply), etag_with(etag, stamp, date) + copy.hash);
}

}  // namespace

Reply cached_board_page(Call& call, const Viewer& viewer, const Board& board,
                        const Render& render) {
  const auto stamp = [&] { return viewer.directory->stamps_of(board.id).modified; };
  return cached(call, viewer, board, stamp, render);
}

Reply cached_thread_page(Call& call, const Viewer& viewer, const Board& board,
                         const Render& render) {
  const auto stamp = [&]() -> Stamp {
    const ThreadNumber thread = call.path.thread.value();
    const auto& busy = viewer.directory->stamps_of(board.id).busy_threads;
    // A thread must be fresher than a board, so only a snapshot that came on time will do.
    if (busy.contains(thread) && freshness::snapshot_age_seconds(call.config.paths.snapshot) < 0.6)
      return busy.at(thread);
    return call.look_up(freshness::thread_stamp, board.id, thread);
  };
  return cached(call, viewer, board, stamp, render);
}

Reply cached_site_page(Call& call, const Viewer& viewer, const RenderSite& render) {
  const Directory& directory = *viewer.directory;
  if (directory.closed || call.role != Role::kVisitor) {
    call.is_shared = false;
    spend(call, Cost::kPage);
    if (viewer.reader) note_seats(call, viewer.reader->account);
    call.role = checked_role(call);
    refuse_if_late(call);
    return call.query(render, viewer.reader);
  }
  const std::string etag = etag_start(call, directory, public_removals(directory));
  // A new day changes the week's top threads.
  const auto read_version = [](ReadTx& tx) {
    return freshness::version_of(tx, std::nullopt, std::nullopt) + " " +
           to_string(tx.clock.today());
  };
  PageCopy copy = render_once(call, etag, read_version,
                              [&](ReadTx& tx) { return RenderedPage{render(tx, std::nullopt)}; });
  return shared(call, std::move(copy.reply), etag + copy.hash);
}

Reply cached_fixed_page(const Call& call, Reply reply) {
  const std::string etag = "W/\"" + crypto::sha256(reply.body).substr(0, 16);
  return shared(call, std::move(reply), etag);
}

std::optional<Reply> revalidate_offline(Call& call, Who who) {
  call.worker.snapshot.catch_up();
  const auto directory = call.worker.snapshot.directory();
  if (!directory) return std::nullopt;
  const Board* board = directory->find(call.path.board);
  if (who == Who::kReader ? board == nullptr || !board->audience.is_public : directory->closed)
    return std::nullopt;
  for (const Board& shown : directory->boards) {
    if ((board != nullptr ? shown.id == board->id : shown.audience.is_public) &&
        freshness::may_lack_removal(call.config, shown.id)) {
      return std::nullopt;
    }
  }
  const std::string etag =
      etag_start(call, *directory,
                 board ? directory->stamps_of(board->id).removals : public_removals(*directory));
  if (!call.request.param("HTTP_IF_NONE_MATCH").starts_with(etag)) return std::nullopt;
  return not_modified();
}

}  // namespace breakroom::web
