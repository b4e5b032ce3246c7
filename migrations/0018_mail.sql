ALTER TABLE domains ADD COLUMN codes_refused bigint NOT NULL DEFAULT 0;

-- It has its row while the relay turns the site itself away, so that no host keeps trying.
CREATE TABLE mail_pause (
  only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
  settings text NOT NULL,  -- A keyed hash. With other settings, the pause is over.
  failures integer NOT NULL,
  ends_at timestamptz NOT NULL
);
ALTER TABLE mail_pause ALTER settings SET STATISTICS 0;
