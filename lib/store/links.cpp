#include "lib/store/links.h"

#include "lib/store/crypto/random.h"

namespace breakroom::links {
namespace {

constexpr std::size_t kSealedSize = 112;
constexpr std::int64_t kLargestBatch = 4096;

// How a list is found. Its links are numbered from 1, and link_counts has the last number, plus a
// mask that hides it.
class Index {
 public:
  Index(const Context& context, const List& list)
      : keys_(context.keys), name_(name_of(list.kind) + " " + std::to_string(list.owner)) {}

  std::int64_t count_id() const { return keys_.number("link count", name_); }
  std::int64_t mask() const { return keys_.number("link count mask", name_) / 2; }
  std::int64_t last_in(const db::Row& count) const { return count.bigint("masked") - mask(); }

  std::vector<std::int64_t> ids(std::int64_t after, std::int64_t last) const {
    std::vector<std::int64_t> ids;
    while (after < last) ids.push_back(keys_.number("link", name_ + " " + std::to_string(++after)));
    return ids;
  }

  // Returns the ids of so many new links.
  std::vector<std::int64_t> extend(WriteTx& tx, std::int64_t count) const {
    const std::int64_t base = mask();
    const db::Row row = tx.one(R"(INSERT INTO link_counts AS c VALUES ($1, $2::bigint + $3::bigint)
                                  ON CONFLICT (id) DO UPDATE SET masked = c.masked + $3
                                  RETURNING masked - $2 AS last)",
                               {count_id(), base, count});
    return ids(row.bigint("last") - count, row.bigint("last"));
  }

 private:
  const crypto::Keys& keys_;
  std::string name_;
};

std::int64_t subject_hash(const Context& context, Kind kind, const std::string& subject) {
  return context.keys.number("link subject", name_of(kind) + " " + subject);
}

std::int64_t alias_hash(const Context& context, const std::string& alias) {
  return context.keys.number("link alias", alias);
}

std::string seal(const Context& context, const List& list, const Entry& entry) {
  const std::string text = name_of(list.kind) + "\n" + std::to_string(list.owner) + "\n" +
                           (entry.until ? std::to_string(unix_seconds(*entry.until)) : "") + "\n" +
                           entry.subject + "\n" + entry.note;
  if (text.size() >= kSealedSize) throw std::logic_error("a link would differ in size");
  return kSealedLinks.seal(context.keys, text).hex;
}

std::vector<Link> open(const Context& context, const db::Rows& rows) {
  return db::map(rows, [&](const db::Row& row) {
    std::istringstream text(context.keys.open(kSealedLinks.purpose, sealed::to_sealed(row)));
    std::array<std::string, 5> lines;
    for (std::string& line : lines) std::getline(text, line);
    const auto& [kind, owner, until, subject, note] = lines;
    Link link{
        {subject, note}, row.bigint("id"), {enum_named<Kind>(kind).value(), std::stoll(owner)}};
    if (!until.empty()) link.until = Time(Seconds(std::stoll(until)));
    return link;
  });
}

std::optional<Link> first_of(const std::vector<Link>& links) {
  return links.empty() ? std::nullopt : std::optional(links.front());
}

// The last id's first.
db::Rows read_ids(ReadTx& tx, const std::vector<std::int64_t>& ids) {
  if (ids.empty()) return {};
  return tx.exec(R"(SELECT l.* FROM unnest($1::bigint[]) WITH ORDINALITY w (id, n),
                    LATERAL (SELECT id, key_id, sealed FROM links WHERE id = w.id OFFSET 0) l
                    ORDER BY n DESC)",
                 {ids});
}

db::Rows read_counts(ReadTx& tx, const std::vector<List>& lists) {
  std::vector<std::int64_t> ids;
  ids.reserve(lists.size());
  for (const List& list : lists) ids.push_back(Index(tx, list).count_id());
  return tx.exec(
      R"(SELECT n - 1 AS place, masked FROM unnest($1::bigint[]) WITH ORDINALITY w (id, n),
                    LATERAL (SELECT masked FROM link_counts WHERE id = w.id OFFSET 0) c)",
      {ids});
}

