#include "lib/app/reading/moderation.h"

#include "lib/app/acts/acts.h"
#include "lib/forum/media/rows.h"
#include "lib/moderation/access/moderating.h"

namespace breakroom::reading {

namespace {

// Marks what Restore would answer: the post's deletion, and the marks of its files.
std::string seen_removals(ReadTx& tx, const Post& post) {
  std::string seen = acts::seen(tx, acts::kDeletion, {.post = post.id});
  for (const media::File& file : post.files)
    seen += acts::seen(tx, acts::kFileMarks, {.post = post.id, .item = file.name});
  return seen;
}

std::vector<Case> cases_of(ReadTx& tx, const std::vector<PostId>& ids) {
  const auto given = sanctions::given_for(tx, ids);
  std::vector<Case> cases;
  for (const Post& post : read_posts(tx, ids, Include::kHiddenToo)) {
    Case& one = cases.emplace_back(Case{.post = post,
                                        .reports = reports::reports_of(tx, post.id),
                                        .tally = reports::tally_of(tx, post.id),
                                        .seen = acts::seen(tx, acts::kReports, {.post = post.id})});
    std::ranges::copy_if(given, std::back_inserter(one.sanctions),
                         [&](const auto& sanction) { return sanction.post == post.id; });
  }
  return cases;
}

std::pair<Board, ThreadHeader> moderated_thread(ReadTx& tx, const Staff& staff,
                                                const PostRef& ref) {
  const Place place = access::moderated_place(tx, staff, ref);
  const auto thread = find_thread(tx, place.board, place.thread, Include::kHiddenToo);
  if (!thread) throw not_found();
  return {place.board, *thread};
}

std::vector<Board> unattended_boards(ReadTx& tx, const Staff& staff) {
  if (!staff.is_admin) return {};
  std::vector<Board> boards = access::list_boards(tx);
  std::erase_if(boards, [](const Board& board) { return !board.audience.is_unattended(); });
  return boards;
}

}  // namespace

std::vector<Case> read_cases(ReadTx& tx, const Staff& staff, const std::vector<PostRef>& refs) {
  std::vector<PostId> ids;
  for (const Place& place : access::moderated_places(tx, staff, refs)) ids.push_back(place.post);
  std::vector<Case> cases = cases_of(tx, ids);
  if (cases.empty()) throw not_found();
  for (Case& one : cases) {
    if (!one.post.files.empty()) one.blocked_files = filters::blocked_in(tx, one.post.id);
    const acts::Subject subject{.post = one.post.id};
    one.seen += acts::seen(tx, acts::kText, subject) + seen_removals(tx, one.post);
    if (one.post.id.opens_thread())
      one.seen += acts::seen(tx, acts::kTitle, subject) + acts::seen(tx, acts::kMarks, subject);
  }
  if (cases.size() == 1) {
    const PostId opener = cases[0].post.id.opening_post();
    cases[0].pin = posts::pin_of(tx, opener.thread);
    cases[0].seen += acts::seen(tx, acts::kPinnedReply, {.post = opener});
  }
  return cases;
}

Paged<std::string> read_report_notes(ReadTx& tx, const Staff& staff, const PostRef& ref, int page) {
  return reports::notes_of(tx, access::moderated_place(tx, staff, ref).post, page);
}

Queue read_queue(ReadTx& tx, const Staff& staff, QueueList list, const PageRequest& wanted) {
  const sanctions::BanScope scope = access::ban_scope(tx, staff);
  const bool is_held = list == QueueList::kHeld;
  const auto reported =
      cut_page(reports::queued_posts(tx, scope.boards), is_held ? 1 : wanted.number);
  const auto held =
      cut_page(posts::awaiting_review(tx, scope.boards), {is_held ? wanted.number : 1, wanted.row},
               [](PendingId id) { return id.str(); });
  Queue queue{{reported.paging}, {held.paging}, sanctions::count_open_appeals(tx, scope)};
  if (!is_held) queue.reported.rows = cases_of(tx, reported.rows);
  for (Case& one : queue.reported.rows)
    one.context = read_posts(tx, posts::context_of(tx, one.post.id), Include::kHiddenToo);
  if (reported.paging.number > 1) return queue;
  for (const posts::PendingPost& pending : posts::read_pending(tx, held.rows))
    queue.held.rows.push_back({pending, media::files_of(tx, pending.id)});
  return queue;
}

std::vector<UnattendedBoard> read_unattended(ReadTx& tx, const Staff& staff) {
  std::vector<UnattendedBoard> boards;
  std::vector<BoardId> ids;
  for (const Board& board : unattended_boards(tx, staff)) {
    boards.push_back({board});
    ids.push_back(board.id);
  }
  if (ids.empty()) return boards;
  std::map<BoardId, std::int64_t> waiting = reports::count_queued(tx, ids);
  for (const auto& [board, count] : posts::count_awaiting_review(tx, ids)) waiting[board] += count;
  for (UnattendedBoard& one : boards) one.waiting = waiting[one.board.id];
  return boards;
}

std::optional<std::string> mark_of_waiting_work(ReadTx& tx, const Staff& staff) {
  sanctions::BanScope scope = access::ban_scope(tx, staff);
  const std::int64_t appeals = sanctions::count_open_appeals(tx, scope);
  for (const Board& board : unattended_boards(tx, staff)) scope.boards.push_back(board.id);
  const auto held = posts::awaiting_review(tx, scope.boards);
  if (held.empty() && appeals == 0 && reports::count_queued(tx, scope.boards).empty())
    return std::nullopt;
  std::int64_t newest = 0;
  for (const auto& [board, waiting] : reports::waiting_by_board(tx)) {
    if (std::ranges::count(scope.boards, board) > 0) newest = std::max(newest, waiting.newest_id);
  }
  return tx.keys.hash("waiting work", to_string(tx.clock.today()) + " " + std::to_string(newest) +
                                          " " + std::to_string(appeals) + " " +
                                          (held.empty() ? "" : held.back().str()));
}

Paged<Case> read_deleted(ReadTx& tx, const Staff& staff, int page) {
  const db::Rows all = tx.exec(
      R"(SELECT thread_id, post_number FROM (
           SELECT thread_id, post_number, deleted_at FROM files WHERE deleted_at IS NOT NULL
           UNION ALL SELECT thread_id, number, hidden_at FROM posts WHERE hidden = $2) d
         JOIN threads ON id = thread_id WHERE board_id = ANY ($1)
         GROUP BY 1, 2 ORDER BY max(deleted_at) DESC, 1, 2)",
      {access::moderated_ids(tx, staff), PostState::kDeleted});
  const Paged<db::Row> listed = cut_page(all, page);
  Paged<Case> cases{listed.paging};
  for (const Post& post : read_posts(tx, db::map(listed.rows, to_post_id), Include::kHiddenToo))
    cases.rows.push_back({.post = post, .seen = seen_removals(tx, post)});
  return cases;
}

