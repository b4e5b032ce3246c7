// The hourly timer's work.
#pragma once

#include "lib/store/context.h"

namespace breakroom::actions {

// Erases all whose time is up, and tidies the tables and the media. It passes over what fails, and
// throws at the end if anything did.
void run_housekeeping(const Context& context);

// A GIN index never drops a word, so those of pruned and erased posts would pile up in it for good.
// The day's first caller, on any host, rebuilds it. Reads and writes go on meanwhile.
void renew_word_index(const Context& context);

}  // namespace breakroom::actions
