// Members who browse different pages of the large site, with all that a page and its script ask for.
import assert from "node:assert/strict";

import { random } from "../tests/support/random.js";
import { BOARDS, THREADS } from "./large_site.js";
import { cpuSeconds, every, median, milliseconds, percentile } from "./measure.js";
import { textOf, Wire } from "./wire.js";

// Of a hundred views, 65 are of a thread, 25 of a board and 4 of a catalog.
function pathOf(next) {
  const [kind, board] = [next(100), `/b${next(BOARDS)}/`];
  if (kind < 65) return board + (1 + next(THREADS));
  return kind < 90 ? board : kind < 94 ? `${board}catalog` : kind < 97 ? "/all" : "/";
}

export class Crowd {
  #next = random(7);
  #sheets = new Map();
  #members;
  // nginx limits each address, and members come from many.
  #wires;

  constructor(site, tokens) {
    this.#members = tokens.map((token) => ({ token, seen: [], read: "" }));
    this.#wires = Array.from({ length: 32 }, (_, at) => new Wire(site, `127.0.1.${at + 1}`));
  }

  async #get(number, path) {
    const member = this.#members[number];
    const more = path.startsWith("/account/")
      ? `; seen=a|${member.seen.join("|")}${member.read}`
      : "";
    const reply = await this.#wires[number % this.#wires.length].send(
      "GET",
      path,
      `Cookie: session=${member.token}; sign_in=a${more}\r\n`,
    );
    assert.ok(reply.status === 200 || reply.status === 204, `${path}: ${reply.status}`);
    const read = reply.head.match(/Cookie: (read=.*?);/)?.[1];
    if (read) member.read = `; ${read}`;
    return reply;
  }

  // Returns the time until the page, its style sheet and what its script shows have come.
  async view(path = pathOf(this.#next)) {
    const number = this.#next(this.#members.length);
    const isThread = /\/\d+$/.test(path);
    const time = await milliseconds(async () => {
      const page = await this.#get(number, path);
      // Unzipping each page would take more of the cores than serving it.
      const version = page.head.match(/^etag: (.*)/im)?.[1];
      const sheet =
        this.#sheets.get(version) ??
        textOf(page)
          .match(/"(\/account\/style.css.*?)"/)[1]
          .replaceAll("&amp;", "&");
      if (version) this.#sheets.set(version, sheet);
      await Promise.all([
        this.#get(number, sheet),
        this.#get(number, `/account/session?own=1${isThread ? `&thread=${path}` : ""}`),
      ]);
    });
    if (isThread) {
      const member = this.#members[number];
      member.seen = [`${path}:1-${1 + this.#next(100)}:0`, ...member.seen.slice(0, 7)];
      // Only a thread that is not left by one of its links asks for this.
      if (this.#next(2) === 0) await this.#get(number, "/account/seen");
    }
    return time;
  }

  close() {
    for (const wire of this.#wires) wire.close();
  }
}

// So many views a second, with as many as 16 under way.
async function rateOf(crowd, paths) {
  const count = paths.length;
  const browse = async () => {
    while (paths.length > 0) await crowd.view(paths.pop());
  };
  return (
    (count / (await milliseconds(() => Promise.all(Array.from({ length: 16 }, browse))))) * 1000
  );
}

export async function* views(site) {
  const crowd = new Crowd(site, site.members);
  const pages = Array.from({ length: BOARDS * (THREADS + 1) }, (_, at) => {
    return `/b${at % BOARDS}/${Math.floor(at / BOARDS) || ""}`;
  });
  const drawn = await rateOf(crowd, pages);
  yield {
    work: "Members' views a second, at the most",
    least: 1000,
    value: await rateOf(crowd, Array.from({ length: 10_000 })),
    detail: `${drawn.toFixed(0)} while each page is in no cache`,
  };
  const next = random(8);
  for (const rate of [200, 500, 1000]) {
    const [times, start] = [[], cpuSeconds(site)];
    // A site that falls far behind is not pushed until its queue overflows.
    const view = async (count) =>
      times.push(count - times.length > 1000 ? Infinity : await crowd.view());
    const seconds = await milliseconds(() =>
      Promise.all([
        every(1000 / rate, 10, view),
        every(500, 10, (count) =>
          site
            .light(rate / 2 + count)
            .write(`/b${next(BOARDS)}/1`, `>>1 Reply ${count} at ${rate}`),
        ),
      ]),
    );
    yield {
      work: `A member's view among ${rate} a second, p95, ms`,
      most: 50,
      value: percentile(times, 0.95),
      detail: `median ${median(times).toFixed(1)}; the site takes ${(((cpuSeconds(site) - start) / seconds) * 1000).toFixed(2)} cores`,
    };
  }
  crowd.close();
}
