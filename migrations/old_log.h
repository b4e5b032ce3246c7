// PostgreSQL reuses the files of its write-ahead log without clearing them. So after migration 23
// they still have the old links and hashes, until enough has been written over them.
#pragma once

#include "lib/store/db/db.h"

namespace breakroom::migrations {

bool may_have_old_log(db::Connection& connection);

// A superuser's statement that fills every file of the log with zeros.
inline constexpr const char* kOverwriteLog = R"(DO $$ BEGIN
  PERFORM pg_switch_wal();
  CHECKPOINT;
  FOR file IN 0 .. (SELECT count(*) FROM pg_ls_waldir()) LOOP
    PERFORM pg_logical_emit_message(false, 'breakroom', '');
    PERFORM pg_switch_wal();
  END LOOP;
  CHECKPOINT;
END $$;)";
void note_log_overwritten(db::Connection& connection);

// Clears the rows' earlier versions, the statistics of the dropped tables, and the log too if this
// role may. If stopped, it can be run again.
void clear_old_traces(db::Connection& connection);

}  // namespace breakroom::migrations
