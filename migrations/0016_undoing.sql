-- What staff need to take an act back, and to say why they acted.

-- While the post is deleted. Only its author sees it.
ALTER TABLE posts ADD deletion_reason text;
ALTER TABLE posts ALTER deletion_reason SET STATISTICS 0;

-- The thread that a locked one repeats.
ALTER TABLE threads ADD original_board_id integer, ADD original_thread_id integer,
  ADD FOREIGN KEY (original_board_id, original_thread_id) REFERENCES threads
    ON DELETE SET NULL ON UPDATE CASCADE;
CREATE INDEX ON threads (original_board_id, original_thread_id) WHERE original_board_id IS NOT NULL;
CREATE TRIGGER note_original AFTER UPDATE OF original_board_id, original_thread_id ON threads
  FOR EACH ROW EXECUTE FUNCTION note_thread_change();

-- The reports that the last decision on a post closed, for as long as it can be undone.
CREATE TABLE closed_reports (
  id bigint PRIMARY KEY,
  board_id integer NOT NULL,
  thread_id integer NOT NULL,
  post_id integer NOT NULL,
  report jsonb NOT NULL,  -- Its row of `reports`.
  closed_at timestamptz NOT NULL,
  FOREIGN KEY (board_id, thread_id, post_id) REFERENCES posts ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE INDEX ON closed_reports (board_id, thread_id, post_id);
ALTER TABLE closed_reports ALTER report SET STATISTICS 0;

-- A ban whose appeal was granted is over, and stays so that the appellant can read the answer.
ALTER TABLE sanctions ADD appeal_granted boolean NOT NULL DEFAULT false,
                      ADD answer text NOT NULL DEFAULT '';
ALTER TABLE sanctions ALTER answer SET STATISTICS 0;

-- A file has several hashes, and its name ties them together. Earlier releases stored none of this.
ALTER TABLE blocked_files ADD file text NOT NULL DEFAULT '', ADD blocked_at timestamptz,
  ADD board_id integer, ADD thread_id integer, ADD post_id integer,
  ADD FOREIGN KEY (board_id, thread_id, post_id) REFERENCES posts
    ON DELETE SET NULL ON UPDATE CASCADE;
ALTER TABLE blocked_files ALTER file SET STATISTICS 0;
CREATE INDEX ON blocked_files (board_id, thread_id, post_id);
