#include "lib/base/config/removed.h"

#include <sys/stat.h>
#include <toml++/toml.h>
#include <unistd.h>

#include <algorithm>
#include <vector>

namespace breakroom {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
constexpr std::string_view kExampleLines[] = {
    "# Encrypts them with age, under a key derived from the key file. Setup turns it on for a new "
    "site.",
    "#encrypt = false"};

// An empty [backup] says the same as none.
std::optional<toml::table> settings_in(const std::string& text) {
  try {
    toml::table root = toml::parse(text);
    if (const toml::table* backup = root["backup"].as_table(); backup != nullptr && backup->empty())
      root.erase("backup");
    return root;
  } catch (const toml::parse_error&) {
    return std::nullopt;
  }
}

struct Span {
  std::size_t start;
  std::size_t size;
};

// Each has its line end.
std::vector<Span> line_spans(const std::string& text) {
  std::vector<Span> lines;
  for (std::size_t start = text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
       start < text.size(); start += lines.back().size)
    lines.push_back({start, std::min(text.find('\n', start), text.size() - 1) + 1 - start});
  return lines;
}

// What the key may take up: a member of an inline table with one of its commas, or else its line.
std::vector<Span> spans_for_key(const std::string& text, const Span& line) {
  std::vector<std::size_t> signs;
  for (std::size_t at = line.start; at < line.start + line.size; ++at) {
    if (text[at] == '{' || text[at] == ',' || text[at] == '}') signs.push_back(at);
  }
  std::vector<Span> spans;
  for (std::size_t next = 1; next < signs.size(); ++next) {
    const std::size_t left = signs[next - 1];
    const std::size_t right = signs[next];
    if (text[right] == ',') {
      spans.push_back({left + 1, right - left});
    } else if (text[left] == ',') {
      spans.push_back({left, text.find_last_not_of(" \t", right - 1) + 1 - left});
    }
  }
  spans.push_back(line);
  return spans;
}

}  // namespace

std::string without_removed_key(const std::string& toml) {
  std::optional<toml::table> wanted = settings_in(toml);
  if (!wanted || !wanted->at_path(kRemovedKey)) return toml;
  const std::size_t line = wanted->at_path(kRemovedKey).node()->source().begin.line;
  toml::table& backup = *(*wanted)["backup"].as_table();
  backup.erase("encrypt");
  if (backup.empty()) wanted->erase("backup");

  // The parser judges each cut, so that none takes a piece of another value.
  std::string text = toml;
  const auto cut = [&](const Span& span) {
    std::string rest = std::string(text).erase(span.start, span.size);
    if (settings_in(rest) != wanted) return false;
    text = std::move(rest);
    return true;
  };
  if (!std::ranges::any_of(spans_for_key(text, line_spans(text).at(line - 1)), cut)) {
    throw std::runtime_error(std::string("cannot take ") + kRemovedKey +
                             " out of the config as it is written: remove it there");
  }
  for (std::vector<Span> lines = line_spans(text); !lines.empty(); lines.pop_back()) {
    std::string said = text.substr(lines.back().start, lines.back().size);
    said.erase(said.find_last_not_of(" \t\r\n") + 1);
    said.erase(0, said.find_first_not_of(" \t"));
    if (std::ranges::count(kExampleLines, said) > 0) cut(lines.back());
  }
  return text;
}

bool drop_removed_key(const files::Path& config) {
  struct stat old {};
  if (::stat(config.c_str(), &old) != 0 || !S_ISREG(old.st_mode)) return false;
  const files::Path file = std::filesystem::canonical(config);  // A link stays a link.
  const std::string text = files::read(file);
  const std::string rest = without_removed_key(text);
  if (rest == text) return false;
  const std::string advice = std::string("cannot take ") + kRemovedKey + " out of " +
                             file.string() + ". Run this as root, or remove the key yourself: ";
  // The new file would be ours.
  if (::geteuid() != 0 && ::geteuid() != old.st_uid)
    throw std::runtime_error(advice + "the file is another user's");
  try {
    files::replace(file, rest, files::Durability::kSynced, old.st_mode & ACCESSPERMS);
    files::checked(::chown(file.c_str(), old.st_uid, old.st_gid), "chown");
    files::checked(::chmod(file.c_str(), old.st_mode & ALLPERMS), "chmod");  // Past the umask.
  } catch (const std::system_error& error) {
    throw std::runtime_error(advice + error.what());
  }
  return true;
}

}  // namespace breakroom
