#include "lib/forum/posts/handles.h"

#include <algorithm>

namespace breakroom::posts {
namespace {

constexpr std::int64_t kProbes = 48;
constexpr std::int64_t kBeyondAnyCount = std::int64_t{1} << 30;
constexpr std::int64_t kLargestBatch = 4096;
constexpr std::size_t kMonthsAtOnce = 5;  // All that there are, by default.
constexpr int kHandlesAtOnce = 24;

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

Date month_before(Date month) {
  return month_of(month - Days(1));
}

// One author's month.
struct Month {
  Date first_day;
  std::int64_t taken = 0;     // Of its first kHandlesAtOnce.
  std::vector<PostId> posts;  // Of those, the newest first.
};

struct Months {
  std::vector<Month> months;  // The latest first.
  // Of the whole table. There are none while it is empty.
  std::optional<Date> earliest;
  std::optional<Date> latest;
};

// Every page asks for its reader's posts, and for most authors this one statement finds them all.
Months read_months(ReadTx& tx, const crypto::AuthorKey& key, Date latest) {
  Months read;
  std::vector<std::int64_t> handles;
  for (Date month = latest; read.months.size() < kMonthsAtOnce; month = month_before(month)) {
    read.months.push_back({month});
    for (std::int64_t number = 1; number <= kHandlesAtOnce; ++number)
      handles.push_back(handle_of(key, month, number));
  }
  for (const db::Row& row : tx.exec(
           R"(WITH RECURSIVE taken AS (
                SELECT generate_series(0, cardinality($1::bigint[]) - 1, $2) AS n, true AS is_start,
                       NULL::bigint AS thread_id, NULL::int AS post_number
                UNION ALL SELECT n + 1, false, a.* FROM taken, LATERAL (
                  SELECT thread_id, post_number FROM authorships WHERE handle = $1[n + 1] OFFSET 0) a
                WHERE is_start OR n % $2 > 0)
              SELECT n, thread_id, post_number, NULL::date AS min, NULL::date AS max FROM taken WHERE NOT is_start
              UNION ALL SELECT 0, NULL, NULL, min(month), max(month) FROM authorships)",
           {handles, kHandlesAtOnce})) {
    if (row.bigint("n") == 0) {
      read.earliest = row.maybe<Date>("min");
      read.latest = row.maybe<Date>("max");
      continue;
    }
    // Each step of the recursion gives the months' next numbers.
    Month& month = read.months.at((row.bigint("n") - 1) / kHandlesAtOnce);
    ++month.taken;
    if (const auto post = to_optional_post_id(row)) month.posts.insert(month.posts.begin(), *post);
  }
  return read;
}

// Visits the posts beyond the month's first handles. Returns false if `visit` has.
bool walk_rest(ReadTx& tx, const crypto::AuthorKey& key, Date month,
               const std::function<bool(const std::vector<PostId>&)>& visit) {
  std::int64_t size = 256;
  for (std::int64_t number = count_handles(tx, key, month); number > kHandlesAtOnce;
       size = std::min(size * 4, kLargestBatch)) {
    std::vector<std::int64_t> handles;
    while (number > kHandlesAtOnce && std::ssize(handles) < size)
      handles.push_back(handle_of(key, month, number--));
    const db::Rows rows = tx.exec(
        R"(SELECT a.* FROM unnest($1::bigint[]) WITH ORDINALITY k (wanted, n), LATERAL (
             SELECT thread_id, post_number FROM authorships WHERE handle = wanted OFFSET 0) a
           WHERE post_number IS NOT NULL ORDER BY n)",
        {handles});
    if (!visit(db::map(rows, to_post_id))) return false;
  }
  return true;
}

}  // namespace

std::int64_t handle_of(const crypto::AuthorKey& key, Date month, std::int64_t number) {
  return key.number(
      "handle", std::to_string(month.time_since_epoch().count()) + " " + std::to_string(number));
}

std::int64_t next_handle(ReadTx& tx, const crypto::AuthorKey& key, Date month) {
  return handle_of(key, month, count_handles(tx, key, month) + 1);
}

void walk_posts(ReadTx& tx, const crypto::AuthorKey& key,
                const std::function<bool(const std::vector<PostId>&)>& visit) {
  Months read = read_months(tx, key, month_of(tx.clock.today()));
  // Another host's clock may be in the next month already.
  if (read.latest && *read.latest > read.months[0].first_day)
    read = read_months(tx, key, *read.latest);
  while (read.earliest) {
    for (const Month& month : read.months) {
      if (month.taken == kHandlesAtOnce && !walk_rest(tx, key, month.first_day, visit)) return;
      if (!month.posts.empty() && !visit(month.posts)) return;
    }
    if (read.months.back().first_day <= *read.earliest) return;
    read = read_months(tx, key, month_before(read.months.back().first_day));
  }
}

}  // namespace breakroom::posts
