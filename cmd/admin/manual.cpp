#include "cmd/admin/manual.h"

#include "cmd/admin/command.h"

namespace breakroom::admin {
namespace {

constexpr const char* kHead = R"(.TH BREAKROOM 1 "" "breakroom )" VERSION R"(" "User Commands"
.nh
.ad l
.SH NAME
breakroom \- run an anonymous board for verified colleagues
.SH SYNOPSIS
.B breakroom
[\fB\-\-config\fR \fIFILE\fR] \fICOMMAND\fR [\fIARGUMENT\fR...]
.SH DESCRIPTION
Run it as root, and it becomes the site's user for all that needs no more.
Each command takes \fB\-\-help\fR.
Results go to standard output, and progress to standard error.
The exit status is 0 on success alone.
.SH COMMANDS
)";

constexpr const char* kFoot = R"(.SH ENVIRONMENT
.TP
.B BREAKROOM_CONFIG
The config file, if \fB\-\-config\fR is not given.
.SH FILES
.TP
.I /etc/breakroom/breakroom.toml
The config.
.TP
.I /var/lib/breakroom
The keys and the media.
.TP
.I /var/backups/breakroom
The backups.
.SH SEE ALSO
.I INSTALL.md
and
.I docs/
in
.I share/doc/breakroom
under the install prefix.
)";

std::string roff(std::string_view text) {
  std::string escaped = "\\&";  // Or a first dot would start a request.
  for (const char letter : text) {
    if (letter == '-' || letter == '\\') escaped += '\\';
    escaped += letter == '\\' ? 'e' : letter;
  }
  return escaped;
}

std::string usage_of(const Option& option) {
  using enum Option::Kind;
  std::string usage = option.name;
  if (usage.starts_with('-') && option.kind != kFlag) usage += " VALUE";
  if (option.kind == kRepeated) usage += "...";
  return option.kind == kRequired || option.kind == kFile ? usage : "[" + usage + "]";
}

}  // namespace

void write_manual(std::ostream& out) {
  out << kHead;
  for (const Command& command : commands()) {
    out << ".TP\n\\fB" << roff("breakroom " + command.words) << "\\fR\n"
        << roff(command.help) << '\n';
    if (command.options.empty()) continue;
    out << ".RS\n";
    for (const Option& option : command.options) {
      out << ".TP\n" << roff(usage_of(option)) << '\n' << roff(option.help) << '\n';
    }
    out << ".RE\n";
  }
  out << kFoot;
}

}  // namespace breakroom::admin
