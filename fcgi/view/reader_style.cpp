#include "fcgi/view/reader_style.h"

#include <boost/algorithm/string/join.hpp>
#include <set>

#include "fcgi/account/read_cookies.h"
#include "fcgi/handlers.h"
#include "fcgi/session.h"
#include "lib/app/reading/unread.h"
#include "lib/moderation/access/writing.h"
#include "lib/prose/text/text.h"

namespace breakroom::web {
namespace {

constexpr std::size_t kMostStyledThreads = 30;
constexpr std::size_t kSealedPathsBytes = 32 * (kMostStyledThreads + 1);
constexpr std::string_view kPathsPurpose = "styled threads";

// The sheet grants nothing, so the snapshot's word on bans will do.
std::optional<Member> member_behind(const Call& call) {
  const auto token = presented_keyed_token(call);
  auto account = token ? call.look_up(accounts::find_by_token, *token) : std::nullopt;
  if (!token || !account) return std::nullopt;
  return access::as_member(call.context(), std::move(*account), token->key);
}

std::vector<std::string> styled_paths(const Call& call, const Member& member) {
  if (!call.form.has("sealed")) return call.form.all("thread");
  const auto paths = call.context().keys.open_under(Secret(member.id().str()), kPathsPurpose,
                                                    call.form.text("sealed"));
  return text::split(paths.value_or(""), " ");
}

// Leaves out the threads that the member may not read.
std::vector<ThreadAddress> styled_threads(const std::vector<std::string>& paths,
                                          const Viewer& viewer) {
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

std::string post_selector(const reading::Voice& voice, PostNumber number) {
  return "[data-post='" + voice.thread.ref(number).str() + "']";
}

// An edit that reaches an open page ends the mark there too.
std::string mark_rules(const reading::Voice& voice) {
  std::map<int, std::vector<std::string>> by_version;
  for (const auto& [number, version] : voice.agreed)
    by_version[version].push_back(post_selector(voice, number));
  std::vector<std::string> selectors;
  selectors.reserve(by_version.size());
  for (const auto& [version, posts] : by_version) {
    selectors.push_back(":is(" + boost::algorithm::join(posts, ",") + ")>[data-version='" +
                        std::to_string(version) + "']");
  }
  if (selectors.empty()) return "";
  return boost::algorithm::join(selectors, ",") + "{--marked:block;--agree:none;--agreed:none}";
}

std::string voice_rules(const reading::Voice& voice) {
  const std::string opener = post_selector(voice, kOpeningPost);
  std::string rules;
  if (const auto& last_number = voice.starts_after) {
    // Only within [data-thread] do posts stand in the order of their numbers.
    const std::string last = post_selector(voice, *last_number);
    if (voice.pinned_reply && *voice.pinned_reply < *last_number)
      rules = post_selector(voice, *voice.pinned_reply) + ",";
    rules += opener + "," + last + ",[data-thread]>.post:has(~" + last +
             "){--late:block;--vote:none;--agree:none;--agreed:block}";
  }
  if (voice.has_voted) rules += opener + "{--voted:block;--vote:none}";
  if (voice.is_opener) rules += "[action='" + voice.thread.path() + "']{--op:block}";
  if (voice.may_pin) rules += "#thread{--pin:inline-block}";
  return rules + mark_rules(voice);
}

std::string staff_rules(const Staff& staff, const Viewer& viewer) {
  std::string rules;
  for (const Board& board : viewer.directory->boards) {
    if (access::may_read(viewer.reader, board) && !access::moderates(staff, board))
      rules += "[data-post^='" + board.name + "/']{--moderate:none}";
  }
  return rules;
}

std::string rules_for(ReadTx& tx, const Call& call, const Viewer& viewer, const Member& member,
                      const std::vector<reading::Voice>& voices) {
  std::string rules = access::has_badge(tx, member) ? "" : ".write{--badge:none}";
  for (const reading::Voice& voice : voices) rules += voice_rules(voice);
  if (!access::may_answer_with_number(member)) rules += ".numbers{--guest:block;--vote:none}";
  if (!access::is_counted(member))
    rules += ":root .post{--uncounted:block;--late:none;--vote:none;--agree:none;--agreed:block}";
  if (call.role != Role::kStaff) return rules;
  const auto staff = access::find_staff(tx, member.id());
  return rules + (staff ? staff_rules(*staff, viewer) : ":root{--moderate:none}");
}

std::string unread_rules(const Call& call, const Viewer& viewer, const Member& member,
                         const std::vector<ThreadAddress>& listed) {
  const reading::Follower follower =
      presented_follower(call, member.as_reader(), member.key, viewer.directory->boards);
  const Board* board = viewer.directory->find(call.form.text("catalog"));
  std::vector<PostRef> refs;
  refs.reserve(listed.size());
  for (const ThreadAddress& thread : listed) refs.push_back(thread.ref());
  std::string rules;
  for (const reading::ThreadNews& thread :
       board != nullptr ? call.look_up(reading::read_unread_on, follower, board->id)
                        : call.look_up(reading::read_unread_among, follower, refs)) {
    rules += "[data-thread='" + thread.address.path() + "']{--unread:inline-block;--count:'" +
             std::to_string(thread.count()) + "'}";
  }
  return rules;
}

// A proxy may log the sheet's address. That of a board's page has named the board already, but a
// member's own page can have threads of any.
void link_sheet(const Call& call, const Page& page, const std::vector<ThreadAddress>& threads,
                const std::string& options) {
  if (call.role == Role::kVisitor) return;
  std::set<std::string> paths;
  for (const ThreadAddress& thread : threads) {
    if (paths.size() < kMostStyledThreads) paths.insert(thread.path());
  }
  const std::string sheet = "/account/style.css?" + options;
  if (call.is_shared || paths.empty()) {
    page.set_if_any("READER_STYLE", sheet + "thread=" + boost::algorithm::join(paths, "&thread="));
  } else if (const auto token = presented_token(call)) {
    const std::string sealed =
        call.context().keys.seal_under(Secret(token->account.str()), kPathsPurpose,
                                       boost::algorithm::join(paths, " "), kSealedPathsBytes);
    page.set_if_any("READER_STYLE", sheet + "sealed=" + sealed);
  }
}

}  // namespace

void link_reader_style(const Call& call, const Page& page,
                       const std::vector<ThreadAddress>& threads) {
  link_sheet(call, page, threads, "");
}

void link_list_style(const Call& call, const Page& page,
                     const std::vector<ThreadAddress>& threads) {
  link_sheet(call, page, threads, "unread=1&");
}

void link_lines_style(const Call& call, const Page& page,
                      const std::vector<ThreadAddress>& threads) {
  link_sheet(call, page, threads, "unread=1&lines=1&");
}

void link_catalog_style(const Call& call, const Page& page, const Board& board) {
  link_sheet(call, page, {}, "unread=1&catalog=" + board.name + "&");
}

std::size_t room_for_marks(const std::vector<reading::Voice>& whole_threads) {
  constexpr std::size_t kStep = 1000;
  const std::size_t posts = whole_threads.empty() ? 1 : whole_threads[0].last_post.value();
  return (posts + kStep - 1) / kStep * kStep;
}

// A proxy sees sizes, so the size follows from the address and the thread's length, whatever the
// sheet says of votes.
Reply show_reader_style(Call& call) {
  const Viewer viewer = find_viewer(call);
  const auto member = viewer.reader ? member_behind(call) : std::nullopt;
  const std::size_t threads = call.form.has("sealed")
                                  ? kMostStyledThreads
                                  : std::min(call.form.all("thread").size(), kMostStyledThreads);
  const auto extent = threads == 1 ? reading::Extent::kWhole : reading::Extent::kPreview;
  Reply reply{.type = "text/css"};
  std::vector<reading::Voice> voices;
  if (member) {
    const std::vector<ThreadAddress> listed = styled_threads(styled_paths(call, *member), viewer);
    reply.body = call.look_up([&](ReadTx& tx) {
      if (!call.form.flag("lines")) voices = reading::read_voices(tx, *member, listed, extent);
      return rules_for(tx, call, viewer, *member, voices);
    });
    if (call.form.flag("unread")) reply.body += unread_rules(call, viewer, *member, listed);
  }
  if (extent == reading::Extent::kWhole) {
    const std::size_t marks = room_for_marks(voices);
    reply.padding = Padding{2048 + 52 * marks, 640 + 3 * marks};
  } else {
    const std::size_t marks = threads * reading::kPreviewPosts;
    reply.padding = Padding{576 + 512 * threads + 80 * marks, 384 + 96 * threads + 8 * marks};
  }
  if (call.form.flag("unread")) {
    const std::size_t marked = call.form.has("catalog") ? reading::kMostCountedThreads : threads;
    reply.padding->plain += 96 * marked;
    reply.padding->gzipped += 64 + 10 * marked;
  }
  return reply;
}

}  // namespace breakroom::web
