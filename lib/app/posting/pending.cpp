#include "lib/app/posting/pending.h"

#include <random>

#include "lib/app/moderation/author_attempts.h"
#include "lib/app/posting/editing.h"
#include "lib/app/posting/publishing.h"
#include "lib/forum/filters/blocked_files.h"
#include "lib/forum/media/upload.h"
#include "lib/moderation/retention.h"
#include "lib/store/crypto/random.h"
#include "lib/store/faults.h"

namespace breakroom::actions {
namespace {

using posts::PendingPost;

constexpr Seconds kLongestRun{3};

Review check_pending_author(Transaction& tx, const Board& board, const PendingPost& pending,
                            bool is_approved) {
  if (!pending.post.author) return Review::kNotNeeded;
  const Member author{accounts::load(tx.context, tx, *pending.post.author)};
  return check_author(tx, author, board, pending.post, is_approved);
}

void check_files(Transaction& tx, const Board& board, PendingId id) {
  const media::Store store(tx.context.config.paths.media);
  std::vector<std::string> hashes = posts::upload_hashes_of(tx, id);
  for (const media::File& file : media::files_of(tx, id)) {
    const auto fingerprints = media::fingerprints_of(tx, store, board.name, file);
    std::ranges::copy(filters::file_hashes(tx.context, fingerprints), std::back_inserter(hashes));
  }
  if (filters::is_any_blocked(tx, hashes)) throw Refusal(Code::kHasBlockedFile);
}

std::optional<PostId> edited_key(const posts::NewPost& post) {
  if (!post.edited) return std::nullopt;
  return PostId{post.board, post.thread.value(), *post.edited};
}

PostId publish_pending(Transaction& tx, const Board& board, const PendingPost& pending) {
  if (const auto edited = edited_key(pending.post)) {
    apply_edit(tx, board, *edited, pending.post.content);
    posts::remove_pending(tx, pending.id);
    return *edited;
  }
  const PostId key = publish(tx, board, pending.post, pending.client);
  retention::note_published(tx.context, tx, pending.id, key);
  media::move_files(tx, pending.id, key);
  posts::remove_pending(tx, pending.id);
  tx.sync_files_after_commit();
  return key;
}

bool publish_if_due(const Context& context, PendingId id) {
  Transaction tx(context);
  const auto pending = posts::lock_pending(tx.context, tx, id);
  if (!pending || !pending->awaits_publishing()) return false;
  const Board board = access::require_board(tx, pending->post.board);
  const Review of_author = check_pending_author(tx, board, *pending, false);
  const Review of_text = check_text(tx, board, pending->post.content);
  check_files(tx, board, id);
  const bool is_held = of_author == Review::kNeeded || of_text == Review::kNeeded;
  if (is_held) {
    posts::hold(tx, id);
  } else {
    publish_pending(tx, board, *pending);
  }
  tx.commit();
  return !is_held;
}

// A board that is read-only, or a thread that reports have hidden, will be back.
bool is_passing(Transaction& tx, const posts::NewPost& post, Code refusal) {
  if (refusal == Code::kBoardReadOnly) return true;
  if (refusal != Code::kThreadGone || !post.thread) return false;
  const auto opener = posts::lock(tx, {post.board, *post.thread, kOpeningPost});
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
  Transaction tx(context);
  const auto pending = posts::lock_pending(tx.context, tx, id);
  if (!pending || !pending->awaits_publishing()) return;
  if (is_passing(tx, pending->post, refusal)) {
    posts::postpone(tx, id, tx.now() + Minutes(5) + Seconds(crypto::random_below(600)));
  } else {
    fail_pending(tx, id, refusal);
  }
  tx.commit();
}

bool passes_last_check(Transaction& tx, const PendingPost& pending) {
  try {
    const Board board = access::require_board(tx, pending.post.board);
    if (check_pending_author(tx, board, pending, false) == Review::kNeeded)
      posts::hold(tx, pending.id);
    return true;
  } catch (const Refusal&) {
    return false;
  }
}

std::pair<PendingPost, Board> lock_held(Transaction& tx, const Staff& staff, PendingId id) {
  const auto pending = posts::lock_pending(tx.context, tx, id);
  if (!pending || !pending->awaits_review()) throw Refusal(Code::kNoLongerPending);
  return {*pending, access::moderated_board(tx, staff, pending->post.board)};
}

}  // namespace

int publish_due_posts(const Context& context) {
  std::vector<PendingId> due = [&] {
    db::Tx tx(context.db, db::Tx::Mode::kAutocommit);
    return posts::awaiting_publishing(tx, context.clock.now());
  }();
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
    // Bad rows gather at the head of the queue, where they could use up each round's time.
    if (run.has_failed() && !had_failed) std::shuffle(next, due.end(), std::random_device());
  }
  run.finish();
  return count;
}

