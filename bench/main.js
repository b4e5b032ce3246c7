// Prints a Markdown table of figures, and leaves their plot in build/.
import fs from "node:fs";

import { ROOT } from "../tests/support/site.js";
import { authors, filters, quotes } from "./authors.js";
import { bystander } from "./bystander.js";
import { floods } from "./floods.js";
import { growth, idle, memory, small } from "./footprint.js";
import { LargeSite } from "./large_site.js";
import { layoff } from "./layoff.js";
import { news } from "./news.js";
import { phone } from "./phone.js";
import { plot } from "./plot.js";
import { polls } from "./polls.js";
import { cached, hot, restricted, uncached } from "./reading.js";
import { archive, bans, crowding, markup, scale } from "./scale.js";
import { search } from "./search.js";
import { Stage } from "./stage.js";
import { documents } from "./documents.js";
import { videos } from "./videos.js";
import { views } from "./views.js";
import { freshness, replies, uploads } from "./writing.js";

// These share one large site, which takes minutes to fill.
let large;
const onLargeSite = (part) =>
  async function* () {
    if (!large) await (large = new LargeSite()).start();
    yield* part(large);
  };

const usual = { cached, private: restricted, hot, uncached, replies, uploads, documents, markup };
const parts = {
  ...usual,
  idle,
  memory,
  freshness,
  scale,
  archive,
  search,
  polls,
  news,
  bans,
  crowding,
  bystander,
  small,
  phone,
  videos,
  layoff,
  views: onLargeSite(views),
  authors: onLargeSite(authors),
  filters: onLargeSite(filters),
  floods: onLargeSite(floods),
  quotes: onLargeSite(quotes),
  growth,
};
const asked = process.argv.slice(2);
const names =
  asked.length === 0
    ? Object.keys(usual)
    : asked[0] === "all"
      ? Object.keys(parts).slice(0, -1)
      : asked;
if (!names.every((name) => name in parts)) {
  console.error(`usage: scripts/bench [all | PART...]\nparts: ${Object.keys(parts).join(" ")}`);
  process.exit(2);
}

// Beside another site, the small one would count only half of the programs and libraries.
names.sort((one, other) => (other === "small") - (one === "small"));

let site;
const figures = [];
try {
  console.log("| Work | Measured | Target | Met | Detail |\n|---|---|---|---|---|");
  for (const name of names) {
    if (!site && name !== "small") await (site = new Stage()).start();
    for await (const figure of parts[name](site)) {
      const { work, value, least, most, bare = [] } = figure;
      const detail = [
        figure.detail,
        bare.length > 0 &&
          `a bare cache ${bare[0].toFixed(2)}, with our headers ${bare[1].toFixed(2)}`,
      ]
        .filter(Boolean)
        .join("; ");
      const isMet = least ? value >= least : value <= most;
      console.log(
        `| ${work} | ${value.toFixed(value < 20 ? 2 : 0)} | ${least ? `≥ ${least}` : `≤ ${most}`} | ${isMet ? "yes" : "**no**"} | ${detail} |`,
      );
      figures.push(figure);
    }
  }
  fs.writeFileSync(`${ROOT}/build/performance.svg`, plot(figures));
} finally {
  await site?.remove();
  await large?.remove();
}
