-- What staff have changed lately, so that an Undo spares a later act that set the same value.
CREATE TABLE act_history (
  id bigint GENERATED ALWAYS AS IDENTITY,
  subject text NOT NULL,  -- A keyed hash of the property and what it belongs to.
  members text[] NOT NULL,
  made_at timestamptz NOT NULL,
  PRIMARY KEY (subject, id)
);
ALTER TABLE act_history ALTER subject SET STATISTICS 0, ALTER members SET STATISTICS 0;
