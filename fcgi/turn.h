// A lock that one of a host's workers has at a time. It ends with its object, or with its worker.
#pragma once

#include "fcgi/worker.h"

namespace breakroom::web {

class Turn {
 public:
  // The name is stored nowhere.
  Turn(Worker& worker, std::string_view name);
  // For a name that is a keyed hash already.
  Turn(const Worker& worker, std::int64_t hash);

  bool try_take() const;
  // Returns false if the turn is still another's after `longest`, or once `gives_up` says so.
  bool take(std::chrono::milliseconds longest, const std::function<bool()>& gives_up = {}) const;

 private:
  files::Descriptor file_;
  std::int64_t byte_;
};

}  // namespace breakroom::web
