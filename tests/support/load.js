// A mixed load: readers, and writers who send a form again until it is taken, as people do.
import assert from "node:assert/strict";

import { eventually, sample, sleep } from "./site.js";

export const isLong = Boolean(process.env.BREAKROOM_LONG);

export class Load {
  // The statuses that came back. 0 is a connection that broke.
  reads = new Set();
  writes = new Set();
  #acknowledged = new Map();
  #goesOn = true;
  #loops;

  static async start(member, board, { pictures = true } = {}) {
    const threads = [
      await member.write(`/${board}/`, "first of the load"),
      await member.write(`/${board}/`, "second of the load"),
    ];
    return new Load(member, threads, pictures);
  }

  constructor(member, threads, pictures) {
    Object.assign(this, { member, threads });
    const pages = [`/${threads[0].board}/`, ...threads.map(({ path }) => path)];
    this.#loops = Promise.all([
      this.#write(0, false),
      this.#write(1, false),
      this.#write(2, pictures),
      this.#read(pages),
    ]);
  }

  async #write(writer, hasPicture) {
    for (let count = 0; this.#goesOn; count++) {
      const text = `writer ${writer} post ${count}`;
      const { path } = this.threads[count % 2];
      let reply;
      do {
        reply = await this.member
          .post(path, hasPicture ? { text, file: sample("grey.png") } : { text })
          .catch(() => ({ status: 0 }));
        this.writes.add(reply.status);
        await sleep(150);
      } while (reply.status !== 303 && this.#goesOn);
      if (reply.status === 303)
        this.#acknowledged.set(text, { place: reply.location.replace(/\?.*#/, "#"), hasPicture });
    }
  }

  async #read(pages) {
    for (let count = 0; this.#goesOn; count++) {
      this.reads.add(
        (await this.member.get(pages[count % pages.length]).catch(() => ({ status: 0 }))).status,
      );
      await sleep(30);
    }
  }

  // Until more posts have been taken.
  progress(count = 4) {
    const goal = this.#acknowledged.size + count;
    return eventually(() => this.#acknowledged.size >= goal);
  }

  stop() {
    this.#goesOn = false;
    return this.#loops;
  }

  // Each acknowledged post is where its reply said, no post is there twice, and every file is whole.
  async verify() {
    await this.progress();
    await this.stop();
    const found = new Map();
    const contents = new Set();
    for (const { path, api } of this.threads) {
      for (const { id, html, files } of (await this.member.fresh(api)).expect(200).json.posts) {
        assert.ok(!found.has(html), `${html} is there twice`);
        found.set(html, { place: `${path}#p${id}`, hasPicture: files.length === 1 });
        for (const { url, thumb } of files) {
          const [whole, small] = await Promise.all(
            [url, thumb].map((file) => this.member.get(file)),
          );
          contents.add(
            whole.expect(200).bytes.toString("hex") + small.expect(200).bytes.toString("hex"),
          );
        }
      }
    }
    for (const [text, expected] of this.#acknowledged)
      assert.deepEqual(found.get(text), expected, text);
    assert.ok(contents.size <= 1, "copies of one picture differ");
  }
}

// Runs `fault(load)` under a load on a new board, and then checks what the load wrote.
export async function underLoad(site, member, fault, options) {
  const load = await Load.start(member, await site.board("--post-limit", 10000), options);
  try {
    await load.progress();
    await fault(load);
    await load.verify();
  } finally {
    await load.stop();
  }
  return load;
}
