#include "cmd/admin/command.h"

#include <grp.h>
#include <pwd.h>
#include <sys/stat.h>
#include <unistd.h>

#include <iostream>

#include "lib/base/config/removed.h"
#include "lib/base/refusal/refusal.h"
#include "lib/moderation/access/place.h"
#include "lib/people/accounts/credentials.h"
#include "lib/prose/fields.h"
#include "lib/prose/text/text.h"

namespace breakroom::admin {

Call::Call(files::Path config_path, Arguments arguments)
    : config_path_(std::move(config_path)), arguments_(std::move(arguments)) {}

std::string Call::text(const std::string& name) const {
  return has(name) ? arguments_.at(name).front() : "";
}

std::vector<std::string> Call::texts(const std::string& name) const {
  return has(name) ? arguments_.at(name) : std::vector<std::string>();
}

std::optional<int> Call::number(const std::string& name, int least, int most) const {
  if (!has(name)) return std::nullopt;
  text::require_utf8(text(name));
  return checked_option(text(name), name, least, most);
}

std::string Call::post(const std::string& name) {
  if (!look_up(context_without_keys(), access::locate, PostRef::parse(text(name))))
    throw Refusal(Code::kNoSuchPost);
  return text(name);
}

Board Call::board(const std::string& name) {
  const BoardName parsed = BoardName::parse(text(name));
  auto found = look_up(context_without_keys(), access::find_board, parsed);
  if (!found) throw std::runtime_error("there is no board /" + parsed.str() + "/");
  return std::move(*found);
}

AccountId Call::account() {
  text::require_utf8(text("LOGIN"));
  const auto login = look_up(context(), accounts::find_login,
                             accounts::login_hash(context(), Secret(text("LOGIN"))));
  if (!login) throw std::runtime_error("no account has that login");
  return login->account;
}

const Config& Call::config() {
  if (!config_) config_ = load_config(config_path_);
  return *config_;
}

void Call::overlook_removed_key() {
  try {
    config();
  } catch (const RemovedKey& removed) {
    std::cerr << removed.what() << ".\n";
    config_ = parse_config(without_removed_key(files::read(config_path_)), config_path_);
  }
}

db::Connection& Call::db() {
  if (!connection_) connection_.emplace(config().database.connection, db::Connection::Use::kBatch);
  return *connection_;
}

Context Call::context() {
  if (!key_file_) key_file_.emplace(config().paths.keys);
  return {config(), key_file_->keys(), db(), clock_};
}

Context Call::context_without_keys() {
  return {config(), no_keys_, db(), clock_};
}

acts::Outcome Call::perform(const acts::Act& act, std::vector<Fields::Entry> fields) {
  return acts::perform(context(), host_operator(), act, std::move(fields));
}

void Call::print(const acts::Outcome& outcome) {
  std::cout << outcome.said.say(Phrases(config().paths.share, "en")) << '\n';
}

void Call::become_site_user() {
  struct stat folder {};
  if (::geteuid() != 0 || ::stat(config().paths.keys.parent_path().c_str(), &folder) != 0 ||
      folder.st_uid == 0)
    return;
  const passwd* user = ::getpwuid(folder.st_uid);
  if (user == nullptr || ::initgroups(user->pw_name, user->pw_gid) != 0 ||
      ::setgid(user->pw_gid) != 0 || ::setuid(user->pw_uid) != 0) {
    throw std::runtime_error("cannot become the owner of " +
                             config().paths.keys.parent_path().string());
  }
}

void show_progress(const char* what, std::int64_t done, std::int64_t total) {
  const bool is_terminal = ::isatty(STDERR_FILENO) == 1;
  const std::int64_t step =
      std::max<std::int64_t>(is_terminal ? 1 : 100, total / (is_terminal ? 200 : 10));
  if (done % step != 0 && !(done == total && total >= step)) return;
  std::cerr << what << ": " << done << " of " << total
            << (is_terminal && done < total ? '\r' : '\n');
}

}  // namespace breakroom::admin
