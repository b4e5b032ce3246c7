// The table of commands.
#include "cmd/admin/handlers.h"

namespace breakroom::admin {
namespace {

using enum Option::Kind;

std::vector<Option> board_options(Option::Kind title) {
  return {{"NAME", "up to 20 letters and digits", kRequired},
          {"--title", "its title", title},
          {"--public", "anyone reads it; the default for a new board", kFlag},
          {"--members", "only members read it", kFlag},
          {"--domain", "only members at this domain read it; repeats", kRepeated},
          {"--max-threads", "how many threads it keeps (500)"},
          {"--archive-days", "how long a pruned thread stays readable; 0 erases it at once (365)"},
          {"--bump-limit", "posts that bump a thread (500)"},
          {"--post-limit", "posts that a thread takes (1000)"}};
}

constexpr bool kStaysRoot = true;
constexpr Option kPost{"POST", "BOARD/THREAD/POST, or the post's address", kRequired};
constexpr Option kThread{"THREAD", "BOARD/THREAD, or the thread's address", kRequired};
constexpr Option kLogin{"LOGIN", "an address or a generated login", kRequired};
constexpr Option kDisclosureKey{"--key", "a file with the disclosure key, or with several", kFile};
constexpr Option kOnce{"--once", "do what is due, and exit", kFlag};

}  // namespace

const std::vector<Command>& commands() {
  // clang-format off
  static const std::vector<Command> table = {
      {"setup", "Make this host's database, config, keys, nginx site and first admin, and start the site. Safe to run again.", set_up,
       {{"--host", "the site's name, such as board.example.org; needed the first time"},
        {"--relay", "the mail relay, as HOST or HOST:PORT; needed the first time"},
        {"--relay-user", "the login at the relay"},
        {"--relay-password-file", "a file that holds its password"},
        {"--from", "the address that mail comes from (no-reply@ and the site's name)"},
        {"--name", "what the pages call the site (breakroom)"},
        {"--certificate", "the site's certificate chain, in PEM (a self-signed one)"},
        {"--certificate-key", "its key"},
        {"--listen", "serve plain HTTP at this ADDRESS:PORT, for a proxy that does the HTTPS"},
        {"--metrics-port", "the port of /metrics, on 127.0.0.1 (9412)"},
        {"--database", "a connection string, to use a database that you have made"},
        {"--web-user", "the user of nginx's workers (www-data)"},
        {"--dry-run", "print the settings and the nginx site, and change nothing", kFlag}}, kStaysRoot},
      {"doctor", "Check the site, and say how to mend each fault.", examine,
       {{"--mail-to", "also send a test mail to this address"}}, kStaysRoot},
      {"backup", "Copy the database and the media while the site runs, and remove expired backups. Prints the new one's folder.", make_backup, {}, kStaysRoot},
      {"restore", "Fill an empty site from a backup, without what the newest backup beside it knows to be erased. Refuses a site that is in use.", restore_backup,
       {{"BACKUP", "a backup's folder", kRequired},
        {"--keys", "the saved keys of the site that made it (this site's own)"},
        {"--erasures-from", "a connection string of the site's last database, to ask in place of the newest backup"},
        {"--as-it-was", "bring back all that was deleted, erased or edited away since the backup", kFlag}}, kStaysRoot},
      {"verify", "Check a backup, or a copy of one, against its checksums. Needs no keys and no site.", verify_backup,
       {{"BACKUP", "a backup's folder", kRequired}}, kStaysRoot},
      {"offsite done", "Record, for doctor, that the backups have just been copied off this host.", note_offsite_copy},
      {"migrate", "Bring the config and the database up to this release. Makes the keys on first use.", migrate, {}, kStaysRoot},
      {"board add", "Make a board.", add_board, board_options(kRequired)},
      {"board set", "Change a board.", change_board, board_options(kOptional)},
      {"board list", "List the boards.", list_boards},
      {"board rename", "Give a board another name. Its old addresses lead to the new ones.", rename_board,
       {{"NAME", "its name now", kRequired}, {"NEW_NAME", "up to 20 letters and digits", kRequired}}},
      {"board remove", "Remove an empty board, with its seats, filters and bans.", remove_board,
       {{"NAME", "its name", kRequired}}},
      {"thread move", "Move a thread to a board with the same readers, or from a public to a members' one. Prints its new address.", move_thread,
       {kThread, {"BOARD", "where to", kRequired}}},
      {"thread keep", "Keep a thread in the archive for good once it is pruned.", preserve_thread,
       {kThread, {"--stop", "let it expire like any other", kFlag}}},
      {"site close", "Show the boards to members alone.", close_site},
      {"site open", "Show the public boards to anyone again.", open_site},
      {"site counts", "Print the rounded weekly counts of members, posts and unanswered threads.", print_counts},
      {"notice set", "Show a line at the top of every page, to visitors too.", set_notice,
       {{"TEXT", "up to 300 characters", kRequired}, {"--hours", "how long it shows (24)"}}},
      {"notice clear", "Take the notice down.", clear_notice},
      {"domain add", "Let addresses at a domain sign up. A subdomain is listed by itself.", add_domain,
       {{"DOMAIN", "the part after the @", kRequired}, {"--company", "its company's name", kRequired}}},
      {"domain move", "Give a listed domain to another company. Nobody is signed out.", move_domain,
       {{"DOMAIN", "a listed domain", kRequired}, {"--company", "a company's name, new or known", kRequired}}},
      {"domain remove", "Unlist a domain. Its members keep their accounts.", remove_domain,
       {{"DOMAIN", "a listed domain", kRequired}}},
      {"domain import", "List the domains of a text or CSV file: all of them, or none.", import_domains,
       {{"FILE", "one domain a line, each with its company if you like", kFile},
        {"--company", "for lines that name none"},
        {"--domain-column", "the number or title of the column with the domains"},
        {"--company-column", "the same for the companies, or none"},
        {"--move", "move domains that are listed for another company", kFlag},
        {"--dry-run", "print what it would do, and change nothing", kFlag}}},
      {"domain list", "List domains, with the codes sent and confirmed.", list_domains,
       {{"--search", "part of a domain or a company's name"}}},
      {"invite new", "Print a new invite code.", new_invite,
       {{"--uses", "how many accounts it makes (1)"}, {"--days", "how long it lasts (for ever; with --company 3, at most 7)"},
        {"--company", "also open this company's boards: its name, or one of its domains"}}},
      {"invite revoke", "Revoke an invite, whoever made it.", revoke_invite,
       {{"CODE", "its code, or its link", kRequired}}},
      {"admin new", "Make an admin's account, and print its login and password.", new_admin,
       {{"--if-none", "only if the site has no admin", kFlag}}},
      {"role set", "Give an account a role.", set_role,
       {kLogin, {"ROLE", "admin, moderator or member", kRequired},
        {"--board", "for this board alone"}}},
      {"totp reset", "Turn off an account's lost second factor.", reset_totp, {kLogin}},
      {"post delete", "Delete a post, or with the first its thread. Staff can restore it for 7 days.",
       delete_post, {kPost, {"--purge", "for good, at once", kFlag},
                     {"--reason", "shown to the author alone"}}},
      {"ban", "Ban a post's author from the site.", ban,
       {kPost, {"--reason", "shown to the author alone", kRequired},
        {"--days", "how long it lasts (for good)"}}},
      {"unban", "Lift the bans that were given for a post.", unban, {kPost}},
      {"disclose", "Print the address behind a post. The transparency page counts each case.", disclose,
       {kPost, {"--reason", "the order that obliges you", kRequired}, kDisclosureKey}},
      {"bar", "Shut out the mailbox behind a post, without showing it. The transparency page counts each case.", bar_mailbox,
       {kPost, {"--reason", "for your own record", kRequired}, kDisclosureKey,
        {"--days", "how long it lasts (365)"}, {"--lift", "end the bar", kFlag}}},
      {"key disclosure", "Make a new disclosure key, for the posts from now on.", new_disclosure_key,
       {{"FILE", "where to save it", kRequired}}, kStaysRoot},
      {"key save", "Copy the keys, which no backup holds, to a new file.", save_keys,
       {{"FILE", "where to", kRequired}}, kStaysRoot},
      {"key identity", "Print the secret keys with which `age --decrypt` opens the backups.", print_age_identities,
       {{"--keys", "a saved key file, which needs no site (this site's own)"}}, kStaysRoot},
      {"key rotate", "Seal the addresses under a new key. If stopped, run it again.", rotate_key},
      {"seed", "Fill a board with made-up posts, for benchmarks.", seed,
       {{"BOARD", "a board's name", kRequired}, {"--threads", "how many threads", kRequired},
        {"--posts", "how many posts in each", kRequired}}},
      {"demo", "Publish the made-up threads of a file, as scripts/run does for its demo.", add_demo,
       {{"FILE", "such as cmd/admin/demo/threads.toml in the source", kRequired}}},
      {"job mail", "Send the outbox for a minute. A timer runs this.", send_mail, {kOnce}},
      {"job videos", "Convert videos for a minute. A timer runs this.", convert_videos, {kOnce}},
      {"job housekeeping", "Erase what has expired. A timer runs this.", run_housekeeping},
  };
  // clang-format on
  return table;
}

}  // namespace breakroom::admin
