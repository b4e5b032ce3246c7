#include "cmd/admin/demo/stories.h"

#include <toml++/toml.h>

#include <algorithm>
#include <fstream>

#include "lib/app/posting/publishing.h"
#include "lib/forum/media/upload.h"
#include "lib/forum/polls/agreements.h"
#include "lib/forum/polls/votes.h"
#include "lib/forum/posts/posts.h"
#include "lib/store/crypto/random.h"

namespace breakroom::demo {
namespace {

struct StoryPost {
  const toml::table* thread;
  const toml::table* post;
  int minutes_ago;
};

template <class Value>
std::vector<Value> list_at(const toml::table& table, std::string_view key) {
  std::vector<Value> values;
  if (const toml::array* array = table[key].as_array()) {
    for (const toml::node& node : *array) values.push_back(node.value_or(Value()));
  }
  return values;
}

std::vector<const toml::table*> tables_at(const toml::table& table, const std::string& key) {
  const toml::array* array = table[key].as_array();
  if (array == nullptr || !array->is_array_of_tables())
    throw std::runtime_error("`" + key + "` must be a list of tables");
  std::vector<const toml::table*> tables;
  for (const toml::node& node : *array) tables.push_back(node.as_table());
  return tables;
}

std::vector<StoryPost> oldest_first(const toml::table& root) {
  std::vector<StoryPost> all;
  for (const toml::table* thread : tables_at(root, "thread")) {
    int minutes_ago = (*thread)["minutes_ago"].value_or(0);
    for (const toml::table* post : tables_at(*thread, "posts")) {
      minutes_ago -= (*post)["after"].value_or(0);
      all.push_back({thread, post, minutes_ago});
    }
  }
  std::ranges::stable_sort(all, std::greater(), &StoryPost::minutes_ago);
  return all;
}

void cast_votes(WriteTx& tx, const ThreadId& thread, const std::vector<int>& votes) {
  const auto poll = polls::lock(tx, thread);
  for (int option = 1; poll && option <= std::ssize(votes); ++option) {
    for (int count = votes[option - 1]; count > 0; --count)
      polls::add_vote(tx, *poll, crypto::AuthorKey::generate(), option);
  }
}

void give_answers(WriteTx& tx, const ThreadId& thread, const toml::table& story) {
  const auto poll = polls::lock(tx, thread);
  if (!poll || !poll->asks_number) return;
  int group = 0;
  for (const toml::table* answers : tables_at(story, "answers")) {
    ++group;
    for (const int thousands : list_at<int>(*answers, "thousands")) {
      polls::add_answer(tx, *poll, crypto::AuthorKey::generate(), {group, thousands * 1000.0});
    }
  }
}

ThreadNumber publish_story_post(const Context& context, const StoryPost& story,
                                std::optional<ThreadNumber> opened, const files::Path& pictures) {
  const toml::table& thread = *story.thread;
  const toml::table& post = *story.post;
  std::optional<media::Upload> upload;
  if (const auto name = post["picture"].value<std::string>()) {
    std::ifstream bytes(pictures / *name, std::ios::binary);
    upload.emplace(context.config, *name, bytes).prepare(context.config);
  }
  posts::Content content{.source = post["text"].value_or(std::string()),
                         .badge = post["badge"].value_or(std::string()),
                         .by_opener = post["op"].value_or(false)};
  if (!opened) {
    content.title = thread["title"].value_or(std::string());
    content.poll = list_at<std::string>(thread, "poll");
    if (const auto question = thread["poll_number"].value<std::string>()) {
      content.poll.insert(content.poll.begin(), *question);
      content.asks_number = true;
    }
  }
  WriteTx tx(context);
  tx.script("SET LOCAL synchronous_commit = off");
  const HeldPlace place(tx, {BoardName::parse(thread["board"].value_or(std::string())),
                             opened.value_or(ThreadNumber(0)), kOpeningPost});
  const Board& board = place.board;
  const Place published = actions::publish(
      tx, place, {board.id, opened ? std::optional(place.post.thread) : std::nullopt, content},
      std::nullopt);
  const PostId id = published.post;
  if (upload) upload->attach(tx, board.name, {board.id, id}, 0);
  if (!opened) {
    cast_votes(tx, id.thread, list_at<int>(thread, "votes"));
    give_answers(tx, id.thread, thread);
  }
  if (const auto agreed = post["agreed"].value<int>()) {
    polls::LockedAgreements agreements(tx, id);
    while (agreements.count < *agreed) agreements.add(crypto::AuthorKey::generate());
  }
  tx.commit();
  return published.thread;
}

}  // namespace

void publish_stories(const Context& context, const files::Path& file) {
  const toml::table root = toml::parse(files::read(file), file.string());
  std::map<const toml::table*, std::optional<ThreadNumber>> opened;
  for (const StoryPost& story : oldest_first(root)) {
    Clock then = context.clock;
    then.advance(-Minutes(story.minutes_ago));
    auto& thread = opened[story.thread];
    thread = publish_story_post({context.config, context.keys, context.db, then}, story, thread,
                                file.parent_path() / "pictures");
  }
}

}  // namespace breakroom::demo
