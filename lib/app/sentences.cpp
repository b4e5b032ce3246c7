#include "lib/app/sentences.h"

#include <algorithm>

namespace breakroom {

void Sentences::add(PhraseKey key, PhraseArgs args, const std::optional<PostRef>& post) {
  auto same = std::ranges::find_if(
      all_, [&](const Sentence& one) { return one.key.str() == key.str() && one.args == args; });
  if (same == all_.end()) same = all_.insert(same, {key, std::move(args)});
  if (post && (same->posts.empty() || same->posts.back().str() != post->str()))
    same->posts.push_back(*post);
}

std::string Sentences::say(const Phrases& phrases) const {
  std::string text;
  for (auto [key, args, posts] : all_) {
    for (auto& [name, value] : args) {
      if (name == "act" || name == "field")
        value = phrases.look_up(name + "." + std::get<std::string>(value));
    }
    args.emplace_back("posts", posts.size() == 1
                                   ? posts[0].str()
                                   : phrases.say("receipt.posts", {{"count", std::ssize(posts)}}));
    if (std::ranges::none_of(args, [](const auto& arg) { return arg.first == "threads"; }))
      args.emplace_back("threads", std::ranges::count_if(posts, &PostRef::opens_thread));
    text += (text.empty() ? "" : " ") + phrases.say(key, args);
  }
  return text;
}

std::string Sentences::str() const {
  std::string text;
  for (const auto& [key, args, posts] : all_) {
    text.append(key.str());
    for (const auto& [name, value] : args) text.append("\n").append(to_string(value));
    for (const PostRef& post : posts) text.append("\n").append(post.str());
  }
  return text;
}

}  // namespace breakroom
