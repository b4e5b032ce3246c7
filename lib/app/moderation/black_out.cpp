#include "lib/app/moderation/black_out.h"

#include "lib/app/acts/post_request.h"
#include "lib/app/posting/publishing.h"
#include "lib/app/reading/threads.h"
#include "lib/forum/posts/pending.h"
#include "lib/prose/blackout/blackout.h"
#include "lib/prose/markup/plain.h"
#include "lib/prose/text/text.h"

namespace breakroom::acts {
namespace {

constexpr int kMaxNameLength = 200;
constexpr std::size_t kMaxThreadsSearched = 10;

std::string checked_name(const std::string& typed) {
  return checked_line(typed, Field::kName, kMaxNameLength, Need::kRequired);
}

posts::Content blacked_out(posts::Content content, const std::set<std::string>& spellings) {
  const blackout::Names names({spellings.begin(), spellings.end()});
  content.title = names.hide_in_plain(content.title);
  content.source = names.hide_in_source(content.source);
  for (std::string& option : content.poll) option = names.hide_in_plain(option);
  for (auto& [file, description] : content.descriptions)
    description = names.hide_in_plain(description);
  return content;
}

bool differs(const posts::Content& one, const posts::Content& other) {
  return actions::all_text(one) != actions::all_text(other);
}

std::string plain_text_of(const posts::Content& content) {
  // The slash keeps a near match from running on into the next field.
  std::string plain = content.title.empty() ? "" : content.title + " / ";
  plain += markup::plain_text(content.source);
  for (const std::string& option : content.poll) plain += " / " + option;
  for (const auto& [file, description] : content.descriptions) plain += " / " + description;
  return plain;
}

struct BlackOut : PostRequest {
  using Spellings = std::map<PostId, std::set<std::string>>;

  std::string name = checked_name(fields.text("name"));
  std::vector<std::string> ticked =
      fields.all("also");  // Each is a post, a space, and a spelling in it.

  // The name in each chosen post, and what is ticked in any post. Adds the ticked posts to `refs`.
  Spellings spellings(ReadTx& tx, const Staff& staff, std::vector<PostRef>& refs) const {
    if (std::ssize(ticked) > kMaxNearMatches)
      throw Refusal(Code::kChoosePosts, {{"limit", kMaxNearMatches}});
    std::vector<std::string> names(refs.size(), name);
    for (const std::string& entry : ticked) {
      const std::size_t space = entry.find(' ');
      if (space == std::string::npos) throw missing(Field::kName);
      refs.push_back(PostRef::parse(entry.substr(0, space)));
      names.push_back(checked_name(entry.substr(space + 1)));
    }
    Spellings found;
    for (auto next = names.begin(); const Place& place : access::moderated_places(tx, staff, refs))
      found[place.post].insert(*next++);
    return found;
  }

  // Gives `look` each post of the chosen posts' first threads.
  template <class Look>
  void search(ReadTx& tx, const Staff& staff, const Look& look) const {
    std::set<ThreadId> threads;
    for (const Place& place : access::moderated_places(tx, staff, posts)) {
      if (threads.size() == kMaxThreadsSearched || !threads.insert(place.post.thread).second)
        continue;
      for (const PostRanges& part : reading::split_thread(tx, place.post.thread)) {
        for (const auto& [id, content] : posts::read_contents(tx, part))
          look(id, place.address().ref(id.number), content);
      }
    }
  }

