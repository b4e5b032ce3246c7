#include "migrations/old_links.h"

#include <array>
#include <sstream>

#include "lib/app/admin/keys.h"
#include "lib/store/crypto/random.h"
#include "lib/store/sealed.h"

namespace breakroom::migrations {
namespace {

constexpr sealed::Table kLinks{"links", "link", 112};

OldLink parse(const std::string& text) {
  std::istringstream stream(text);
  std::array<std::string, 5> lines;
  for (std::string& line : lines) std::getline(stream, line);
  const auto& [kind, owner, until, subject, note] = lines;
  return {kind, std::stoll(owner), subject, note,
          until.empty() ? std::nullopt : std::optional(Time(Seconds(std::stoll(until))))};
}

}  // namespace

void seal_old_links(WriteTx& tx) {
  for (const db::Row& row : tx.exec(R"(SELECT concat_ws(E'\n', kind, owner,
        coalesce(extract(epoch FROM until)::bigint::text, ''), subject, coalesce(note, '')) AS text
      FROM clear_links ORDER BY random())")) {
    const crypto::Sealed link = kLinks.seal(tx.keys, row.text("text"));
    tx.exec("INSERT INTO links VALUES ($1, $1, $1, $2, $3)",
            {crypto::random_id(), link.key_id, link.hex});
  }
}

std::vector<OldLink> read_old_links(ReadTx& tx) {
  std::vector<OldLink> links;
  std::map<int, bool> key_fits;
  for (std::int64_t after = -1;;) {
    const db::Rows rows =
        tx.exec("SELECT * FROM old_links WHERE id > $1 ORDER BY id LIMIT 10000", {after});
    if (rows.empty()) break;
    for (const db::Row& row : rows) {
      const auto text = tx.keys.try_open(kLinks.purpose, sealed::to_sealed(row));
      key_fits[row.integer("key_id")] |= text.has_value();
      if (text) links.push_back(parse(*text));
    }
    after = rows.back().bigint("id");
  }
  for (const auto& [id, fits] : key_fits) {
    if (!fits)
      throw actions::WrongKeys("the keys do not open what the database has under key " +
                               std::to_string(id));
  }
  return links;
}

}  // namespace breakroom::migrations
