// All that the site says in one language: templates/lang/LANGUAGE.toml, in ICU's message format.
#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "lib/refusal/refusal.h"

namespace breakroom {

class Phrases {
 public:
  Phrases(const std::filesystem::path& share, const std::string& language);
  Phrases(const Phrases&) = delete;
  Phrases& operator=(const Phrases&) = delete;
  ~Phrases();

  // Plain text, for the key "table.name". Throws if the phrase is missing.
  std::string say(const std::string& key, const PhraseArgs& args = {}) const;
  std::string say(const Refusal& refusal) const;  // Its `field` becomes the phrase `field.NAME`.
  bool has(const std::string& key) const;

  // Throws, naming the phrase, unless this has each one that `model` has.
  void require_all_of(const Phrases& model) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace breakroom
