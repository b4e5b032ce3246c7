// The fields that crop and cover a form's files, and the step at which a poster without the script
// looks at them. The fields of a file end in its number, from 1.
#pragma once

#include <map>

#include "fcgi/view/page.h"
#include "lib/actions/posting.h"

namespace breakroom::web {

// One for each of the request's uploads. Refuses a retouch of a file that is not there.
std::vector<convert::Retouch> retouches_of_uploads(const Visit& visit);

// The files that a form has in the stash.
class StashedFiles {
 public:
  // Those that the form names, and still wants.
  explicit StashedFiles(const Form& form);

  // Erases those that the form leaves out, and adds the request's uploads. After a refusal, the
  // ones before it are kept.
  void update(Visit& visit, const Member& member, const Board& board);

  bool is_empty() const { return files_.empty(); }
  void add_to(actions::PostRequest& request) const;
  void fill(const View& view) const;  // Fills parts/post_checks.html.

 private:
  struct File {
    std::string handle;
    std::string name;
    std::string shape;  // "wide", "tall" or "video".
    bool is_new = false;
  };

  const Form& form_;
  std::map<int, File> files_;
};

}  // namespace breakroom::web