PostRef approve_held_post(const Context& context, const Staff& staff, PendingId id) {
  Transaction tx(context);
  const auto [pending, board] = lock_held(tx, staff, id);
  check_place(tx, board, pending.post);
  check_text(tx, board, pending.post.content);
  check_files(tx, board, id);
  try {
    check_pending_author(tx, board, pending, true);
  } catch (const Refusal& refusal) {
    fail_pending(tx, id, refusal.code());
    tx.commit();
    throw Refusal(Code::kNoLongerPending);
  }
  const PostId key = publish_pending(tx, board, pending);
  tx.log(staff, Act::kApprove, board.id);
  tx.commit();
  return {BoardName::parse(board.name), key.thread, key.post};
}

void reject_held_post(const Context& context, const Staff& staff, PendingId id,
                      const std::optional<BanRequest>& ban_request) {
  Transaction tx(context);
  const PendingPost pending = lock_held(tx, staff, id).first;
  const posts::NewPost& post = pending.post;
  const auto reject = [&] {
    fail_pending(tx, id, std::nullopt);
    tx.log(staff, Act::kReject, post.board);
  };
  if (ban_request) {
    attempt_on_author(tx, staff, post.board, [&] {
      ban_terms(context, staff, *ban_request);  // As in ban_author.
      if (!post.author) throw Refusal(Code::kNoAuthor);
      reject();
      ban(tx, staff, *post.author, {post.board, edited_key(post), post.content.source},
          *ban_request);
    });
  } else {
    reject();
  }
  tx.commit();
}

void withdraw_pending_post(const Context& context, const Member& member, PendingId id) {
  Transaction tx(context);
  const auto pending = posts::lock_pending(tx.context, tx, id);
  if (!pending || pending->post.author != member.id()) throw Refusal(Code::kNoLongerPending);
  posts::remove_pending(tx, id);
  tx.sync_files_after_commit();
  tx.commit();
}

void unlink_pending_posts(Transaction& tx, const Member& member) {
  for (const PendingPost& listed : posts::pending_of(tx.context, tx, member.id())) {
    const auto pending = posts::lock_pending(tx.context, tx, listed.id);
    if (!pending) continue;
    if (pending->failure || !passes_last_check(tx, *pending)) {
      posts::remove_pending(tx, pending->id);
    } else {
      retention::retain_pending_authorship(tx.context, tx, member.account.mailbox, pending->id);
    }
  }
  posts::unlink_pending_of(tx.context, tx, member.id());
  tx.sync_files_after_commit();
}

void remove_pending_posts(Transaction& tx, AccountId author) {
  for (const PendingPost& pending : posts::pending_of(tx.context, tx, author))
    posts::remove_pending(tx, pending.id);
  tx.sync_files_after_commit();
}

void fail_pending(Transaction& tx, PendingId id, std::optional<Code> refusal) {
  posts::mark_failed(tx.context, tx, id, refusal);
  media::remove_files_of(tx, id);
  tx.sync_files_after_commit();
}

}  // namespace breakroom::actions
