// Searches over a million posts.
import { median, milliseconds, percentile, rounds } from "./measure.js";

const WORDS = [
  "bonus",
  "то же самое",
  "4242",
  "nosuchword",
  "paid RSUs",
  "уволили людей без денег",
  "bonus parking founder",
  "wiki -founder",
  "intern or recruiter",
  "4242&board=usual",
  "bonus&board=usual",
];
// The last four are of words that many posts have, but seldom or never in that order.
const PHRASES = [
  '"dental plan"',
  '"for the third time"',
  '"the team calendar"',
  '"plan dental"',
  '"the the"',
  '"team the"',
  '"about the team about the"',
];
const OPTIONS = [
  "sort=best",
  "group=1",
  "titles=1",
  "from=2020-01-01",
  "page=20",
  "page=2&after=deep/7/7",
];

export async function* search(site) {
  await site.usual();
  await site.seeded("deep", 500, 1000);
  await site.seeded("wide", 5000, 100);
  const posts = Number(await site.sql("SELECT count(*) FROM posts")).toLocaleString("en");
  for (const [what, queries] of Object.entries({
    words: WORDS,
    "phrases of common words": PHRASES,
    "either, with an option": OPTIONS.flatMap((option) =>
      [...WORDS, ...PHRASES].map((query) => `${query}&${option}`),
    ),
  })) {
    const times = await rounds(
      queries.map(
        (query) => () =>
          milliseconds(async () =>
            (await site.light().get(`/search?q=${encodeURI(query)}`)).expect(200),
          ),
      ),
    );
    const medians = times.map(median);
    const slowest = Math.max(...medians);
    yield {
      work: `A search for ${what}, p95, ms`,
      most: 100,
      value: percentile(times.flat(), 0.95),
      detail:
        `median ${median(times.flat()).toFixed(0)}; the slowest of ${queries.length} queries, ` +
        `${queries[medians.indexOf(slowest)]}, takes ${slowest.toFixed(0)}; ${posts} posts`,
    };
  }
}