db::Rows read_lists(ReadTx& tx, const std::vector<List>& lists) {
  std::vector<std::int64_t> ids;
  for (const db::Row& count : read_counts(tx, lists)) {
    const Index index(tx, lists.at(count.integer("place")));
    std::ranges::copy(index.ids(0, index.last_in(count)), std::back_inserter(ids));
  }
  return read_ids(tx, ids);
}

void forget_if_empty(const Context& context, const List& list) {
  const std::int64_t id = Index(context, list).count_id();
  WriteTx tx(context);
  tx.exec("SELECT FROM link_counts WHERE id = $1 FOR UPDATE", {id});
  bool is_empty = true;
  walk(tx, list, [&](const std::vector<Link>&) { return is_empty = false; });
  if (!is_empty) return;
  tx.exec("DELETE FROM link_counts WHERE id = $1", {id});
  tx.commit();
}

}  // namespace

void add(WriteTx& tx, const List& list, const std::vector<Entry>& entries) {
  if (entries.empty()) return;
  std::vector<std::int64_t> subjects;
  std::vector<std::int64_t> aliases;
  std::vector<std::string> texts;
  for (const Entry& entry : entries) {
    subjects.push_back(subject_hash(tx, list.kind, entry.subject));
    aliases.push_back(crypto::random_id());
    texts.push_back(seal(tx, list, entry));
  }
  tx.exec(R"(INSERT INTO links (id, subject, alias, sealed, key_id)
             SELECT *, $5::int FROM unnest($1::bigint[], $2::bigint[], $3::bigint[], $4::text[])
             ON CONFLICT (subject) DO UPDATE
             SET id = excluded.id, alias = excluded.alias, sealed = excluded.sealed, key_id = $5)",
          {Index(tx, list).extend(tx, std::ssize(entries)), subjects, aliases, texts,
           tx.keys.sealing_key_id()});
}

void add(WriteTx& tx, const List& list, const Entry& entry,
         const std::optional<std::string>& alias) {
  tx.exec(
      R"(WITH taken AS (UPDATE links SET alias = $6 WHERE alias = $3 AND subject <> $2)
             INSERT INTO links (id, subject, alias, sealed, key_id) VALUES ($1, $2, $3, $4, $5)
             ON CONFLICT (subject) DO UPDATE SET id = $1, alias = $3, sealed = $4, key_id = $5)",
      {Index(tx, list).extend(tx, 1).at(0), subject_hash(tx, list.kind, entry.subject),
       alias ? alias_hash(tx, *alias) : crypto::random_id(), seal(tx, list, entry),
       tx.keys.sealing_key_id(), crypto::random_id()});
}

void update(WriteTx& tx, const Link& link) {
  tx.exec("UPDATE links SET key_id = $2, sealed = $3 WHERE id = $1",
          {link.id, tx.keys.sealing_key_id(), seal(tx, link.list, link)});
}

std::optional<Link> find(ReadTx& tx, Kind kind, const std::string& subject) {
  return first_of(find_all(tx, kind, {subject}));
}

std::vector<Link> find_all(ReadTx& tx, Kind kind, const std::vector<std::string>& subjects) {
  std::vector<std::int64_t> hashes;
  hashes.reserve(subjects.size());
  for (const std::string& subject : subjects) hashes.push_back(subject_hash(tx, kind, subject));
  return open(tx, tx.exec(R"(SELECT l.* FROM unnest($1::bigint[]) w (hash), LATERAL (
                                    SELECT id, key_id, sealed FROM links WHERE subject = hash OFFSET 0) l)",
                          {hashes}));
}

std::optional<Link> find_by_alias(ReadTx& tx, const std::string& alias) {
  return first_of(open(tx, tx.exec("SELECT id, key_id, sealed FROM links WHERE alias = $1",
                                   {alias_hash(tx, alias)})));
}

std::vector<Link> read(ReadTx& tx, const std::vector<List>& lists) {
  return open(tx, read_lists(tx, lists));
}

