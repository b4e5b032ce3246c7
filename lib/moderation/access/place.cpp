#include "lib/moderation/access/place.h"

#include <nlohmann/json.hpp>

#include "lib/base/refusal/refusal.h"

namespace breakroom {
namespace {

// Takes a shared lock on the board that the address leads to. It looks again only if a move has
// committed during the wait.
std::optional<Place> hold(WriteTx& tx, const PostRef& ref) {
  for (;;) {
    const auto held =
        tx.find(R"(SELECT board_id, pg_advisory_xact_lock_shared($1, hashtext(board_id::text))
                   FROM locate_thread($2, $3))",
                {static_cast<int>(db::Lock::kBoard), ref.board.str(), ref.thread});
    auto place = access::locate(tx, ref);
    if (!place || (held && held->get<BoardId>("board_id") == place->board.id)) return place;
  }
}

Place or_not_found(std::optional<Place> place) {
  if (!place) throw not_found();
  return std::move(*place);
}

Place as_seen_by(ReadTx& tx, const std::optional<Reader>& reader, const PostRef& ref,
                 std::optional<Place> place) {
  if (place && access::may_read(reader, place->board)) return std::move(*place);
  return {access::readable_board(tx, reader, ref.board), ref.thread, {ThreadId(0), ref.post}};
}

}  // namespace

HeldPlace::HeldPlace(WriteTx& tx, const PostRef& ref) : Place(or_not_found(hold(tx, ref))) {}

HeldPlace::HeldPlace(WriteTx& tx, const Reader& reader, const PostRef& ref)
    : Place(as_seen_by(tx, reader, ref, hold(tx, ref))) {}

std::optional<Place> access::locate(ReadTx& tx, const PostRef& ref) {
  const auto row = tx.find(R"(SELECT thread_id, thread_number,
      (SELECT to_json(b) FROM boards_with_audience b WHERE id = l.board_id) AS board
    FROM locate_thread($1, $2) l)",
                           {ref.board.str(), ref.thread});
  if (!row) return std::nullopt;
  return Place{to_board(nlohmann::json::parse(row->text("board"))),
               row->get<ThreadNumber>("thread_number"),
               {row->get<ThreadId>("thread_id"), ref.post}};
}

Place access::require_place(ReadTx& tx, const PostRef& ref) {
  return or_not_found(locate(tx, ref));
}

Place access::readable_place(ReadTx& tx, const std::optional<Reader>& reader, const PostRef& ref) {
  return as_seen_by(tx, reader, ref, locate(tx, ref));
}

Place access::moderated_place(ReadTx& tx, const Staff& staff, const PostRef& ref) {
  Place place = require_place(tx, ref);
  require_moderator(staff, place.board);
  return place;
}

std::vector<Place> access::moderated_places(ReadTx& tx, const Staff& staff,
                                            const std::vector<PostRef>& refs) {
  std::vector<Place> places;
  for (const PostRef* last = nullptr; const PostRef& ref : refs) {
    const bool is_near =
        last != nullptr && last->thread == ref.thread && last->board.str() == ref.board.str();
    places.push_back(is_near ? places.back() : moderated_place(tx, staff, ref));
    places.back().post.number = ref.post;
    last = &ref;
  }
  return places;
}

}  // namespace breakroom
