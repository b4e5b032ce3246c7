-- A pay poll's plots are drawn anew from its answers, which pay_polls.cpp converts.
UPDATE polls SET plots = array_fill(''::text, ARRAY[cardinality(options)]) WHERE plots IS NOT NULL;

-- An edit clears a post's agreements, and begins its next version.
ALTER TABLE agreements ADD version integer NOT NULL DEFAULT 1;

-- The reply that shows under a thread's first post. A moderator can also choose that none does. The
-- reply may be gone. `serial` is from the posts' sequence, and says to whom the change is news.
CREATE TABLE pinned_replies (
  thread_id bigint PRIMARY KEY REFERENCES threads ON DELETE CASCADE,
  post_number integer,
  by_staff boolean NOT NULL,
  serial bigint NOT NULL DEFAULT nextval('bumps')
);
CREATE INDEX ON pinned_replies (serial);
CREATE TRIGGER note_change AFTER INSERT OR UPDATE ON pinned_replies
  FOR EACH ROW EXECUTE FUNCTION note_count_change();

CREATE VIEW shown_pinned_replies AS
  SELECT thread_id, post_number, serial FROM pinned_replies r
  WHERE EXISTS (SELECT FROM posts p
                WHERE (p.thread_id, p.number) = (r.thread_id, r.post_number) AND post_shows(hidden)
                OFFSET 0);

-- For the week's top threads.
CREATE INDEX posts_opened_idx ON posts (created_at) WHERE number = 1;
