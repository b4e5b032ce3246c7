#include "lib/app/account/withdrawals.h"

#include "lib/forum/posts/changes.h"
#include "lib/store/links.h"

namespace breakroom::actions {
namespace {

constexpr std::ptrdiff_t kBatch = 100;
const links::List kQueue(links::Kind::kWithdrawal, 1);

struct Queued {
  PostId id;
  links::Link link;
};

// Last first.
std::vector<Queued> read_queue(const Context& context, faults::Run& run) {
  std::vector<Queued> queue;
  for (links::Link& link : links::read_sound(context, kQueue, run))
    queue.push_back({from_subject(link.subject), std::move(link)});
  std::ranges::sort(queue, std::ranges::greater(), &Queued::id);
  return queue;
}

void withdraw_batch(const Context& context, const std::vector<Queued>& batch) {
  std::vector<PostId> ids;
  std::vector<links::Link> done;
  for (const auto& [id, link] : batch) {
    ids.push_back(id);
    done.push_back(link);
  }
  WriteTx tx(context);
  posts::withdraw_all(tx, ids);
  links::erase(tx, done);
  tx.commit();
}

// Reading a list takes as long as its last number is high, so what is left is numbered afresh.
void renumber_queue(const Context& context) {
  WriteTx tx(context);
  const std::vector<links::Link> left = links::clear(tx, kQueue);
  links::add(tx, kQueue, std::vector<links::Entry>(left.begin(), left.end()));
  tx.commit();
}

bool is_queue_in_use(const Context& context) {
  ReadTx tx(context, db::kAutocommit);
  return links::was_used(tx, {kQueue});
}

}  // namespace

void withdraw_or_queue(WriteTx& tx, const std::vector<PostId>& ids) {
  if (std::ssize(ids) <= kBatch) return posts::withdraw_all(tx, ids);
  std::vector<links::Entry> entries;
  entries.reserve(ids.size());
  for (const PostId& id : ids) entries.push_back({to_subject(id)});
  links::add(tx, kQueue, entries);
}

void withdraw_queued_posts(const Context& context, const std::function<bool()>& goes_on) {
  faults::Run run(context.db, "deleted accounts' posts");
  if (is_queue_in_use(context)) {
    const std::vector<Queued> queue = read_queue(context, run);
    auto next = queue.begin();
    while (next != queue.end() && goes_on()) {
      const auto end = next + std::min(kBatch, queue.end() - next);
      run.attempt_in_parts(std::vector(std::exchange(next, end), end),
                           [&](const auto& batch) { withdraw_batch(context, batch); });
    }
    if (next == queue.end()) run.attempt([&] { renumber_queue(context); });
  }
  run.finish();
}

}  // namespace breakroom::actions
