// `breakroom`, the admin command.
#include <sys/stat.h>

#include <CLI/CLI.hpp>
#include <fstream>
#include <iostream>

#include "cmd/admin/command.h"
#include "cmd/admin/manual.h"
#include "lib/base/config/places.h"
#include "lib/base/phrases/phrases.h"
#include "lib/people/companies/domain_list.h"

namespace breakroom::admin {
namespace {

using Kind = Option::Kind;

CLI::App* declare(CLI::App& root, const Command& command) {
  CLI::App* parent = &root;
  const auto space = command.words.find(' ');
  if (space != std::string::npos) {
    const std::string group = command.words.substr(0, space);
    const auto known =
        root.get_subcommands([&](const CLI::App* app) { return app->check_name(group); });
    parent = known.empty() ? root.add_subcommand(group)->require_subcommand(1) : known.front();
    const std::string others = parent->get_description();
    parent->description((others.empty() ? "" : others + ", ") + command.words.substr(space + 1));
  }
  CLI::App* app = parent->add_subcommand(command.words.substr(space + 1), command.help);
  for (const Option& option : command.options) {
    if (option.kind == Kind::kFlag) {
      app->add_flag(option.name)->description(option.help)->disable_flag_override();
      continue;
    }
    CLI::Option* declared = app->add_option(option.name)->description(option.help);
    declared->required(option.kind == Kind::kRequired || option.kind == Kind::kFile);
    if (option.kind == Kind::kRepeated) declared->expected(1, 1000)->allow_extra_args()->take_all();
  }
  return app;
}

// One byte more than any command takes, so that it can refuse.
std::string read_input(const std::string& path) {
  std::ifstream file(path == "-" ? "/dev/stdin" : path, std::ios::binary);
  std::string bytes(companies::kMaxDomainListBytes + 1, '\0');
  file.read(bytes.data(), std::ssize(bytes));
  if (!file.is_open() || file.bad()) throw std::system_error(errno, std::generic_category(), path);
  bytes.resize(file.gcount());
  return bytes;
}

void run(const Command& command, const CLI::App& parsed, const files::Path& config_path) {
  Arguments arguments;
  for (const Option& option : command.options) {
    const auto& values = parsed.get_option(option.name)->results();
    if (values.empty()) continue;
    arguments[option.name] =
        option.kind == Kind::kFile ? std::vector{read_input(values[0])} : values;
  }
  Call call(config_path, std::move(arguments));
  if (!command.stays_root) call.become_site_user();
  try {
    command.run(call);
  } catch (const Refusal& refusal) {
    // Setup refuses a bad option before there is a config.
    const files::Path share =
        files::version(config_path) ? call.config().paths.share : installed_places().share;
    throw std::runtime_error(Phrases(share, "en").say(refusal));
  }
}

}  // namespace
}  // namespace breakroom::admin

int main(int argc, char** argv) {
  using namespace breakroom;
  ::umask(027);
  if (argc == 2 && std::string_view(argv[1]) == "--manual") {
    admin::write_manual(std::cout);
    return 0;
  }
  CLI::App root("Runs a breakroom site.", "breakroom");
  std::string config_path = kDefaultConfigPath;
  root.add_option("--config", config_path, "the config file")
      ->envname("BREAKROOM_CONFIG")
      ->capture_default_str();
  root.set_version_flag("--version", "breakroom " VERSION);
  root.require_subcommand(1)->fallthrough();
  std::vector<std::pair<const admin::Command*, CLI::App*>> declared;
  for (const admin::Command& command : admin::commands())
    declared.emplace_back(&command, admin::declare(root, command));
  CLI11_PARSE(root, argc, argv);
  try {
    for (const auto& [command, app] : declared) {
      if (app->parsed()) admin::run(*command, *app, config_path);
    }
  } catch (const std::exception& error) {
    std::cerr << "breakroom: " << error.what() << '\n';
    return 1;
  }
}
