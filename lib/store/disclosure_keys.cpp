#include "lib/store/disclosure_keys.h"

namespace breakroom::disclosure_keys {
namespace {

std::string proof_of(const crypto::Keys& keys, const std::string& public_key) {
  return keys.hash("disclosure key", public_key);
}

// A run that was stopped may have left the file, and the operator may have copied it since.
std::string key_in_waiting_file(const Config& config) {
  const files::Path path = waiting_file(config);
  if (!files::version(path)) crypto::DisclosureKey::generate().save(path);
  const auto keys = crypto::DisclosureKey::find_in(files::read(path));
  if (keys.empty()) throw std::runtime_error(path.string() + " has no disclosure key: remove it");
  return keys.back().public_key();
}

}  // namespace

std::string newest(ReadTx& tx) {
  const auto row =
      tx.find("SELECT public_key, proof FROM disclosure_keys ORDER BY id DESC LIMIT 1");
  if (!row) throw std::runtime_error("the site has no disclosure key: run `breakroom migrate`");
  if (row->text("proof") != proof_of(tx.keys, row->text("public_key")))
    throw std::runtime_error("the key file does not vouch for the database's disclosure key");
  return row->text("public_key");
}

bool are_vouched_for(ReadTx& tx, const crypto::Keys& keys) {
  return std::ranges::all_of(tx.exec("SELECT public_key, proof FROM disclosure_keys"),
                             [&](const db::Row& row) {
                               return row.text("proof") == proof_of(keys, row.text("public_key"));
                             });
}

bool is_known(ReadTx& tx, const std::string& public_key) {
  return tx.any("SELECT FROM disclosure_keys WHERE public_key = $1", {public_key});
}

void add(WriteTx& tx, const std::string& public_key) {
  tx.exec("INSERT INTO disclosure_keys (public_key, proof) VALUES ($1, $2)",
          {public_key, proof_of(tx.keys, public_key)});
}

files::Path waiting_file(const Config& config) {
  return config.paths.keys.parent_path() / "disclosure.key";
}

void provide(WriteTx& tx, const std::optional<std::string>& inherited) {
  db::lock(tx, db::Lock::kMigrations, 0);
  // A site that has nobody yet may get a new key file.
  if (!are_vouched_for(tx, tx.keys) && !tx.any("SELECT FROM accounts LIMIT 1"))
    tx.exec("DELETE FROM disclosure_keys");
  if (tx.any("SELECT FROM disclosure_keys LIMIT 1")) return;
  add(tx, inherited ? *inherited : key_in_waiting_file(tx.config));
}

}  // namespace breakroom::disclosure_keys
