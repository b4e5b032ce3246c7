// What an action has to tell its sender, before it is put into their language.
#pragma once

#include <optional>
#include <vector>

#include "lib/base/phrases/phrases.h"
#include "lib/forum/posts/reference.h"

namespace breakroom {

class Sentences {
 public:
  // The arguments `act` and `field` name phrases of those tables. Sentences that differ only in
  // their `post` become one, whose {posts} names them and whose {threads} counts the opening ones.
  void add(PhraseKey key, PhraseArgs args = {}, const std::optional<PostRef>& post = {});

  bool empty() const { return all_.empty(); }
  std::string say(const Phrases& phrases) const;
  std::string str() const;  // Differs for any others, in every language.

 private:
  struct Sentence {
    PhraseKey key;
    PhraseArgs args;
    std::vector<PostRef> posts;
  };

  std::vector<Sentence> all_;
};

}  // namespace breakroom
