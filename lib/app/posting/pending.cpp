#include "lib/app/posting/pending.h"

#include <random>

#include "lib/app/posting/editing.h"
#include "lib/app/posting/publishing.h"
#include "lib/forum/filters/blocked_files.h"
#include "lib/forum/media/upload.h"
#include "lib/forum/posts/moves.h"
#include "lib/forum/posts/recent.h"
#include "lib/moderation/retention.h"
#include "lib/moderation/sanctions.h"
#include "lib/prose/text/text.h"
#include "lib/store/crypto/random.h"
#include "lib/store/faults.h"

namespace breakroom::actions {
namespace {

using posts::PendingPost;

constexpr Seconds kLongestRun{3};

bool publish_if_due(const Context& context, PendingId id) {
  WriteTx tx(context);
  auto pending = posts::LockedPending::lock(tx, id);
  if (!pending || !pending->awaits_publishing()) return false;
  const HeldPlace place = hold_place_of(tx, *pending);
  const Board& board = place.board;
  if (is_stopped_by_ban(tx, board, *pending)) {
    posts::mark_failed(tx, *pending, std::nullopt);
    tx.commit();
    return false;
  }
  posts::Content content = pending->post.content;
  for (const media::File& file : media::files_of(tx, id))
    content.descriptions[file.name] = file.description;
  const bool is_held = check_text(tx, board, content) == Review::kNeeded;
  check_files(tx, board, id);
  if (is_held) {
    posts::hold(tx, *pending);
  } else {
    publish_pending(tx, place, *pending);
  }
  tx.commit();
  return !is_held;
}

// A board that is read-only, or a thread that reports have hidden, will be back.
bool is_passing(WriteTx& tx, const posts::NewPost& post, Code refusal) {
  if (refusal == Code::kBoardReadOnly) return true;
  if (refusal != Code::kThreadGone || !post.thread) return false;
  const auto opener = LockedPost::lock(tx, {*post.thread});
  switch (opener ? opener->state : PostState::kDeleted) {
    case PostState::kShown:
    case PostState::kReported:
      return true;
    case PostState::kDeleted:
      break;
  }
  return false;
}

void postpone_or_fail(const Context& context, PendingId id, Code refusal) {
  WriteTx tx(context);
  const auto pending = posts::LockedPending::lock(tx, id);
  if (!pending || !pending->awaits_publishing()) return;
  if (is_passing(tx, pending->post, refusal)) {
    posts::postpone(tx, *pending, tx.clock.now() + Minutes(5) + Seconds(crypto::random_below(600)));
  } else {
    posts::mark_failed(tx, *pending, refusal);
  }
  tx.commit();
}

bool passes_last_check(WriteTx& tx, const Member& author, const posts::LockedPending& pending) {
  try {
    const Board board = access::load_board(tx, pending.post.board);
    if (check_author(tx, author, board, pending.post) == Review::kNeeded) posts::hold(tx, pending);
    return true;
  } catch (const Refusal&) {
    return false;
  }
}

}  // namespace

int publish_due_posts(const Context& context) {
  std::vector<PendingId> due = look_up(context, posts::awaiting_publishing);
  faults::Run run(context.db, "delayed posts");
  int count = 0;
  const Time end = context.clock.now() + kLongestRun;
  for (auto next = due.begin(); next != due.end() && context.clock.now() < end;) {
    const PendingId id = *next++;
    const bool had_failed = run.has_failed();
    run.attempt([&] {
      try {
        count += publish_if_due(context, id);
      } catch (const Refusal& refusal) {
        postpone_or_fail(context, id, refusal.code());
      }
    });
    // Bad rows gather at the head of the queue, where they could use up each run's time.
    if (run.has_failed() && !had_failed) std::shuffle(next, due.end(), std::random_device());
  }
  run.finish();
  return count;
}

void withdraw_pending_post(const Context& context, const Member& member, PendingId id,
                           const Consent& consent) {
  WriteTx tx(context);
  const auto pending = posts::LockedPending::lock(tx, id);
  if (!pending || !pending->is_by(member.key)) throw Refusal(Code::kNoLongerPending);
  Question question{.button = "own.withdraw_for_good",
                    .quote = text::trim(all_text(pending->post.content))};
  question.losses.add("ask.withdraw");
  consent.require(question);
  posts::remove_pending(tx, id);
  tx.commit();
}

void unlink_pending_post(WriteTx& tx, const posts::LockedPending& pending) {
  retention::retain_links(tx, posts::unlink_pending(tx, pending), retention::Ending::kByAuthor);
}

void unlink_pending_posts(WriteTx& tx, const Member& member) {
  for (const PendingPost& listed : posts::pending_of(tx, member.key)) {
    const auto pending = posts::LockedPending::lock(tx, listed.id);
    if (!pending) continue;
    if (pending->failure || !passes_last_check(tx, member, *pending)) {
      posts::remove_pending(tx, pending->id);
    } else {
      unlink_pending_post(tx, *pending);
    }
  }
}

HeldPlace hold_place_of(WriteTx& tx, posts::LockedPending& pending) {
  HeldPlace place(tx, pending.address.ref(pending.post.edited.value_or(kOpeningPost)));
  std::string& source = pending.post.content.source;
  source = posts::requote(source, pending.address, place.address());
  return place;
}

bool is_stopped_by_ban(ReadTx& tx, const Board& board, const PendingPost& pending) {
  return pending.author &&
         sanctions::is_ban_in_force(tx, board.id, posts::noted_bans(tx, *pending.author));
}

void check_files(WriteTx& tx, const Board& board, PendingId id) {
  const media::Store store(tx.config.paths.media);
  std::vector<std::string> hashes = posts::upload_hashes_of(tx, id);
  for (const media::File& file : media::files_of(tx, id)) {
    const auto fingerprints = media::fingerprints_of(tx, store, board.name, file);
    std::ranges::copy(filters::file_hashes(tx, fingerprints), std::back_inserter(hashes));
  }
  if (filters::is_any_blocked(tx, hashes)) throw Refusal(Code::kHasBlockedFile);
}

Place publish_pending(WriteTx& tx, const HeldPlace& place, const posts::LockedPending& pending) {
  Place published = place;
  if (pending.post.edited) {
    const auto post = LockedPost::lock(tx, place.post);
    if (!post) throw Refusal(Code::kNoLongerPending);
    apply_edit(tx, *post, pending.post.content);
  } else {
    published = publish(tx, place, pending.post, pending.client);
    posts::pass_authorship(tx, pending.id, published.post);
    retention::note_published(tx, pending.id, published.post);
    media::move_files(tx, pending.id, place.board.id, published.post);
  }
  posts::remove_pending(tx, pending.id);
  return published;
}

}  // namespace breakroom::actions
