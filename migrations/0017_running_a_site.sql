-- Invites to a company's boards, the site's notice, the weekly counts and the staff's feeds.

-- An invite with a domain lets its holder read that domain's boards, for as long as a proof would.
ALTER TABLE invites ADD domain text;
ALTER TABLE invites ALTER domain SET STATISTICS 0;
ALTER TABLE accounts ADD invited_domain text, ADD invited_on date;
ALTER TABLE accounts ALTER invited_domain SET STATISTICS 0;

ALTER TABLE site ADD notice text NOT NULL DEFAULT '', ADD notice_until timestamptz;

-- No time of day, which a proxy's log could match with a reporter. Older reports count from today.
ALTER TABLE reports ADD made_on date NOT NULL DEFAULT (now() AT TIME ZONE 'UTC')::date;

-- The keyed hash of the code in the address of its holder's feed.
ALTER TABLE seats ADD feed_hash text;
ALTER TABLE seats ALTER feed_hash SET STATISTICS 0;

-- Rounded sums for the whole site, which outlast the posts. `week` is its Monday.
CREATE TABLE weekly_counts (
  week date PRIMARY KEY,
  members bigint NOT NULL,
  posts bigint NOT NULL,
  unanswered bigint NOT NULL
);
CREATE INDEX ON posts USING brin (created_at);