std::vector<Link> read_sound(const Context& context, const List& list, faults::Run& run) {
  const db::Rows rows = [&] {
    ReadTx tx(context);
    return read_lists(tx, {list});
  }();
  std::vector<Link> sound;
  run.attempt_in_parts(rows, [&](const db::Rows& some) {
    std::ranges::move(open(context, some), std::back_inserter(sound));
  });
  return sound;
}

void walk(ReadTx& tx, const List& list,
          const std::function<bool(const std::vector<Link>&)>& visit) {
  const Index index(tx, list);
  const db::Rows count = read_counts(tx, {list});
  std::int64_t last = count.empty() ? 0 : index.last_in(count[0]);
  for (std::int64_t size = 16; last > 0; size = std::min(size * 4, kLargestBatch)) {
    const std::int64_t after = std::max<std::int64_t>(last - size, 0);
    const std::vector<Link> batch = open(tx, read_ids(tx, index.ids(after, last)));
    if (!batch.empty() && !visit(batch)) return;
    last = after;
  }
}

bool was_used(ReadTx& tx, const std::vector<List>& lists) {
  return !read_counts(tx, lists).empty();
}

std::vector<std::string> subjects_of(const std::vector<Link>& links) {
  std::vector<std::string> subjects;
  subjects.reserve(links.size());
  for (const Link& link : links) subjects.push_back(link.subject);
  return subjects;
}

// By both, since a list that was cleared meanwhile gives its ids out again.
void erase(WriteTx& tx, const std::vector<Link>& links) {
  if (links.empty()) return;
  std::vector<std::int64_t> ids;
  std::vector<std::int64_t> subjects;
  for (const Link& link : links) {
    ids.push_back(link.id);
    subjects.push_back(subject_hash(tx, link.list.kind, link.subject));
  }
  tx.exec(R"(DELETE FROM links WHERE id = ANY (ARRAY(
               SELECT l.id FROM unnest($1::bigint[], $2::bigint[]) w (id, subject),
               LATERAL (SELECT id FROM links WHERE id = w.id AND subject = w.subject OFFSET 0) l)))",
          {ids, subjects});
}

std::vector<Link> clear(WriteTx& tx, const List& list) {
  const Index index(tx, list);
  const auto count =
      tx.find("DELETE FROM link_counts WHERE id = $1 RETURNING masked", {index.count_id()});
  if (!count) return {};
  return open(tx, tx.exec("DELETE FROM links WHERE id = ANY ($1) RETURNING id, key_id, sealed",
                          {index.ids(0, index.last_in(*count))}));
}

void clear_account(WriteTx& tx, std::int64_t account) {
  for (int kind = 0; is_owned_by_account(static_cast<Kind>(kind)); ++kind)
    clear(tx, {static_cast<Kind>(kind), account});
}

void sweep(const Context& context, faults::Run& run,
           const std::function<std::vector<Link>(ReadTx&, Kind, std::vector<Link>)>& choose_stale) {
  std::set<List> shortened;
  const auto erase_stale = [&](const db::Rows& rows) {
    std::vector<Link> stale;
    std::map<Kind, std::vector<Link>> others;
    for (const Link& link : open(context, rows))
      (link.until && *link.until < context.clock.now() ? stale : others[link.list.kind])
          .push_back(link);
    WriteTx tx(context, db::kAutocommit);
    for (auto& [kind, some] : others)
      std::ranges::copy(choose_stale(tx, kind, std::move(some)), std::back_inserter(stale));
    erase(tx, stale);
    for (const Link& link : stale) shortened.insert(link.list);
  };
  for (std::int64_t after = -1;;) {
    const db::Rows batch =
        ReadTx(context, db::kAutocommit)
            .exec("SELECT id, key_id, sealed FROM links WHERE id > $1 ORDER BY id LIMIT $2",
                  {after, kLargestBatch});
    if (batch.empty()) break;
    after = batch.back().bigint("id");
    run.attempt_in_parts(batch, erase_stale);
  }
  for (const List& list : shortened) run.attempt([&] { forget_if_empty(context, list); });
}

const sealed::Table kSealedLinks{"links", "link", kSealedSize};

}  // namespace breakroom::links
