// The hourly timer's work.
#pragma once

#include "lib/store/context.h"
#include "lib/store/faults.h"

namespace breakroom::actions {

// Erases all whose time is up, and tidies the tables and the media. It passes over what fails, and
// throws at the end if anything did.
void run_housekeeping(const Context& context);

// Erases each link whose time is up, or whose subject or account is gone. No foreign key can.
void sweep_links(const Context& context, faults::Run& run);

// A table's rows lie in the order in which they were written, and a dump retains that order. Beside
// a mail gateway's log it would name each mailbox, and beside the staff's log each banned account.
// So those tables are rewritten in the order of their random keys. A busy one waits for the next
// run.
void forget_row_order(db::Connection& connection);

// A GIN index never drops a word, so those of pruned and erased posts would pile up in it for good.
// The day's first caller, on any host, rebuilds it. Reads and writes go on meanwhile.
void renew_word_index(const Context& context);

}  // namespace breakroom::actions