Paged<ListedBan> read_bans(ReadTx& tx, const Staff& staff, const PageRequest& wanted) {
  const sanctions::BanScope scope = access::ban_scope(tx, staff);
  Paged<sanctions::Sanction> listed = sanctions::list_bans(tx, scope, wanted);
  Paged<ListedBan> bans{listed.paging};
  for (sanctions::Sanction& ban : listed.rows) {
    if (std::ranges::count(scope.boards, ban.board_id) == 0) {
      ban.board = ban.source = "";
      ban.post.reset();
    }
    bans.rows.push_back({ban, acts::seen(tx, acts::kShownBan, {.item = ban.id.str()})});
  }
  return bans;
}

std::vector<filters::Block> read_blocks(ReadTx& tx, const Staff& staff) {
  const std::vector<BoardId> boards = access::moderated_ids(tx, staff);
  std::vector<filters::Block> blocks;
  for (const filters::Block& block : filters::list_blocks(tx)) {
    if (block.address && std::ranges::count(boards, block.address->board_id) > 0) {
      blocks.push_back(block);
    } else if (staff.is_admin) {
      blocks.push_back({block.file, block.time});
    }
  }
  return blocks;
}

StaffThread read_staff_thread(ReadTx& tx, const Staff& staff, const PostRef& ref,
                              std::optional<int> part) {
  const auto [board, thread] = moderated_thread(tx, staff, ref);
  const std::vector<PostRanges> parts = split_thread(tx, thread.id);
  const auto before = std::ranges::count_if(
      parts, [&](const PostRanges& one) { return one.firsts[0] <= ref.post; });
  const int number = part.value_or(before);
  if (number > std::ssize(parts)) throw not_found();
  StaffThread page{board,
                   {read_thread(tx, thread, parts.at(number - 1), Include::kHiddenToo), number,
                    static_cast<int>(parts.size())},
                   acts::seen(tx, acts::kMarks, {.post = PostId{thread.id}})};
  for (const Post& post : page.part.thread.posts) {
    if (post.state == PostState::kDeleted)
      page.seen += acts::seen(tx, acts::kDeletion, {.post = post.id});
  }
  return page;
}

MoveChoice read_move_choice(ReadTx& tx, const Staff& staff, const PostRef& ref) {
  const auto [from, thread] = moderated_thread(tx, staff, ref);
  MoveChoice choice{read_thread(tx, thread, PostId{thread.id}, Include::kHiddenToo)};
  for (const Board& board : access::list_boards(tx)) {
    if (board.id != from.id && access::moderates(staff, board))
      choice.boards.emplace_back(board, access::refusal_of_move(tx, from, board));
  }
  return choice;
}

Board board_of_file(ReadTx& tx, const Staff& staff, const std::string& file_name) {
  const auto owner = media::find_owner(tx, file_name);
  if (!owner) throw not_found();
  BoardId board = owner->board;
  if (const auto* id = std::get_if<PendingId>(&owner->post)) {
    const auto pending = posts::find_pending(tx, *id);
    if (!pending || !pending->awaits_review()) throw not_found();
    board = pending->post.board;
  }
  Board found = access::load_board(tx, board);
  access::require_moderator(staff, found);
  return found;
}

}  // namespace breakroom::reading