  // The names go for good from each post and from the notes of its reports. Its state and its
  // reports stay.
  void run(Acting& acting) const {
    WriteTx& tx = acting.tx;
    acting.forbid_undo();
    PostRequest all = *this;
    const Spellings wanted = spellings(tx, acting.staff, all.posts);
    std::set<std::string> every;
    for (const auto& [post, names] : wanted) every.insert(names.begin(), names.end());
    const blackout::Names everywhere({every.begin(), every.end()});
    all.for_each(acting, Needs::kAnyState, [&](const LockedPost& post) {
      reports::rewrite_notes(
          tx, post, [&](const std::string& note) { return everywhere.hide_in_plain(note); });
      // An Undo could bring back an earlier title with the name.
      acting.confirm(kTitle, {.post = post.id.opening_post()}, Acting::Binds::kSenderToo);
      const posts::Content before = posts::content_of(tx, post.id);
      const posts::Content after = blacked_out(before, wanted.at(post.id));
      if (!differs(before, after)) return;
      actions::rewrite(tx, post, after);
      posts::remove_edits_of(tx, post.id);  // They may have the name too.
      acting.did("act.black_out", post);
    });
    if (!acting.outcome.has_changed) throw Refusal(Code::kNameNotFound);
    search(tx, acting.staff,
           [&](const PostId& /*id*/, const PostRef& ref, const posts::Content& content) {
             if (differs(content, blacked_out(content, {name})))
               acting.say("receipt.name_stays", {}, ref);
           });
  }
};

// The name's first place in the post, or the name alone if only a link's address has it.
blackout::NearMatch place_of(const std::string& name, const posts::Content& content) {
  const auto found = blackout::find_near(plain_text_of(content), name);
  return found.empty() ? blackout::NearMatch{"", name, ""}
                       : blackout::NearMatch{found[0].before, name, found[0].after};
}

void add_near_matches(ReadTx& tx, const Staff& staff, const BlackOut& request,
                      BlackOut::Spellings& wanted, BlackOutPreview& preview) {
  std::set<PostId> chosen;
  std::vector<BlackOutPreview::Near> exact;
  std::vector<BlackOutPreview::Near> in_chosen;
  std::vector<BlackOutPreview::Near> in_others;
  const auto look = [&](const PostId& id, const PostRef& ref, const posts::Content& content,
                        auto& list) {
    const auto is_ticked = [&](const std::string& spelling) {
      return wanted.contains(id) && wanted[id].contains(spelling);
    };
    const posts::Content rest = blacked_out(content, {request.name});
    if (!chosen.contains(id) && differs(content, rest) && std::ssize(exact) <= kMaxNearMatches) {
      if (!request.fields.flag("reviewed") && std::ssize(exact) < kMaxNearMatches)
        wanted[id].insert(request.name);
      exact.push_back({place_of(request.name, content), ref, is_ticked(request.name)});
    }
    if (std::ssize(list) > kMaxNearMatches) return;
    for (const blackout::NearMatch& match :
         blackout::find_near(plain_text_of(rest), request.name)) {
      if (text::length(match.spelling) <= kMaxNameLength)
        list.push_back({match, ref, is_ticked(match.spelling)});
    }
  };
  for (const Place& place : access::moderated_places(tx, staff, request.posts)) {
    if (!chosen.insert(place.post).second) continue;
    for (const auto& [id, content] : posts::read_contents(tx, place.post))
      look(id, place.ref(), content, in_chosen);
  }
  request.search(tx, staff,
                 [&](const PostId& id, const PostRef& ref, const posts::Content& content) {
                   if (!chosen.contains(id)) look(id, ref, content, in_others);
                 });
  for (const auto* list : {&exact, &in_chosen, &in_others}) {
    for (const BlackOutPreview::Near& near : *list) {
      preview.has_more_near_matches = std::ssize(preview.near_matches) == kMaxNearMatches;
      if (preview.has_more_near_matches) return;
      preview.near_matches.push_back(near);
    }
  }
}

}  // namespace

BlackOutPreview preview_black_out(ReadTx& tx, const Staff& staff, const Fields& fields) {
  const BlackOut request{fields};
  std::vector<PostRef> refs = request.posts;
  BlackOut::Spellings wanted = request.spellings(tx, staff, refs);
  BlackOutPreview preview;
  add_near_matches(tx, staff, request, wanted, preview);

  std::vector<PostId> ids;  // The chosen posts come first.
  for (const Place& place : access::moderated_places(tx, staff, request.posts))
    ids.push_back(place.post);
  for (const auto& [id, names] : wanted) ids.push_back(id);
  for (const reading::Post& post : reading::read_posts(tx, ids, Include::kHiddenToo)) {
    const posts::Content before = posts::content_of(tx, post.id);
    const posts::Content after = blacked_out(before, wanted[post.id]);
    preview.posts.push_back(
        {post.ref(), blacked_out({post.thread_title}, wanted[post.id.opening_post()]).title,
         reading::render_source(tx, post.address, post.id.thread, after.source).html, after.poll,
         reports::reports_of(tx, post.id), differs(before, after), after.descriptions});
  }
  if (preview.posts.empty()) throw Refusal(Code::kNoSuchPost);
  return preview;
}

const Act kBlackOut{"post.black_out", run<BlackOut>, true};

}  // namespace breakroom::acts
