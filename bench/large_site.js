// A site of 200 boards, 500,000 posts and 20,000 accounts, with the limits on.
import { Stage } from "./stage.js";

export const BOARDS = 200;
export const THREADS = 25;

// `members` are tokens of accounts with 23 posts each, and `authors` of three by their number of posts.
export class LargeSite extends Stage {
  constructor() {
    super({ limits: true });
  }

  async start() {
    await super.start();
    for (let at = 0; at < BOARDS; ++at) {
      const flags = ["--title", `Board ${at}`, "--post-limit", 10_000];
      await this.command(
        "board",
        "add",
        `b${at}`,
        ...flags,
        ...(at % 5 === 4 ? ["--members"] : []),
      );
      await this.command("seed", `b${at}`, "--threads", THREADS, "--posts", 100);
    }
    this.authors = {};
    for (const posts of [20, 2000, 20_000]) [this.authors[posts]] = await this.newTokens(1, posts);
    this.members = await this.newTokens(20_000, 23);
    await this.sql("VACUUM ANALYZE");
    await this.sql("CHECKPOINT");
    await this.settled();
  }
}
