#include "lib/prose/words/forms.h"

#include <Poco/File.h>
#include <Poco/SharedMemory.h>

#include <algorithm>
#include <filesystem>
#include <span>

#include "lib/prose/text/text.h"
#include "lib/prose/words/dictionary/format.h"
#include "lib/prose/words/stem.h"

namespace breakroom::words {

std::set<std::string> stems_of_forms(const std::string& key) {
  using dictionary::Entry;
  using dictionary::kLineBits;
  if (is_common(key)) return {stem(key)};
  // It is mapped, so a worker holds only the pages that its queries have needed.
  static const Poco::SharedMemory file(
      Poco::File(std::filesystem::read_symlink("/proc/self/exe").replace_filename("word-forms")),
      Poco::SharedMemory::AM_READ);
  const auto* count = reinterpret_cast<const Entry*>(file.begin());
  const std::span entries(count + 1, *count);
  const Entry hash = dictionary::hash_of(key);
  const auto entry = std::ranges::lower_bound(entries, hash);
  if (entry == entries.end() || (*entry & ~kLineBits) != hash) return guess_stems(key);
  const std::string_view rest(
      file.begin() + sizeof(Entry) + entries.size_bytes() + (*entry & kLineBits), file.end());
  const std::vector<std::string> stems =
      text::split(std::string(rest.substr(0, rest.find('\n'))), " ");
  return {stems.begin(), stems.end()};
}

}  // namespace breakroom::words
