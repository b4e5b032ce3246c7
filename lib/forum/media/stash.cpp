#include "lib/forum/media/stash.h"

#include <fstream>
#include <sstream>

#include "lib/store/crypto/digest.h"

namespace breakroom::media {
namespace {

constexpr const char* kStashPurpose = "stash";
// A file is sealed in pieces of this size. Each grows by a nonce, an end mark and a tag.
constexpr std::size_t kPiece = 1 << 20;
constexpr std::size_t kSealedPiece = kPiece + 12 + 1 + 16;

bool has_expired(const files::Path& path) {
  std::error_code is_missing;
  const auto written = std::filesystem::last_write_time(path, is_missing);
  return is_missing || written + kStashTime < std::filesystem::file_time_type::clock::now();
}

template <class Take>
void read_pieces(std::istream& bytes, std::size_t size, Take take) {
  std::string piece(size, '\0');
  while (bytes.read(piece.data(), std::ssize(piece)).gcount() > 0)
    take(std::string_view(piece).substr(0, bytes.gcount()));
}

void write_sealed(const crypto::Keys& keys, std::istream& bytes, const files::Path& path) {
  const files::Descriptor file(path, O_WRONLY | O_CREAT | O_EXCL, 0600);
  read_pieces(bytes, kPiece, [&](std::string_view piece) {
    file.write(crypto::from_hex(keys.seal(kStashPurpose, piece, 1).hex));
  });
}

std::optional<std::string> read_sealed(const crypto::Keys& keys, const files::Path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file || has_expired(path)) return std::nullopt;
  std::string bytes;
  read_pieces(file, kSealedPiece, [&](std::string_view piece) {
    bytes += keys.open(kStashPurpose, {keys.sealing_key_id(), crypto::to_hex(piece)});
  });
  return bytes;
}

}  // namespace

Stash::Stash(const Context& context, const crypto::AuthorKey& owner, const Secret& handle)
    : config_(context.config) {
  const Secret secret(owner.hash(kStashPurpose) + handle.reveal());
  keys_ = context.keys.derive(secret);
  original_ =
      Store(config_.paths.media).stash() / context.keys.hash(kStashPurpose, secret.reveal());
}

files::Path Stash::path_of_picture(int page) const {
  return original_.string() + "-" + std::to_string(page);
}

void Stash::save(Upload& upload) const {
  // The open file outlasts its name, which `prepare` removes.
  std::ifstream input(upload.input_path(), std::ios::binary);
  upload.prepare(config_);
  refusing_when_full([&] {
    std::filesystem::create_directory(original_.parent_path());
    write_sealed(keys_, input, original_);
    for (int page = 0; const Picture& shown : upload.pictures()) {
      std::istringstream described(shown.type + "\n" + shown.bytes);
      write_sealed(keys_, described, path_of_picture(++page));
    }
  });
}

std::optional<Upload> Stash::original(const std::string& shown_name) const {
  auto bytes = read_sealed(keys_, original_);
  if (!bytes) return std::nullopt;
  std::istringstream input(std::move(*bytes));
  return Upload(config_, shown_name, input);
}

std::optional<Picture> Stash::picture(int page) const {
  const auto described = read_sealed(keys_, path_of_picture(page));
  if (!described) return std::nullopt;
  const std::size_t end = described->find('\n');
  return Picture{described->substr(0, end), described->substr(end + 1)};
}

void Stash::erase() const {
  std::error_code left_to_expire;
  std::filesystem::remove(original_, left_to_expire);
  for (int page = 1; std::filesystem::remove(path_of_picture(page), left_to_expire);) ++page;
}

void expire_stashes(const Store& store) {
  std::error_code has_no_folder_yet;
  for (const auto& file : std::filesystem::directory_iterator(store.stash(), has_no_folder_yet)) {
    if (has_expired(file)) std::filesystem::remove(file);
  }
}

}  // namespace breakroom::media
