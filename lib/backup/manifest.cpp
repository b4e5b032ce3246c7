#include "lib/backup/manifest.h"

#include <toml++/toml.h>

#include <sstream>

#include "lib/crypto/digest.h"

namespace breakroom::backup {
namespace {

constexpr int kFormat = 1;
constexpr const char* kFacts = "backup.toml";
constexpr const char* kSums = "SHA256SUMS";
constexpr const char* kPurpose = "backup";
constexpr std::size_t kSumLength = 64;

// A backup may have come from anywhere, and none of its names may lead out of it.
bool is_own_name(const std::string& name) {
  const files::Path path(name);
  return name == kDump ||
         (path.parent_path() == kMedia && path.has_filename() && path.filename().c_str()[0] != '.');
}

}  // namespace

Manifest Manifest::read(const files::Path& folder) {
  if (!files::version(folder / kFacts)) {
    throw std::runtime_error(folder.string() + " is not a backup: it has no " + kFacts);
  }
  const auto damaged = [&](const char* name) {
    return std::runtime_error((folder / name).string() + " is damaged");
  };
  toml::table facts;
  try {
    facts = toml::parse(files::read(folder / kFacts));
  } catch (const toml::parse_error&) {
    throw damaged(kFacts);
  }
  if (facts["format"].value_or(0) > kFormat) {
    throw std::runtime_error("a later release made this backup: upgrade first");
  }
  Manifest manifest{facts["schema"].value_or(0),
                    facts["key_hash"].value_or(""),
                    {facts["key_id"].value_or(0), facts["key_seal"].value_or("")}};
  const std::string sums = files::read(folder / kSums);
  if (!facts["sums"].is_string()) throw damaged(kFacts);
  if (facts["sums"] != crypto::sha256(sums)) throw damaged(kSums);
  std::istringstream lines(sums);
  for (std::string line; std::getline(lines, line);) {
    const std::string name = line.substr(std::min(line.size(), kSumLength + 2));
    if (!is_own_name(name)) throw damaged(kSums);
    manifest.sums[name] = line.substr(0, kSumLength);
  }
  return manifest;
}

void Manifest::write(const files::Path& folder) const {
  std::string lines;
  for (const auto& [name, sum] : sums) lines.append(sum).append("  ").append(name).append("\n");
  std::ostringstream facts;
  facts << toml::table{{"format", kFormat},        {"schema", schema},
                       {"key_hash", key_hash},     {"key_id", key_seal.key_id},
                       {"key_seal", key_seal.hex}, {"sums", crypto::sha256(lines)}}
        << '\n';
  files::replace(folder / kSums, lines, files::Durability::kVolatile);
  files::replace(folder / kFacts, facts.str(), files::Durability::kVolatile);
}

void Manifest::note_keys(const crypto::Keys& keys) {
  key_hash = keys.hash(kPurpose, "");
  key_seal = keys.seal(kPurpose, "");
}

void Manifest::require_keys(const crypto::Keys& keys) const {
  if (keys.hash(kPurpose, "") != key_hash) {
    throw std::runtime_error("the keys are not those of the site that made the backup");
  }
  try {
    keys.open(kPurpose, key_seal);
  } catch (const std::exception&) {
    throw std::runtime_error("the keys lack the backup's key " + std::to_string(key_seal.key_id) +
                             ": they were saved before a `breakroom key rotate`");
  }
}

}  // namespace breakroom::backup
