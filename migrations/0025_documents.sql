-- A document is one file with a picture for each page. The sizes are widths and heights, in turn.
ALTER TABLE files ADD page_sizes integer[] NOT NULL DEFAULT '{}', ADD description text NOT NULL DEFAULT '';
ALTER TABLE files ALTER page_sizes SET STATISTICS 0, ALTER description SET STATISTICS 0;
ALTER TABLE unsettled_files ADD pages integer NOT NULL DEFAULT 0;

-- The row by which a file waits to be moved or removed.
CREATE FUNCTION unsettled(file files) RETURNS SETOF unsettled_files LANGUAGE sql STABLE AS $$
  SELECT file.name, name, file.extension, file.thumb_extension, NULL::timestamptz,
         cardinality(file.page_sizes) / 2
  FROM boards WHERE id = file.board_id
$$;

CREATE OR REPLACE FUNCTION note_post_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO changes (board_id, thread_id, post_number, in_place, removal)
  SELECT board_id, id, coalesce(NEW.number, OLD.number), TG_OP <> 'INSERT', TG_OP = 'UPDATE'
  FROM threads WHERE id = coalesce(NEW.thread_id, OLD.thread_id);
  IF TG_OP = 'UPDATE' AND NEW.hidden IS DISTINCT FROM OLD.hidden THEN
    CALL note_quoted(NEW.thread_id, NEW.number, last_affected(NEW.number));
    INSERT INTO unsettled_files SELECT u.* FROM files f, unsettled(f) u
    WHERE f.thread_id = NEW.thread_id AND NEW.number IN (1, f.post_number);
  END IF;
  RETURN NULL;
END $$;

CREATE OR REPLACE FUNCTION note_file_change() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  file files := coalesce(NEW, OLD);
BEGIN
  INSERT INTO changes (board_id, thread_id, post_number, in_place)
  SELECT board_id, id, file.post_number, true FROM threads WHERE id = file.thread_id;
  INSERT INTO unsettled_files SELECT * FROM unsettled(file);
  RETURN NULL;
END $$;

CREATE OR REPLACE FUNCTION note_file_move() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO unsettled_files SELECT * FROM unsettled(OLD);
  RETURN NULL;
END $$;
