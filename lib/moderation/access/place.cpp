#include "lib/moderation/access/place.h"

#include <nlohmann/json.hpp>

#include "lib/base/refusal/refusal.h"

namespace breakroom {
namespace {

// Takes a shared lock on the board that the address leads to. A move may commit during the wait.
Place hold(WriteTx& tx, const PostRef& ref, const std::function<Place()>& find) {
  for (;;) {
    const auto held =
        tx.find(R"(SELECT board_id, pg_advisory_xact_lock_shared($1, hashtext(board_id::text))
                                 FROM locate_thread($2, $3))",
                {static_cast<int>(db::Lock::kBoard), ref.board.str(), ref.thread});
    Place place = find();
    if (held && held->get<BoardId>("board_id") == place.board.id) return place;
  }
}

}  // namespace

HeldPlace::HeldPlace(WriteTx& tx, const PostRef& ref)
    : Place(hold(tx, ref, [&] { return access::require_place(tx, ref); })) {}

HeldPlace::HeldPlace(WriteTx& tx, const Reader& reader, const PostRef& ref)
    : Place(hold(tx, ref, [&] { return access::readable_place(tx, reader, ref); })) {}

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
  auto place = locate(tx, ref);
  if (!place) throw not_found();
  return std::move(*place);
}

Place access::readable_place(ReadTx& tx, const std::optional<Reader>& reader, const PostRef& ref) {
  if (auto place = locate(tx, ref); place && may_read(reader, place->board))
    return std::move(*place);
  return {readable_board(tx, reader, ref.board), ref.thread, {ThreadId(0), ref.post}};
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
