// What a member waits for, while someone else keeps the site busy.
import { PASSWORD } from "../tests/support/site.js";
import { every, milliseconds, percentile } from "./measure.js";

const PERIODS = { read: 50, post: 200, "sign-in": 500 };

export class Probes {
  #quiet;

  // The bystanders read at `page`, and reply to `thread`.
  static async on(site, page, thread) {
    const { login } = await site.member();
    let count = 0;
    const someone = () => site.light(10 + (++count % 990));
    const probes = new Probes();
    probes.jobs = {
      read: async () => (await someone().get(page)).expect(200),
      post: () => someone().write(thread, `Reply ${count} at ${Date.now()}`),
      "sign-in": async () =>
        (await site.client().post("/login", { login, password: PASSWORD })).expect(303),
    };
    probes.#quiet = await probes.#p95s(12);
    return probes;
  }

  #p95s(seconds) {
    return Promise.all(
      Object.entries(PERIODS).map(async ([name, period]) => {
        const times = [];
        await every(period, seconds, async () => times.push(await milliseconds(this.jobs[name])));
        return percentile(times, 0.95);
      }),
    );
  }

  // Each may take three times as long as when it is quiet, or 100 ms more.
  async under(name, seconds, load) {
    const [times, note] = await Promise.all([this.#p95s(seconds), load()]);
    const quiet = this.#quiet;
    const details = Object.keys(PERIODS).map(
      (job, at) => `${job} ${times[at].toFixed(0)} ms, quiet ${quiet[at].toFixed(0)}`,
    );
    return {
      work: `A bystander's p95 / what is allowed, under ${name}`,
      most: 1,
      value: Math.max(...times.map((time, at) => time / Math.max(3 * quiet[at], quiet[at] + 100))),
      detail: [...details, ...(typeof note === "string" ? [note] : [])].join("; "),
    };
  }
}
