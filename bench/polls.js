// Pay polls, "same here" and the week's top threads, as one member waits for them.
import { timed } from "./measure.js";

export async function* polls(site) {
  const board = await site.seeded("letters", 2, 1000);
  const poll = await site.reader.write(`/${await site.board()}/`, {
    poll_number: "Pay",
    poll: "A\nB\nC\nD",
  });
  const voters = [...site.tokens, ...(await site.newTokens(1000))];
  const logEnd = () => site.sql("SELECT pg_current_wal_insert_lsn() - '0/0'");
  const logStart = await logEnd();
  yield timed("An answer to a pay poll", 20, voters.length, async (number) => {
    const answer = { group: (number % 4) + 1, number: `${60 + ((number * 37) % 240)}k` };
    const voter = Object.assign(site.light(), { token: voters[number] });
    (await voter.postJson(`${poll.api}/votes`, answer)).expect(204);
  });
  const megabytes = ((await logEnd()) - logStart) / 1e6;
  yield { work: "Write-ahead log of 2,000 answers, MB", most: 10, value: megabytes };

  yield timed("“Same here”", 20, 1000, async (number) => {
    const agreement = { to: number + 1, version: 1 };
    const path = `/api/v1/boards/${board}/threads/1/agreements`;
    (await site.light(number % 4).postJson(path, agreement)).expect(200);
  });
  const get = (path) => async () => (await site.light().get(path)).expect(200);
  const sheet = `/account/style.css?thread=/${board}/`;
  yield timed("A member's ticks, no post agreed with", 20, 200, get(`${sheet}2`));
  yield timed("A member's ticks, 1,000 posts agreed with", 20, 200, get(`${sheet}1`));
  await site.seeded("week", 5000, 10);
  yield timed("The week's top of 5,000 threads", 100, 50, get("/all/top"));
}
