#include "lib/site/backup/manifest.h"

#include <toml++/toml.h>

#include <sstream>

#include "lib/store/crypto/digest.h"

namespace breakroom::backup {
namespace {

constexpr int kEncryptedFormat = 2;  // 1 is plain.
constexpr int kFormatWithErasures = 3;
constexpr const char* kFacts = "backup.toml";
constexpr const char* kSums = "SHA256SUMS";
constexpr const char* kPurpose = "backup";
constexpr std::size_t kSumLength = 64;

// A backup may have come from anywhere, and none of its names may lead out of it.
bool is_own_name(const std::string& name) {
  const files::Path path(name);
  return name == kDump || name == kEncryptedDump || name == kEncryptedNames || name == kErasures ||
         (path.parent_path() == kMedia && path.has_filename() && path.filename().c_str()[0] != '.');
}

std::string sum_lines(const Manifest& manifest) {
  std::string lines;
  for (const auto& [name, sum] : manifest.sums)
    lines.append(sum).append("  ").append(name).append("\n");
  return lines;
}

std::string sealed_text(const Manifest& manifest) {
  return manifest.is_encrypted ? crypto::sha256(sum_lines(manifest)) : "";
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
  if (facts["format"].value_or(0) > kFormatWithErasures) {
    throw std::runtime_error("a later release made this backup: upgrade first");
  }
  Manifest manifest{facts["schema"].value_or(0),
                    facts["key_hash"].value_or(""),
                    {facts["key_id"].value_or(0), facts["key_seal"].value_or("")}};
  manifest.is_encrypted = facts["format"].value_or(0) >= kEncryptedFormat;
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
  const std::string lines = sum_lines(*this);
  // One that is made before the migration is for going back, so the earlier release must read it.
  const int format = sums.contains(kErasures) ? kFormatWithErasures : kEncryptedFormat;
  std::ostringstream facts;
  facts << toml::table{{"format", format},         {"schema", schema},
                       {"key_hash", key_hash},     {"key_id", key_seal.key_id},
                       {"key_seal", key_seal.hex}, {"sums", crypto::sha256(lines)}}
        << '\n';
  files::replace(folder / kSums, lines, files::Durability::kVolatile);
  files::replace(folder / kFacts, facts.str(), files::Durability::kVolatile);
}

void Manifest::note_keys(const crypto::Keys& keys) {
  key_hash = keys.hash(kPurpose, "");
  key_seal = keys.seal(kPurpose, sealed_text(*this));
}

void Manifest::require_keys(const crypto::Keys& keys) const {
  if (keys.hash(kPurpose, "") != key_hash) {
    throw std::runtime_error("the keys are not those of the site that made the backup");
  }
  std::string opened;
  try {
    opened = keys.open(kPurpose, key_seal);
  } catch (const std::exception&) {
    throw std::runtime_error("the keys lack the backup's key " + std::to_string(key_seal.key_id) +
                             ": they were saved before a `breakroom key rotate`");
  }
  if (opened != sealed_text(*this)) {
    throw std::runtime_error("the backup was altered after it was made");
  }
}

}  // namespace breakroom::backup
