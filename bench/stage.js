// The site that is measured, with nginx serving plain files beside it.
import fs from "node:fs";
import http from "node:http";

import { BIN, eventually, freePort, output, Site, sleep } from "../tests/support/site.js";
import { BareCache } from "./bare_cache.js";

export class Stage extends Site {
  bare = new BareCache();
  #files = 0;
  #memory = fs.mkdtempSync("/dev/shm/breakroom-bench-");
  #agent = new http.Agent({ keepAlive: true });

  // The figures of `part` on a site of its own.
  static async *alone(options, part) {
    const site = new this(options);
    try {
      await site.start();
      yield* part(site);
    } finally {
      await site.remove();
    }
  }

  async start() {
    this.staticPort = await freePort();
    for (const folder of ["nginx", "static"]) fs.mkdirSync(this.file(folder));
    // As in production, the cache is in memory.
    fs.symlinkSync(this.#memory, this.file("nginx/cache"));
    fs.writeFileSync(
      this.file("nginx/extra.conf"),
      `${await this.bare.start(`${this.#memory}/bare`)}
    server {
      listen 127.0.0.1:${this.staticPort} backlog=4096; root ${this.file("static")}; access_log off;
      sendfile on; tcp_nopush on; open_file_cache max=100; add_header Content-Encoding gzip; }`,
    );
    await super.start();
    this.tokens = await this.newTokens(1000);
    this.reader = this.client({ token: this.tokens[0] });
  }

  // Each is a new account's, which has written so many of the seeded posts.
  async newTokens(count, posts = 0) {
    const tokens = await output(
      `${BIN}/bench_members`,
      [this.file("breakroom.toml"), count, posts],
      {
        env: { PGHOST: this.file("sockets/pg"), PGUSER: "breakroom" },
      },
    );
    return tokens.split("\n");
  }

  // Makes and fills a board, once.
  async seeded(name, threads, posts, ...flags) {
    if ((await this.sql(`SELECT count(*) FROM boards WHERE name = '${name}'`)) === "0") {
      await this.command(
        "board",
        "add",
        name,
        "--title",
        name,
        "--max-threads",
        threads,
        "--archive-days",
        0,
        "--post-limit",
        10000,
        ...flags,
      );
      await this.command("seed", name, "--threads", threads, "--posts", posts);
      await this.sql("VACUUM ANALYZE");
      await this.sql("CHECKPOINT");
      await eventually(async () => (await this.reader.get(`/${name}/1`)).headers["last-modified"]);
    }
    return name;
  }

  // Leaves so many bans from the site in force, each of another author.
  async setBans(count) {
    await this.sql(`DELETE FROM sanctions;
      INSERT INTO sanctions (id, kind, site_wide, board_id, reason, ends_at, nonce, tag)
      SELECT n, 'ban', true, 1, '', 'infinity', random() * 9e18, random() * 9e18 FROM generate_series(1, ${count}) n`);
    await this.sql("VACUUM ANALYZE sanctions, site");
    await sleep(1000);
  }

  usual() {
    return this.seeded("usual", 500, 100);
  }

  // The page as it is now, and the address of a file with the same gzipped bytes.
  async twin(path, client = this.visitor) {
    const reply = (await client.fresh(path)).expect(200);
    const name = `${++this.#files}.html`;
    fs.writeFileSync(this.file("static", name), reply.raw);
    return {
      reply,
      size: reply.raw.length,
      url: this.url + path,
      staticUrl: `http://127.0.0.1:${this.staticPort}/${name}`,
    };
  }

  // Workers leave their pages in a folder for each other. With a file in its place, each request
  // that passes nginx's cache is rendered.
  async withoutPageCopies(measure) {
    const folder = this.file("sockets/snapshot/pages");
    fs.rmSync(folder, { recursive: true, force: true });
    fs.writeFileSync(folder, "");
    try {
      return await measure();
    } finally {
      fs.rmSync(folder);
    }
  }

  // On a kept connection, since the benchmark shares the site's cores.
  light(number = 0) {
    return this.client({ token: this.tokens[number % 1000], agent: this.#agent });
  }

  async remove() {
    this.#agent.destroy();
    await super.remove();
    fs.rmSync(this.#memory, { recursive: true });
  }
}
