#include "lib/forum/posts/handles.h"

#include <algorithm>

namespace breakroom::posts {
namespace {

constexpr std::int64_t kProbes = 48;
constexpr std::int64_t kBeyondAnyCount = std::int64_t{1} << 30;
constexpr std::int64_t kLargestBatch = 4096;

// Each of the first numbers, where most authors' months end, and then ever longer steps.
std::vector<std::int64_t> first_probes() {
  std::vector<std::int64_t> numbers;
  for (std::int64_t number = 1; number < kBeyondAnyCount;
       number = number < kProbes ? number + 1 : number * 4)
    numbers.push_back(number);
  return numbers;
}

std::vector<std::int64_t> probes_between(std::int64_t taken, std::int64_t free) {
  std::vector<std::int64_t> numbers;
  const std::int64_t step = (free - taken + kProbes - 1) / kProbes;
  for (std::int64_t number = taken + step; number < free; number += step) numbers.push_back(number);
  return numbers;
}

std::int64_t count_handles(ReadTx& tx, const crypto::AuthorKey& key, Date month) {
  std::int64_t taken = 0;
  std::int64_t free = kBeyondAnyCount;
  for (auto numbers = first_probes(); !numbers.empty(); numbers = probes_between(taken, free)) {
    std::vector<std::int64_t> handles;
    handles.reserve(numbers.size());
    for (const std::int64_t number : numbers) handles.push_back(handle_of(key, month, number));
    const std::size_t found = tx.one("SELECT count_taken($1)", {handles}).bigint("count_taken");
    if (found > 0) taken = numbers[found - 1];
    if (found < numbers.size()) free = numbers[found];
  }
  return taken;
}

// The months in which the author has a first handle, the latest first.
std::vector<Date> months_of(ReadTx& tx, const crypto::AuthorKey& key) {
  const db::Row span = tx.one("SELECT min(month), max(month) FROM authorships");
  if (span.is_null("min")) return {};
  std::vector<std::int64_t> firsts;
  for (Date month = span.date("max"); month >= span.date("min"); month = month_of(month - Days(1)))
    firsts.push_back(handle_of(key, month, 1));
  return db::column<Date>(
      tx.exec("SELECT month FROM authorships WHERE handle = ANY ($1) ORDER BY month + 0 DESC",
              {firsts}),
      "month");
}

}  // namespace

std::int64_t handle_of(const crypto::AuthorKey& key, Date month, std::int64_t number) {
  return key.number(
      "handle", std::to_string(month.time_since_epoch().count()) + " " + std::to_string(number));
}

std::int64_t next_handle(ReadTx& tx, const crypto::AuthorKey& key, Date month) {
  return handle_of(key, month, count_handles(tx, key, month) + 1);
}

void walk_handles(ReadTx& tx, const crypto::AuthorKey& key,
                  const std::function<bool(const std::vector<std::int64_t>&)>& visit) {
  std::vector<std::int64_t> batch;
  std::int64_t size = 64;
  for (const Date month : months_of(tx, key)) {
    for (std::int64_t number = count_handles(tx, key, month); number > 0; --number) {
      batch.push_back(handle_of(key, month, number));
      if (std::ssize(batch) < size) continue;
      if (!visit(batch)) return;
      batch.clear();
      size = std::min(size * 4, kLargestBatch);
    }
  }
  if (!batch.empty()) visit(batch);
}

}  // namespace breakroom::posts
