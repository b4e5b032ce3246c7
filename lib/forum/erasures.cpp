#include "lib/forum/erasures.h"

#include "lib/store/crypto/random.h"
#include "lib/store/links.h"

namespace breakroom::erasures {
namespace {

constexpr Days kRecordLifetime{366};
const links::List kRecords(links::Kind::kErasure, 1);

Erasure to_erasure(const links::Link& link) {
  const std::size_t space = link.note.find(' ');
  const Scope scope = enum_named<Scope>(link.note.substr(0, space)).value();
  const std::string target = link.note.substr(space + 1);
  if (scope == Scope::kPost || scope == Scope::kLink)
    return {scope, from_subject(target), link.subject};
  return {scope, AccountId(std::stoll(target)), link.subject};
}

}  // namespace

void record(WriteTx& tx, const Erasure& erasure) {
  const auto* post = std::get_if<PostId>(&erasure.target);
  const links::Entry entry{
      erasure.id.empty() ? crypto::random_name(14) : erasure.id,
      name_of(erasure.scope) + " " +
          (post != nullptr ? to_subject(*post) : std::get<AccountId>(erasure.target).str()),
      tx.clock.today() + kRecordLifetime};
  links::add(tx, kRecords, {entry});
}

std::vector<Erasure> read_all(ReadTx& tx) {
  std::vector<Erasure> all;
  links::walk(tx, kRecords, [&](const std::vector<links::Link>& batch) {
    std::ranges::transform(batch, std::back_inserter(all), to_erasure);
    return true;
  });
  std::ranges::reverse(all);
  return all;
}

bool is_recorded(ReadTx& tx, const Erasure& erasure) {
  return links::find(tx, kRecords.kind, erasure.id).has_value();
}

}  // namespace breakroom::erasures
