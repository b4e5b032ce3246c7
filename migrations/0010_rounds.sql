-- Which posts of a thread have changed, so that an open tab can fetch those alone.

-- Without a post, the thread's title or marks changed. `quoted` means that only its backlinks did.
ALTER TABLE changes ADD post_id integer, ADD quoted boolean NOT NULL DEFAULT false;

-- What changed as a thread's stamp went from `previous` to `stamp`. Kept for some minutes.
CREATE TABLE rounds (
  board_id integer NOT NULL,
  thread_id integer NOT NULL,
  previous bigint NOT NULL,
  stamp bigint NOT NULL,
  post_id integer,
  quoted boolean NOT NULL
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 2000);
CREATE INDEX ON rounds (board_id, thread_id, previous);
CREATE INDEX ON rounds (board_id, stamp);

CREATE OR REPLACE FUNCTION note_post_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO changes (board_id, thread_id, post_id, in_place, removal)
  VALUES (coalesce(NEW.board_id, OLD.board_id), coalesce(NEW.thread_id, OLD.thread_id),
          coalesce(NEW.id, OLD.id), TG_OP <> 'INSERT', TG_OP = 'UPDATE');
  IF TG_OP = 'UPDATE' AND NEW.hidden IS DISTINCT FROM OLD.hidden THEN
    -- An opening post takes its whole thread's backlinks and files with it.
    INSERT INTO changes (board_id, thread_id, post_id, in_place, quoted)
      SELECT DISTINCT target_board_id, target_thread_id, target_post_id, true, true FROM backlinks
      WHERE board_id = NEW.board_id AND thread_id = NEW.thread_id AND NEW.id IN (1, post_id)
        AND may_show(board_id, target_board_id);
    INSERT INTO unsettled_files
      SELECT f.name, b.name, f.extension, f.thumb_extension
      FROM files f JOIN boards b ON b.id = f.board_id
      WHERE f.board_id = NEW.board_id AND f.thread_id = NEW.thread_id AND NEW.id IN (1, f.post_id);
  END IF;
  RETURN NULL;
END $$;

CREATE OR REPLACE FUNCTION note_poll_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO changes (board_id, thread_id, post_id, in_place)
  VALUES (NEW.board_id, NEW.thread_id, NEW.post_id, true);
  RETURN NULL;
END $$;

CREATE OR REPLACE FUNCTION note_backlink_change() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  link backlinks := coalesce(NEW, OLD);
BEGIN
  IF may_show(link.board_id, link.target_board_id) THEN
    INSERT INTO changes (board_id, thread_id, post_id, in_place, quoted)
    VALUES (link.target_board_id, link.target_thread_id, link.target_post_id, true, true);
  END IF;
  RETURN NULL;
END $$;

CREATE OR REPLACE FUNCTION note_file_change() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  file files := coalesce(NEW, OLD);
BEGIN
  IF file.thread_id IS NOT NULL THEN
    INSERT INTO changes (board_id, thread_id, post_id, in_place)
    VALUES (file.board_id, file.thread_id, file.post_id, true);
  END IF;
  INSERT INTO unsettled_files
    SELECT file.name, name, file.extension, file.thumb_extension FROM boards
    WHERE id = file.board_id;
  RETURN NULL;
END $$;
