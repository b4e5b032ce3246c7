// What one client's costly requests do to everyone else's, with the limits on.
import fs from "node:fs";
import net from "node:net";

import { output, sleep } from "../tests/support/site.js";
import { grow } from "../tests/support/threads.js";
import { every, milliseconds } from "./measure.js";
import { Probes } from "./probes.js";
import { Stage } from "./stage.js";

const SECONDS = 12;

async function* cases(site) {
  await site.usual();
  const lounge = await site.seeded("lounge", 3, 100, "--members");
  const large = { board: await site.seeded("large", 1, 1), thread: 1 };
  await grow(site, large, 9300, 10_000);
  await output("ffmpeg", [
    "-f",
    "lavfi",
    "-i",
    "testsrc2=size=10900x10900",
    "-frames:v",
    1,
    site.file("huge.png"),
  ]);
  const file = { name: "huge.png", bytes: fs.readFileSync(site.file("huge.png")) };
  const guessed = await site.member();
  const from = (host, token) => site.client({ address: `127.0.0.${host}`, token });

  const probes = await Probes.on(site, `/${lounge}/1`, `/${lounge}/2`);

  // It reads the answer and keeps none of it.
  const raw = (text, more = () => {}) =>
    new Promise((resolve) => {
      const socket = net.connect({ port: site.port, host: "127.0.0.1", localAddress: "127.0.0.2" });
      socket.on("error", resolve).on("close", resolve).resume().write(text);
      more(socket);
    });
  const get = (path, header = "") =>
    raw(
      `GET ${path} HTTP/1.1\r\nHost: x\r\nAccept-Encoding: gzip\r\nConnection: close\r\n${header}\r\n`,
    );
  const search = (host) => from(host).get("/search?q=%22plan+dental%22");
  const loads = {
    "10 cache passes a second on a 100 MB thread that changes": () =>
      Promise.all([
        every(3100, SECONDS, (count) => site.light(1).write("/large/1", `Change ${count}`)),
        every(100, SECONDS, (count) =>
          count % 3 === 2
            ? get("/large/1", "Cookie: view=zz\r\n")
            : get(`/large/1?${count % 3 ? "new=1" : "page=2"}`),
        ),
      ]),
    "four uploads of 10,900 × 10,900 at once": () =>
      Promise.all(
        [1, 2, 3, 4].map((count) =>
          from(2, site.tokens[2]).post(`/${lounge}/3`, { text: `Picture ${count}`, file }),
        ),
      ),
    "5 phrase searches a second": () => every(200, SECONDS, () => search(2)),
    "5 strangers' bodies of 400 MB a second": () =>
      every(200, SECONDS, () =>
        raw("POST /usual/1 HTTP/1.1\r\nHost: x\r\nContent-Length: 400000000\r\n\r\n", (socket) =>
          socket.once("data", () => socket.destroy()).write(Buffer.alloc(1 << 23)),
        ),
      ),
    "5 wrong passwords a second": () =>
      every(200, SECONDS, () =>
        from(2).post("/login", { login: guessed.login, password: "guess" }),
      ),
  };
  for (const [name, load] of Object.entries(loads)) yield probes.under(name, SECONDS, load);

  const statuses = new Map();
  const note = ({ status }) => statuses.set(status, (statuses.get(status) ?? 0) + 1);
  const flood = every(10, SECONDS, (count) => {
    const host = 10 + (count % 200);
    const guess = { login: `nobody${count}`, password: "guess" };
    return (count % 2 ? search(host) : from(host).post("/login", guess)).then(note);
  });
  await sleep(SECONDS * 1000);
  const recovery = await milliseconds(() => flood.then(probes.jobs["sign-in"]));
  yield {
    work: "Seconds to recover from 50 sign-ins and 50 searches a second",
    most: 5,
    value: recovery / 1000,
    detail: [...statuses].map(([status, count]) => `${count} got ${status}`).join(", "),
  };

  const peak = (pid) => fs.readFileSync(`/proc/${pid}/status`, "utf8").match(/VmHWM:\s+(\d+)/)[1];
  yield {
    work: "Peak of a page worker with a thread of 9,300 full posts, MB",
    most: 60,
    value: Math.max(...[...site.workers("pages"), ...site.workers("bulk")].map(peak)) / 1024,
  };
}

export const bystander = () => Stage.alone({ limits: true }, cases);
