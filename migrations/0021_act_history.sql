-- What staff have decided lately, so that an Undo spares a later act that set the same value.
CREATE TABLE act_history (
  id bigint GENERATED ALWAYS AS IDENTITY,
  subject text NOT NULL,  -- A keyed hash of the property and what it belongs to.
  members text[] NOT NULL,
  exempt text,  -- A keyed hash of the subject and of whoever may undo past this row.
  made_at timestamptz NOT NULL,
  PRIMARY KEY (subject, id)
);
ALTER TABLE act_history ALTER subject SET STATISTICS 0, ALTER members SET STATISTICS 0,
  ALTER exempt SET STATISTICS 0;
