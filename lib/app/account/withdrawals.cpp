#include "lib/app/account/withdrawals.h"

#include "lib/forum/posts/changes.h"
#include "lib/store/faults.h"

namespace breakroom::actions {
namespace {

constexpr std::ptrdiff_t kBatch = 100;

// Last first.
std::vector<PostId> read_queue(ReadTx& tx) {
  return db::map(tx.exec("SELECT * FROM withdrawals ORDER BY thread_id DESC, post_number DESC"),
                 to_post_id);
}

void withdraw_batch(const Context& context, const std::vector<PostId>& ids) {
  WriteTx tx(context);
  posts::withdraw_all(tx, ids);
  const PostArrays done(ids);
  tx.exec(R"(DELETE FROM withdrawals
             WHERE (thread_id, post_number) IN (SELECT * FROM unnest($1::bigint[], $2::int[])))",
          {done.threads, done.numbers});
  tx.commit();
}

}  // namespace

void withdraw_or_queue(WriteTx& tx, const std::vector<PostId>& ids) {
  if (std::ssize(ids) <= kBatch) return posts::withdraw_all(tx, ids);
  const PostArrays posts(ids);
  tx.exec(
      "INSERT INTO withdrawals SELECT * FROM unnest($1::bigint[], $2::int[]) ON CONFLICT DO "
      "NOTHING",
      {posts.threads, posts.numbers});
}

void withdraw_queued_posts(const Context& context, const std::function<bool()>& goes_on) {
  faults::Run run(context.db, "deleted accounts' posts");
  const std::vector<PostId> queue = look_up(context, read_queue);
  for (auto next = queue.begin(); next != queue.end() && goes_on();) {
    const auto end = next + std::min(kBatch, queue.end() - next);
    run.attempt_in_parts(std::vector(std::exchange(next, end), end),
                         [&](const auto& batch) { withdraw_batch(context, batch); });
  }
  run.finish();
}

}  // namespace breakroom::actions
