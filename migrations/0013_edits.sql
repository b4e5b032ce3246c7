-- An author can edit a post. Neither the earlier text nor the time of the edit is kept.
ALTER TABLE posts ADD edited boolean NOT NULL DEFAULT false;

-- With this, the row is a new text for that post, held for review.
ALTER TABLE pending_posts ADD edited_post integer,
  ADD FOREIGN KEY (board_id, thread_id, edited_post) REFERENCES posts
    ON DELETE CASCADE ON UPDATE CASCADE DEFERRABLE INITIALLY DEFERRED;
CREATE INDEX ON pending_posts (board_id, thread_id, edited_post) WHERE edited_post IS NOT NULL;
