-- ANALYZE copies samples of a column into pg_statistic, where they outlast their rows. So it skips
-- each column that holds text or an array, but for those whose values are a few words of our own.
-- Setting a column to its own type is how a table's owner removes the samples that it has.

DROP TRIGGER index_words ON posts;
DROP TRIGGER note_change ON threads;

DO $$
DECLARE
  target record;
BEGIN
  FOR target IN
    SELECT attrelid::regclass AS name,
           string_agg(format('ALTER %1$I TYPE %2$s, ALTER %1$I SET STATISTICS 0',
                             attname, format_type(atttypid, atttypmod)), ', ') AS changes
    FROM pg_attribute JOIN pg_class c ON c.oid = attrelid JOIN pg_type t ON t.oid = atttypid
    WHERE relnamespace = (SELECT relnamespace FROM pg_class WHERE oid = 'posts'::regclass)
      AND relkind = 'r' AND pg_has_role(relowner, 'USAGE') AND attnum > 0 AND NOT attisdropped
      AND (typname IN ('text', 'tsvector') OR typcategory = 'A')
      AND relname NOT IN ('boards', 'companies', 'domains', 'site')
      AND attname NOT IN ('hidden', 'state', 'kind', 'role', 'action', 'act', 'failure')
    GROUP BY attrelid ORDER BY attrelid
  LOOP
    EXECUTE format('ALTER TABLE %s %s', target.name, target.changes);
  END LOOP;
END $$;

CREATE TRIGGER index_words BEFORE INSERT OR UPDATE OF source ON posts
  FOR EACH ROW EXECUTE FUNCTION index_post_words();
CREATE TRIGGER note_change AFTER UPDATE OF title, pinned, locked, hidden ON threads
  FOR EACH ROW EXECUTE FUNCTION note_thread_change();
