// A whole company comes from one address: it signs up, and follows one private thread.
import fs from "node:fs";
import { gzipSync } from "node:zlib";

import { random } from "../tests/support/random.js";
import { PASSWORD, sleep, within } from "../tests/support/site.js";
import { every, percentile } from "./measure.js";
import { Stage } from "./stage.js";
import { Tabs } from "./tabs.js";

const SECONDS = Number(process.env.BENCH_LAYOFF_SECONDS ?? 750);
const SIGN_UPS_A_SECOND = 4;
const TABS = 5000;

// Takes the mails that have come, and gives an address's code if it has one.
function codeReader(site) {
  const codes = new Map();
  return (email) => {
    for (const name of fs.readdirSync(site.file("mail")).filter((one) => !one.startsWith("."))) {
      const text = fs.readFileSync(site.file("mail", name), "utf8");
      codes.set(text.match(/^To: .*<(.*)>/m)[1], text.match(/\r\n\r\n[^]*?\b(\d{8})\b/)[1]);
      fs.rmSync(site.file("mail", name));
    }
    return codes.get(email);
  };
}

async function* day(site) {
  await site.command("domain", "add", "acme.example", "--company", "Acme");
  const path = `/${await site.seeded("acme", 1, 1, "--members")}/1`;
  const round = (await site.reader.fresh(path)).find(/data-stamp="(\d+)"/);
  const tabs = new Tabs(site, path, round, TABS);
  const refusals = [];
  const expect = (status, reply) => reply.status === status || !refusals.push(reply.error);

  const codeOf = codeReader(site);
  const signUps = [];
  const signUp = async (count) => {
    const [person, email, start] = [site.client(), `p${count}@acme.example`, performance.now()];
    expect(200, await person.get("/signup"));
    if (!expect(200, await person.post("/signup", { email }))) return;
    const code = await within(300, () => sleep(500).then(() => codeOf(email)));
    if (!expect(200, await person.post("/signup/confirm", { email, code, password: PASSWORD })))
      return;
    signUps.push((performance.now() - start) / 1000);
    expect(200, await person.get(`${path}/last`));
    if (count % 10 === 0) expect(200, await person.get(path));
  };

  const next = random(15);
  let newsBytes = 0;
  const reply = async (count) => {
    const words = Array.from({ length: 400 }, () => next(3000).toString(36).padEnd(4, "e"));
    const text = `mark${count}end ${words.join(" ")}`;
    newsBytes += gzipSync(text).length;
    tabs.sentAt[count] = performance.now();
    expect(303, await site.light(count).post(path, { text }));
  };

  try {
    await sleep(5000);
    await Promise.all([
      every(1000 / SIGN_UPS_A_SECOND, SECONDS, signUp),
      every(500, SECONDS, reply),
    ]);
    await sleep(6000);
  } finally {
    tabs.close();
  }
  refusals.push(...tabs.failures);
  const posts = tabs.sentAt.length;
  yield {
    work: "Layoff day: requests refused, and posts that a tab missed",
    most: 0,
    value: refusals.length + TABS * posts - tabs.arrivals,
    detail: [
      `${signUps.length} sign-ups in ${SECONDS} s, each in ${percentile(signUps, 0.99).toFixed(1)} s at p99`,
      `${TABS} tabs, ${posts} posts, ${tabs.polls} polls`,
      ...new Set(refusals),
    ].join("; "),
  };
  yield {
    work: "Layoff day: seconds until a tab has a reply, p99",
    most: 3,
    value: tabs.secondsAt(0.99),
    detail: `median ${tabs.secondsAt(0.5)}`,
  };
  yield {
    work: "Layoff day: bytes of a poll with no news",
    most: 500,
    value: tabs.largestQuietPoll,
    detail: "the answer with its headers",
  };
  yield {
    work: "Layoff day: bytes that a tab gets / the news, gzipped",
    most: 2,
    value: tabs.bytes / TABS / newsBytes,
    detail: `${Math.round((tabs.bytes * 8) / SECONDS / 1e6)} Mbit/s in all`,
  };
}

export const layoff = () => Stage.alone({ limits: true }, day);
