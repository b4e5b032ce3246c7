-- Pages that span boards take the head of each from here, and pruning takes the tail.
CREATE INDEX ON threads (board_id, bump) INCLUDE (id) WHERE NOT hidden;
