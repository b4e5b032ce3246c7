// All that the site says in one language: templates/lang/LANGUAGE.toml, in ICU's message format.
#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "lib/base/phrases/key.h"
#include "lib/base/refusal/refusal.h"

namespace breakroom {

class Phrases {
 public:
  Phrases(const std::filesystem::path& share, const std::string& language);
  Phrases(const Phrases&) = delete;
  Phrases& operator=(const Phrases&) = delete;
  ~Phrases();

  // Each gives plain text.
  std::string say(PhraseKey key, const PhraseArgs& args = {}) const {
    return look_up(std::string(key.str()), args);
  }
  std::string say(const Refusal& refusal) const;  // Its `field` becomes the phrase `field.NAME`.

  // Says a phrase whose key "table.name" is made at run time. Throws if the phrase is missing.
  std::string look_up(const std::string& key, const PhraseArgs& args = {}) const;
  bool has(const std::string& key) const;

  // Throws, naming the phrase, unless this has each one that `model` has.
  void require_all_of(const Phrases& model) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace breakroom
