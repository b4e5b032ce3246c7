#include "lib/forum/posts/changes.h"

#include <set>

#include "lib/forum/erasures.h"
#include "lib/forum/media/rows.h"
#include "lib/forum/polls/agreements.h"
#include "lib/forum/polls/polls.h"
#include "lib/forum/posts/backlinks.h"
#include "lib/forum/posts/moves.h"
#include "lib/forum/search/terms.h"

namespace breakroom::posts {
namespace {

void after_removal(WriteTx& tx, const LockedPost& post) {
  tx.exec(R"(UPDATE threads SET (post_count, bump) = (
               SELECT count(*), max(bump) FROM posts
               WHERE thread_id = $1 AND (post_shows(hidden) OR number = 1))
             WHERE id = $1)",
          {post.id.thread});
  post.note_removal(tx);
}

void erase_rows(WriteTx& tx, const LockedPost& post) {
  if (post.id.opens_thread()) {
    tx.exec("DELETE FROM threads WHERE id = $1", {post.id.thread});
  } else {
    tx.exec("DELETE FROM posts WHERE (thread_id, number) = ($1, $2)",
            {post.id.thread, post.id.number});
  }
  after_removal(tx, post);
}

// Deleting the row takes its files, poll, backlinks and reports along.
void empty_opening_post(WriteTx& tx, const LockedPost& post) {
  const ThreadId thread = post.id.thread;
  tx.exec("UPDATE threads SET title = '' WHERE id = $1", {thread});
  const db::Row old = tx.one(
      "DELETE FROM posts WHERE (thread_id, number) = ($1, 1) RETURNING created_at, bump, serial, "
      "hidden",
      {thread});
  tx.exec(R"(INSERT INTO posts (thread_id, number, created_at, bump, serial, source, html, hidden)
             VALUES ($1, 1, $2, $3, $4, '', '', $5))",
          {thread, old.text("created_at"), old.maybe<std::int64_t>("bump"), old.bigint("serial"),
           old.maybe<PostState>("hidden")});
  // What staff deleted stays deleted. What was only reported has lost its reports.
  set_state(tx, post, post.state == PostState::kDeleted ? post.state : PostState::kShown);
}

}  // namespace

Pruning set_state(WriteTx& tx, const LockedPost& post, PostState state, const std::string& reason) {
  const bool shows = state == PostState::kShown;
  tx.exec(R"(UPDATE posts SET hidden = $3, hidden_at = $4, deletion_reason = nullif($5, '')
             WHERE (thread_id, number) = ($1, $2))",
          {post.id.thread, post.id.number, shows ? std::nullopt : std::optional(state),
           shows ? std::nullopt : std::optional(tx.clock.minute()), reason});
  after_removal(tx, post);
  return shows && post.id.opens_thread() ? prune(tx, post.address.board_id, post.id.thread)
                                         : Pruning();
}

std::pair<PostState, std::string> state_of(ReadTx& tx, const PostId& post) {
  const db::Row row =
      tx.one("SELECT hidden, deletion_reason FROM posts WHERE (thread_id, number) = ($1, $2)",
             {post.thread, post.number});
  return {row.maybe<PostState>("hidden").value_or(PostState::kShown),
          row.maybe<std::string>("deletion_reason").value_or("")};
}

void set_content(WriteTx& tx, const LockedPost& post, const Content& content,
                 const Rendered& rendered) {
  const auto& [thread, number] = post.id;
  if (post.id.opens_thread())
    tx.exec("UPDATE threads SET title = $2 WHERE id = $1", {thread, content.title});
  if (!content.poll.empty()) polls::set_options(tx, thread, content.poll);
  media::set_descriptions(tx, post, content.descriptions);
  tx.exec(
      "UPDATE posts SET source = $3, html = $4, words = $5 WHERE (thread_id, number) = ($1, $2)",
      {thread, number, content.source, rendered.html, search::words_of(content)});
  tx.exec("DELETE FROM backlinks WHERE (thread_id, post_number) = ($1, $2)", {thread, number});
  add_backlinks(tx, post.id, rendered.quoted);
  erasures::record_rewritten(tx, post.id);
  post.note_removal(tx);
}

void set_title(WriteTx& tx, const LockedPost& post, const std::string& title) {
  tx.exec("UPDATE threads SET title = $2 WHERE id = $1", {post.id.thread, title});
  tx.exec("UPDATE posts SET words = $2 WHERE (thread_id, number) = ($1, 1)",
          {post.id.thread, search::words_of(content_of(tx, post.id.opening_post()))});
  erasures::record_rewritten(tx, post.id.opening_post());
  post.note_removal(tx);
}

void mark_edited(WriteTx& tx, const LockedPost& post, std::optional<int> version) {
  polls::LockedAgreements agreements(tx, post.id);
  if (version != agreements.version) agreements.clear_for(version.value_or(agreements.version + 1));
  tx.exec("UPDATE posts SET edited = true WHERE (thread_id, number) = ($1, $2)",
          {post.id.thread, post.id.number});
}

void purge(WriteTx& tx, const LockedPost& post) {
  erase_rows(tx, post);
  erasures::record_purged(tx, post.id);
}

void withdraw_all(WriteTx& tx, const std::vector<PostId>& posts) {
  std::map<ThreadId, std::vector<PostNumber>> numbers;
  for (const auto& [thread, number] : posts) numbers[thread].push_back(number);
  std::set<BoardId> boards;
  for (const auto& [thread, address] : addresses_of(tx, PostArrays(posts).threads))
    boards.insert(address.board_id);
  for (const BoardId board : boards) boards::lock_thread_list(tx, board);

  for (const auto& [thread, own] : numbers) {
    const auto opener = LockedPost::lock(tx, {thread});
    if (!opener) continue;
    tx.exec("DELETE FROM posts WHERE thread_id = $1 AND number = ANY ($2) AND number > 1",
            {thread, own});
    if (own.back() != kOpeningPost) {
      after_removal(tx, *opener);
    } else if (tx.any("SELECT FROM posts WHERE thread_id = $1 AND number > 1 LIMIT 1", {thread})) {
      empty_opening_post(tx, *opener);
    } else {
      erase_rows(tx, *opener);
    }
  }
}

std::map<PostId, std::string> all_deleted(ReadTx& tx) {
  std::map<PostId, std::string> reasons;
  for (const db::Row& row : tx.exec(
           "SELECT thread_id, number AS post_number, deletion_reason FROM posts WHERE hidden = $1",
           {PostState::kDeleted}))
    reasons[to_post_id(row)] = row.maybe<std::string>("deletion_reason").value_or("");
  return reasons;
}

std::vector<PostId> deleted_before(ReadTx& tx, Time time) {
  return db::map(tx.exec(R"(SELECT thread_id, number AS post_number FROM posts
                            WHERE hidden = $1 AND hidden_at < $2 ORDER BY 1, 2 DESC)",
                         {PostState::kDeleted, time}),
                 to_post_id);
}

}  // namespace breakroom::posts
