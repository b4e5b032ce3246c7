#include <fcntl.h>
#include <toml++/toml.h>

#include <stdexcept>

#include "lib/store/crypto/digest.h"
#include "lib/store/crypto/keys.h"
#include "lib/store/crypto/random.h"

namespace breakroom::crypto {
namespace {

constexpr std::size_t kKeySize = 32;

Secret new_key() {
  return Secret(random_bytes(kKeySize));
}

Secret parse_key(const std::string& hex) {
  if (hex.size() != 2 * kKeySize) throw std::invalid_argument("wrong length");
  return Secret(from_hex(hex));
}

std::string key_line(const std::string& name, const Secret& key) {
  return name + " = \"" + to_hex(key.reveal()) + "\"\n";
}

}  // namespace

Keys Keys::generate() {
  Keys keys;
  keys.token_ = new_key();
  keys.hashing_ = new_key();
  keys.sealing_[1] = new_key();
  return keys;
}

void Keys::add_sealing_key() {
  sealing_.emplace(sealing_key_id() + 1, new_key());
}

Keys Keys::load(const files::Path& path) {
  const std::string toml = files::read(path);
  try {
    const toml::table root = toml::parse(toml);
    Keys keys;
    keys.token_ = parse_key(root["token"].value_or(""));
    keys.hashing_ = parse_key(root["hashing"].value_or(""));
    const toml::table* sealing = root["sealing"].as_table();
    if (sealing == nullptr || sealing->empty()) throw std::invalid_argument("no sealing key");
    for (const auto& [id, key] : *sealing) {
      keys.sealing_[std::stoi(std::string(id))] = parse_key(key.value_or(""));
    }
    return keys;
  } catch (const std::exception&) {  // Its message could quote a key.
    throw std::runtime_error(path.string() + " is damaged: restore it from your copy");
  }
}

void Keys::save(const files::Path& path) const {
  std::string toml = "# Keep a copy of this file, apart from the database's backups.\n" +
                     key_line("token", token_) + key_line("hashing", hashing_) + "\n[sealing]\n";
  for (const auto& [id, key] : sealing_) toml += key_line(std::to_string(id), key);
  files::replace(path, toml, files::Durability::kSynced, 0600);
}

bool create_key_file(const files::Path& path) {
  const files::Descriptor folder(path.parent_path(), O_RDONLY);
  folder.lock();
  if (files::version(path)) return false;
  Keys::generate().save(path);
  return true;
}

void add_key_to_file(const files::Path& path) {
  const files::Descriptor folder(path.parent_path(), O_RDONLY);
  folder.lock();
  Keys keys = Keys::load(path);
  keys.add_sealing_key();
  keys.save(path);
}

const Keys& KeyFile::keys() {
  const auto version = files::version(path_);
  if (!version_ || version != version_) {
    keys_ = Keys::load(path_);
    version_ = version;
  }
  return keys_;
}

}  // namespace breakroom::crypto
