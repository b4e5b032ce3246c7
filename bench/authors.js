// What a member who has written much waits for, and what many filters or quotes cost everyone.
import { BOARDS } from "./large_site.js";
import { compare, milliseconds } from "./measure.js";
import { sleep } from "../tests/support/site.js";

const ROUNDS = 21;

// With a pause that keeps it within the account's budget.
const paced = (request) => async (round) => {
  const time = await milliseconds(() => request(round));
  await sleep(3 * time);
  return time;
};
const reading = (client, path) => paced(async () => (await client.get(path)).expect(200));
const figure = (work, most, { ours, base, ratio }) => ({
  work,
  most,
  value: ratio,
  detail: `${ours.toFixed(1)} and ${base.toFixed(1)} ms`,
});

export async function* authors(site) {
  const author = (posts) => site.client({ token: site.authors[posts] });
  for (const path of ["/account/new", "/account/replies", "/account/session?own=1"]) {
    for (const posts of [2000, 20_000]) {
      yield figure(
        `${path}, for a member with ${posts} posts / with 20`,
        3,
        await compare(reading(author(posts), path), reading(author(20), path), ROUNDS),
      );
    }
  }
}

export const LONG_TEXT = Array.from(
  { length: 190 },
  (_, at) => `The ${at}th review of our plan came to 1${at},500, as example.org/${at} says.`,
)
  .join(" ")
  .slice(0, 9900);

// Words, phrases that begin with a common word, long numbers and links. Without a board, for all.
export const addFilters = (site, board) =>
  site.sql(`INSERT INTO filters (board_id, kind, pattern, action)
    SELECT (SELECT id FROM boards WHERE name = '${board}'), CASE WHEN n % 4 = 0 THEN 'link' ELSE 'word' END,
      (ARRAY[word || '.org', word, 'the ' || word, '555' || n * 7919])[n % 4 + 1], 'refuse'
    FROM generate_series(1, 2000) n, translate(left(md5(n::text), 9), '0123456789', 'ghiklmnops') word`);

export async function* filters(site) {
  await addFilters(site, "b1");
  let poster = 0;
  const posting = (board) =>
    paced(() => site.light(++poster).write(`/${board}/2`, `${poster} ${LONG_TEXT}`));
  yield figure(
    "A long post with 2,000 filters / with none",
    1.5,
    await compare(posting("b1"), posting("b2"), 5 * ROUNDS),
  );
  await site.sql("DELETE FROM filters");
}

// The replies are in ten threads, and quote what /all shows.
export async function* quotes(site) {
  const all = reading(site.light(), "/all");
  const usual = reading(site.light(), "/all?page=10");
  const spam = `thread_id IN (SELECT t.id FROM threads t JOIN boards b ON b.id = board_id
                              WHERE name = 'b${BOARDS - 2}' AND number <= 10)`;
  const shown = (await site.light().get("/all")).findAll(/data-post="(.*?)"/g).slice(0, 50);
  await site.sql(`
    INSERT INTO posts (thread_id, number, source, html)
    SELECT thread_id, n, 'Spam', 'Spam' FROM posts, generate_series(1001, 2000) n WHERE ${spam} AND number = 1;
    UPDATE threads SET last_post = 2000, post_count = post_count + 1000 WHERE ${spam.replace("thread_id", "id")};
    INSERT INTO backlinks SELECT l.thread_id, path[3]::int, p.thread_id, number
    FROM unnest('{${shown}}'::text[]) ref, string_to_array(ref, '/') path,
      locate_thread(path[1], path[2]::int) l, (SELECT * FROM posts WHERE ${spam} AND number > 1000) p`);
  const measure = async (state) => {
    await site.settled();
    return figure(`/all with 10,000 ${state} / without`, 3, await compare(all, usual, ROUNDS));
  };
  yield measure("replies that quote 50 of its posts each");
  await site.sql(
    `UPDATE posts SET hidden = 'deleted', hidden_at = now() WHERE ${spam} AND number > 1000`,
  );
  yield measure("such replies deleted");
}
