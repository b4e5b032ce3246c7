// Reading the state, and its form in a backup.
#include "lib/app/admin/carry_over.h"

#include "lib/app/acts/json.h"
#include "lib/app/admin/keys.h"
#include "lib/forum/media/rows.h"
#include "lib/forum/polls/agreements.h"
#include "lib/forum/posts/changes.h"
#include "lib/forum/posts/moves.h"

namespace breakroom::carry_over {
namespace {

// Released backups have this form. A change that cannot read them needs another number.
constexpr int kFormat = 1;

std::map<PostId, Text> read_texts(ReadTx& tx, const std::vector<erasures::Record>& records) {
  std::vector<PostId> ids;
  for (const erasures::Record& record : records) {
    if (record.kind == erasures::Kind::kRewritten) ids.push_back(record.post().value());
  }
  const auto addresses = posts::addresses_of(tx, PostArrays(ids).threads);
  const auto contents = posts::read_contents(tx, PostRanges(ids));
  auto notes = reports::read_notes(tx, ids);
  std::map<PostId, Text> texts;
  for (const posts::Post& post : posts::read(tx, PostRanges(ids), Include::kHiddenToo)) {
    const posts::Content& content = contents.at(post.id);
    texts.emplace(post.id, Text{addresses.at(post.id.thread), content.title, content.source,
                                content.poll, post.edited, notes[post.id], content.descriptions});
  }
  for (const auto& [id, agreements] : polls::read_agreements(tx, PostRanges(ids)))
    texts.at(id).version = agreements.version;
  return texts;
}

std::map<PendingId, WaitingPost> read_waiting_posts(ReadTx& tx) {
  std::map<PendingId, WaitingPost> waiting;
  for (const PendingId id : posts::all_pending_ids(tx)) {
    const posts::PendingPost post = posts::find_pending(tx, id).value();
    const Text text{post.address, post.post.content.title, post.post.content.source};
    waiting.emplace(
        post.id, WaitingPost{text, post.held, post.failure.has_value(), post.author.has_value()});
  }
  return waiting;
}

nlohmann::json spell_text(const Text& text) {
  return {{"board_id", text.address.board_id},
          {"board", text.address.board},
          {"thread", text.address.thread},
          {"title", text.title},
          {"source", text.source},
          {"poll", text.poll},
          {"edited", text.is_edited},
          {"notes", text.notes},
          {"descriptions", text.descriptions},
          {"version", text.version}};
}

Text parse_text(const nlohmann::json& from) {
  return {
      {from.at("board_id").get<BoardId>(), from.at("board"), from.at("thread").get<ThreadNumber>()},
      from.at("title"),
      from.at("source"),
      from.at("poll"),
      from.at("edited"),
      from.at("notes"),
      from.value("descriptions", nlohmann::json::object()),
      from.value("version", 1)};
}

PostId parse_post(const nlohmann::json& row) {
  return {row.at(0).get<ThreadId>(), row.at(1).get<PostNumber>()};
}

State parse_state(const nlohmann::json& from) {
  if (from.at("format") != kFormat) throw std::runtime_error("a later release made it");
  State state{.as_of = Time(Time::duration(from.at("as_of").get<std::int64_t>()))};
  for (const auto& row : from.at("erasures"))
    state.erasures.push_back({row.at(0), row.at(1), row.at(2)});
  for (const auto& row : from.at("deleted_posts"))
    state.deleted_posts.emplace(parse_post(row), row.at(2));
  from.at("deleted_files").get_to(state.deleted_files);
  for (const auto& row : from.at("texts"))
    state.texts.emplace(parse_post(row), parse_text(row.at(2)));
  for (const auto& row : from.at("waiting_posts")) {
    state.waiting_posts.emplace(
        row.at(0).get<PendingId>(),
        WaitingPost{parse_text(row.at(1)), row.at(2), row.at(3), row.at(4)});
  }
  for (const auto& row : from.at("earlier_ids"))
    state.earlier_ids[row.at(0).get<ThreadId>()].push_back(row.at(1).get<ThreadId>());
  from.at("sequences").get_to(state.counters.sequences);
  from.at("last_threads").get_to(state.counters.last_threads);
  from.at("last_posts").get_to(state.counters.last_posts);
  return state;
}

}  // namespace

State read(ReadTx& tx) {
  State state{.as_of = tx.clock.now(),
              .erasures = erasures::read_all(tx),
              .deleted_posts = posts::all_deleted(tx),
              .deleted_files = media::all_deleted(tx),
              .waiting_posts = read_waiting_posts(tx),
              .counters = counters::read(tx)};
  state.texts = read_texts(tx, state.erasures);
  for (const auto& [thread, earlier] : posts::earlier_ids(tx))
    state.earlier_ids[thread].push_back(earlier);
  for (auto& [thread, ids] : state.earlier_ids) std::sort(ids.begin(), ids.end());
  for (const erasures::Record& record : state.erasures) {
    if (const auto post = record.post()) state.counters.include(*post);
  }
  return state;
}

State read_live(const Context& live) {
  ReadTx tx(live);
  if (!actions::require_fitting_keys(live.keys, tx))
    throw std::runtime_error("it has never had a member, so it is not the backup's site");
  State state = read(tx);
  if (state.counters.last_board() == 0)
    throw std::runtime_error("it has never had a board, so it is not the backup's site");
  return state;
}

std::string to_text(const State& state) {
  using nlohmann::json;
  json to{{"format", kFormat},
          {"as_of", state.as_of.time_since_epoch().count()},
          {"deleted_files", state.deleted_files},
          {"sequences", state.counters.sequences},
          {"last_threads", state.counters.last_threads},
          {"last_posts", state.counters.last_posts}};
  for (const char* list : {"erasures", "deleted_posts", "texts", "waiting_posts", "earlier_ids"})
    to[list] = json::array();
  for (const auto& [kind, subject, month] : state.erasures)
    to["erasures"].push_back(json::array({kind, subject, month}));
  for (const auto& [post, reason] : state.deleted_posts)
    to["deleted_posts"].push_back(json::array({post.thread, post.number, reason}));
  for (const auto& [post, text] : state.texts)
    to["texts"].push_back(json::array({post.thread, post.number, spell_text(text)}));
  for (const auto& [id, post] : state.waiting_posts) {
    to["waiting_posts"].push_back(
        json::array({id, spell_text(post.text), post.is_held, post.has_failed, post.has_author}));
  }
  for (const auto& [thread, ids] : state.earlier_ids) {
    for (const ThreadId id : ids) to["earlier_ids"].push_back(json::array({thread, id}));
  }
  return to.dump() + '\n';
}

State from_text(const std::string& text) {
  try {
    return parse_state(nlohmann::json::parse(text));
  } catch (const nlohmann::json::exception&) {  // Its message could quote a post.
    throw std::runtime_error("its list of erasures is damaged");
  }
}

bool can_follow(ReadTx& tx, const State& state) {
  const counters::Counters here = counters::read(tx);
  return state.counters.last_serial() >= here.last_serial() &&
         state.counters.last_board() >= here.last_board();
}

}  // namespace breakroom::carry_over
