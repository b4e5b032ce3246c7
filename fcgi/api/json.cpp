#include "fcgi/api/json.h"

#include <cmath>

#include "fcgi/view/posts.h"

namespace breakroom::web::api {
namespace {

using State = media::FileState;

Json or_null(const std::string& text) {
  return text.empty() ? Json() : Json(text);
}

Json day_or_null(const std::optional<Date>& day) {
  return day ? Json(to_string(*day)) : Json();
}

Json json_of_file(const std::string& board, const media::File& file) {
  Json pages = Json::array();
  const std::vector<std::string> names = file.file_names();
  for (std::size_t at = 0; at < file.pages.size(); ++at) {
    pages.push_back({{"url", media_path(board, names[at])},
                     {"width", file.pages[at].width},
                     {"height", file.pages[at].height}});
  }
  return {{"url", file.state == State::kReady ? Json(media_path(board, file.file_name())) : Json()},
          {"thumb", media_path(board, file.thumb_name())},
          {"width", file.width},
          {"height", file.height},
          {"thumb_width", file.thumb_width},
          {"thumb_height", file.thumb_height},
          {"kind", file.kind()},
          {"pages", pages},
          {"description", or_null(file.description)},
          {"state", name_of(file.state)},
          {"bytes", file.bytes},
          {"duration_ms", file.duration_ms},
          {"spoiler", file.spoiler}};
}

// A whole amount has no ".0".
Json json_of_amount(double amount) {
  return amount == std::floor(amount) ? Json(static_cast<std::int64_t>(amount)) : Json(amount);
}

Json json_of_plot(const polls::Plot& plot) {
  if (plot.answers == 0) return {};
  const auto& half = plot.middle_half;
  return {{"answers", plot.answers},
          {"lower_quartile", half ? json_of_amount(half->low) : Json()},
          {"median", json_of_amount(plot.median)},
          {"upper_quartile", half ? json_of_amount(half->high) : Json()}};
}

Json number_poll_of(const std::vector<polls::Option>& options) {
  Json json = {{"question", options[0].text},
               {"answers", options[0].votes},
               {"plot", json_of_plot(options[0].plot.value())},
               {"groups", Json::array()}};
  for (std::size_t group = 1; group < options.size(); ++group) {
    json["groups"].push_back(
        {{"name", options[group].text}, {"plot", json_of_plot(options[group].plot.value())}});
  }
  return json;
}

Json json_of_header(const reading::ThreadHeader& thread) {
  return {{"id", thread.address.thread.value()},
          {"title", thread.title},
          {"pinned", thread.pinned},
          {"locked", thread.locked},
          {"kept", thread.preserved},
          {"archived_on", day_or_null(thread.archived_on)},
          {"post_count", thread.post_count}};
}

}  // namespace

Json with_response(Json item, const polls::Response& response) {
  item["agreed"] = response.agreed;
  item["poll_kind"] = response.poll ? Json(name_of(*response.poll)) : Json();
  item["votes"] = response.votes;
  return item;
}

Json json_of(const reading::Post& post) {
  Json json = {{"id", post.id.number.value()},
               {"time", post.time},
               {"html", post.html},
               {"replies", Json::array()},
               {"reply_count", post.reply_count},
               {"agreed", post.agreed},
               {"version", post.version},
               {"files", Json::array()},
               {"badge", or_null(post.badge)},
               {"poster_id", or_null(post.poster_id)},
               {"edited", post.edited},
               {"op", post.by_opener},
               {"staff", post.by_staff}};
  for (const reading::Backlink& link : post.replies) {
    json["replies"].push_back({{"board", link.address.board},
                               {"thread", link.address.thread.value()},
                               {"post", link.post.value()}});
  }
  for (const media::File& file : post.files)
    json["files"].push_back(json_of_file(post.address.board, file));
  if (polls::asks_number(post.poll)) {
    json["number_poll"] = number_poll_of(post.poll);
  } else {
    for (const polls::Option& option : post.poll)
      json["poll"].push_back({{"text", option.text}, {"votes", option.votes}});
  }
  return json;
}

Json json_of(const Board& board) {
  const boards::Settings& settings = board.settings;
  return {{"name", board.name},
          {"title", settings.title},
          {"rules", settings.rules},
          {"archive_days", settings.archive_days},
          {"access", name_of(settings.access)},
          {"poster_ids", settings.poster_ids},
          {"read_only", board.restrictions.read_only},
          {"slow_seconds", board.restrictions.slow_seconds}};
}

Json json_of(const reading::Thread& thread) {
  Json json = json_of_header(thread);
  json["pinned_reply"] = thread.pinned_reply ? json_of(*thread.pinned_reply) : Json();
  if (const auto& original = thread.original)
    json["duplicate_of"] = {{"board", original->board}, {"thread", original->thread.value()}};
  json["posts"] = list_of(thread.posts);  // Last, since a large thread's later parts follow them.
  return json;
}

Json json_of(const reading::Summary& thread) {
  Json json = json_of_header(thread);
  json["time"] = thread.time;
  json["last_time"] = or_null(thread.last_time);
  json["excerpt"] = thread.excerpt;
  json["file"] = thread.file ? json_of_file(thread.address.board, *thread.file) : Json();
  return with_response(std::move(json), thread.response);
}

Json json_of(const search::Match& match) {
  return with_response({{"board", match.post.board.str()},
                        {"thread", match.post.thread.value()},
                        {"post", match.post.post.value()},
                        {"title", match.title},
                        {"time", match.time},
                        {"pieces", match.pieces},
                        {"archived", match.is_archived}},
                       match.response);
}

Reply json_reply(const Json& body, int status) {
  return {body.dump(), kJson, status};
}

Reply error_reply(Code code, const std::string& message) {
  return json_reply({{"error", {{"code", name_of(code)}, {"message", message}}}});
}

Reply findings_reply(const Phrases& phrases, const Refusal& refusal) {
  Json findings = Json::array();
  for (const Refusal& cause : refusal.causes())
    findings.push_back({{"code", name_of(cause.code())}, {"message", phrases.say(cause)}});
  return json_reply({{"error",
                      {{"code", name_of(refusal.code())},
                       {"message", phrases.say(refusal)},
                       {"findings", findings},
                       {"anyway", refusal.consent()}}}});
}

Reply question_reply(const Phrases& phrases, const Question& question) {
  return json_reply({{"error",
                      {{"code", name_of(Code::kNeedsConsent)},
                       {"message", question.losses.say(phrases)},
                       {"agreed", question.id()}}}},
                    409);
}

Reply archived_reply(const std::string& message, const std::string& board, ThreadNumber thread) {
  return json_reply({{"error",
                      {{"code", name_of(Code::kThreadGone)},
                       {"message", message},
                       {"archive", "/api/v1/boards/" + board + "/archive/" + thread.str()},
                       {"url", thread_path(board, thread)}}}});
}

}  // namespace breakroom::web::api
