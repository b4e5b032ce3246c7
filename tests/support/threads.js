// Threads too large to write a post at a time.
import { sleep } from "./system.js";

// Adds `count` replies of about `length` characters to what `write` returned. With `quoting`, each
// has a backlink on the opening post.
export async function grow(site, { board, thread }, count, length, { quoting = false } = {}) {
  const text = `(SELECT 'Reply ' || n || ' ' || string_agg(md5(n || '.' || i), ' ')
                 FROM generate_series(1, ${Math.ceil(length / 33)}) i)`;
  await site.sql(`
    WITH t AS (
      UPDATE threads SET last_post = last_post + ${count}, post_count = post_count + ${count}
      WHERE number = ${thread} AND board_id = (SELECT id FROM boards WHERE name = '${board}')
      RETURNING id, last_post),
    p AS (
      INSERT INTO posts (thread_id, number, source, html)
      SELECT id, n, '', ${text} FROM t, generate_series(last_post - ${count} + 1, last_post) n
      RETURNING thread_id, number)
    INSERT INTO backlinks SELECT thread_id, 1, thread_id, number FROM p WHERE ${quoting}`);
  await site.settled();
  await sleep(1000);
}

// The numbers of the posts on a page.
export const numbersIn = (reply) => reply.findAll(/ id="p(\d+)"/g).map(Number);

export const range = (first, last) =>
  Array.from({ length: last - first + 1 }, (_, index) => first + index);

// Returns a function that gives what an open tab on that thread would be told.
export async function watchThread(site, path) {
  await site.settled();
  const round = (await site.visitor.fresh(path)).find(/data-stamp="(\d+)"/);
  return async () => (await site.visitor.fresh(`/_since${path}/${round}`)).text;
}
