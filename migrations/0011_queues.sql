-- What keeps the queues moving, and says when one does not.

-- Mails that a domain has had this hour, less what its entered codes gave back. Share -1 is the whole
-- domain's count. lib/companies/mail_allowance.h has the rest.
CREATE TABLE mail_allowances (
  domain text NOT NULL REFERENCES domains ON DELETE CASCADE,
  share integer NOT NULL,
  spent bigint NOT NULL,
  ends_at timestamptz NOT NULL,
  PRIMARY KEY (domain, share)
);
ALTER TABLE mail_allowances ALTER domain SET STATISTICS 0;

-- Each queue whose last round passed over something. It never says which row.
CREATE TABLE faults (
  queue text PRIMARY KEY,
  failures integer NOT NULL,
  cause text NOT NULL,
  shows_from timestamptz NOT NULL
);
ALTER TABLE faults ALTER queue SET STATISTICS 0, ALTER cause SET STATISTICS 0;

-- Set once the file could not be moved or removed.
ALTER TABLE unsettled_files ADD retry_at timestamptz;
