// Where a restore learns what came after its backup, and what it tells the operator.
#pragma once

#include "cmd/admin/command.h"
#include "lib/app/admin/carry_over.h"

namespace breakroom::admin {

class Carrying {
 public:
  // Reads --erasures-from at once, and throws if it cannot, so that nothing is restored.
  Carrying(Call& call, files::Path backup, const crypto::Keys& keys);

  // Takes the restored and migrated database.
  void finish(const Context& context) const;

 private:
  struct Source {
    std::string name;
    carry_over::State state;
  };

  std::optional<Source> find_later_backup(const Context& context) const;

  files::Path backup_;
  bool is_as_it_was_;
  std::optional<Source> live_;
};

}  // namespace breakroom::admin
