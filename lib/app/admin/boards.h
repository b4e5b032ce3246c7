// Admins make, change and remove boards, and close the site. Moderators slow a board or stop its
// posting.
#pragma once

#include "lib/app/consent.h"
#include "lib/moderation/access/moderating.h"

namespace breakroom::actions {

inline constexpr int kMostSlowSeconds = 86'400;

// Both take the settings as they were typed.
void add_board(const Context& context, const Staff& admin, const BoardName& name,
               const boards::Settings& typed);
void change_board(const Context& context, const Staff& admin, const BoardName& name,
                  const boards::Settings& typed, const Consent& consent = {});

void rename_board(const Context& context, const Staff& admin, const BoardName& name,
                  const BoardName& new_name);
// Refuses unless it is empty. Its seats, filters and bans go with it.
void remove_board(const Context& context, const Staff& admin, const BoardName& name,
                  const Consent& consent = {});

void restrict_board(const Context& context, const Staff& staff, const BoardName& name,
                    const boards::Restrictions& restrictions);

void set_site_closed(const Context& context, const Staff& admin, bool closed);

}  // namespace breakroom::actions
