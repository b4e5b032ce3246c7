// A cached page is the same for all members. This style sheet takes off it what will not work for
// its reader, and uncovers the words that say why, with no need of the script. It sets only the
// switches that static/style.css reads. A page that lacks it offers too much, which the actions
// then refuse.
#include "fcgi/handlers.h"
#include "fcgi/session.h"
#include "lib/app/posting/voting.h"
#include "lib/moderation/access/writing.h"

namespace breakroom::web {
namespace {

constexpr std::size_t kMostStyledThreads = 20;  // More than a page of a list has.

// The query's threads, as far as the member may read them.
std::vector<ThreadAddress> styled_threads(const Form& form, const Viewer& viewer) {
  const std::vector<std::string> paths = form.all("thread");
  if (paths.size() > kMostStyledThreads) throw Refusal(Code::kBadRequest);
  std::vector<ThreadAddress> threads;
  for (const std::string& path : paths) {
    if (path.empty()) continue;
    const PostRef ref = PostRef::parse(path);
    const Board* board = viewer.directory->find(ref.board.str());
    if (board != nullptr && access::may_read(viewer.reader, *board))
      threads.push_back({board->id, board->name, ref.thread});
  }
  return threads;
}

std::string voice_rules(const actions::Voice& voice) {
  const auto post = [&](PostNumber number) {
    return "[data-post='" + voice.thread.ref(number).str() + "']";
  };
  std::string rules;
  if (voice.starts_after) {
    // Only within [data-thread] do posts stand in the order of their numbers.
    const std::string last = post(*voice.starts_after);
    rules = post(kOpeningPost) + "," + last + ",[data-thread]>.post:has(~" + last +
            "){--late:block;--vote:none;--agree:none}";
  }
  if (voice.has_voted) rules += post(kOpeningPost) + "{--voted:block;--vote:none}";
  return rules;
}

std::string staff_rules(const Staff& staff, const Viewer& viewer) {
  std::string rules;
  for (const Board& board : viewer.directory->boards) {
    if (access::may_read(viewer.reader, board) && !access::moderates(staff, board))
      rules += "[data-post^='" + board.name + "/']{--moderate:none}";
  }
  return rules;
}

std::string rules_for(ReadTx& tx, const Call& call, const Viewer& viewer, const Member& member) {
  std::string rules = access::has_badge(tx, member) ? "" : ":root{--badge:none}";
  for (const actions::Voice& voice :
       actions::read_voices(tx, member, styled_threads(call.form, viewer)))
    rules += voice_rules(voice);
  if (member.account.was_recovered)
    rules += ":root .post{--uncounted:block;--late:none;--vote:none;--agree:none}";
  if (call.role != Role::kStaff) return rules;
  const auto staff = access::find_staff(tx, member.id());
  return rules + (staff ? staff_rules(*staff, viewer) : ":root{--moderate:none}");
}

}  // namespace

// A proxy sees sizes, so the size follows from the address, whatever the sheet says of votes.
Reply show_reader_style(Call& call) {
  const auto member = presented_member(call);
  const std::size_t threads = call.form.all("thread").size();
  return {.body = member ? call.look_up(rules_for, call, find_viewer(call), *member) : "",
          .type = "text/css",
          .padding = Padding{512 + 320 * threads, 320 + 96 * threads}};
}

}  // namespace breakroom::web
