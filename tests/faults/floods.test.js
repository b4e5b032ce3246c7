import assert from "node:assert/strict";
import net from "node:net";
import { test } from "node:test";

import { isLong, underLoad } from "../support/load.js";
import { PASSWORD, sleep, useSite, within } from "../support/site.js";

let member;
const site = useSite(
  { limits: true, config: { "limits.enabled": false } },
  async () => (member = await site.member()),
);

// Opens connections from one address, sends `text` on each, and gathers the statuses that come back.
function crowd(address, count, text) {
  const statuses = new Set();
  const sockets = Array.from({ length: count }, (_, index) => {
    const socket = net
      .connect({ port: site.port, host: "127.0.0.1", localAddress: address })
      .on("error", () => {});
    socket.on("data", (bytes) =>
      [...bytes.toString("latin1").matchAll(/HTTP\/1\.1 (\d{3})/g)].forEach(([, status]) =>
        statuses.add(Number(status)),
      ),
    );
    socket.write(text(index));
    return socket;
  });
  return { statuses, leave: () => sockets.forEach((socket) => socket.destroy()) };
}

const get = (path) => `GET ${path} HTTP/1.1\r\nHost: x\r\n\r\n`;
const post = (path, body, length = body.length) =>
  `POST ${path} HTTP/1.1\r\nHost: x\r\nContent-Type: application/x-www-form-urlencoded\r\nContent-Length: ${length}\r\n\r\n${body}`;

async function unharmedBy(fault) {
  const { reads, writes } = await underLoad(site, member, fault);
  assert.deepEqual([[...reads], [...writes]], [[200], [303]]);
}

test("slow clients hold no worker", () =>
  unharmedBy(async (load) => {
    const { path } = load.threads[0];
    const crowds = [
      crowd("127.0.0.2", 100, () => "GET / HT"),
      crowd("127.0.0.2", 100, () => post(path, "text=a", 9999)),
      crowd("127.0.0.2", 100, () => post(path, "text=a", 9999999)),
    ];
    await load.progress(12);
    assert.deepEqual(
      crowds.map(({ statuses }) => [...statuses]),
      [[], [], [429]],
    );
    for (const { leave } of crowds) leave();
  }));

// A busy machine's workers may answer fewer pages a second than one address is allowed. So that flood
// also asks for a cached page, which spends the allowance at nginx's speed. It does so again
// until the flood is refused, since the allowance may be back before a worker has answered.
const cachedPages = () => get("/").replace("GET", "HEAD").repeat(900);

for (const [what, address, count, text, beside] of [
  ["sign-ins", "127.0.0.3", 400, (index) => post("/login", `login=guess${index}&password=guess`)],
  ["searches", "127.0.0.4", 400, (index) => get(`/search?q=writer+${index}`)],
  [
    "made-up addresses",
    "127.0.0.5",
    60,
    (index) => get(`/nowhere${index}/`).repeat(900),
    cachedPages,
  ],
]) {
  test(`a flood of ${what} from one address is refused, and others are served`, () =>
    unharmedBy(async (load) => {
      const { statuses, leave } = crowd(address, count, text);
      let others = beside && crowd(address, count, beside);
      const again = setInterval(() => {
        others?.leave();
        others &&= crowd(address, count, beside);
      }, 5000);
      try {
        await within(120, () => statuses.has(429)).finally(() => clearInterval(again));
        await load.progress();
        (await site.client().post("/login", { login: member.login, password: PASSWORD })).expect(
          303,
        );
        assert.ok(
          [...statuses].every((status) => status < 500),
          [...statuses].join(),
        );
      } finally {
        leave();
        others?.leave();
      }
    }));
}

test("an office of 500 people behind one address is no flood", () =>
  unharmedBy(async ({ threads: [{ path, board }] }) => {
    const office = site.client({ address: "127.0.0.6" });
    const person = async (index) => {
      await sleep(index * 4);
      for (const page of ["/", `/${board}/`, path, path]) (await office.get(page)).expect(200);
      // In the long form all of them sign in, within two minutes.
      if (!isLong && index % 50 !== 0) return;
      await sleep(isLong ? index * 240 : 0);
      (
        await site
          .client({ address: office.address })
          .post("/login", { login: member.login, password: PASSWORD })
      ).expect(303);
    };
    await Promise.all(Array.from({ length: 500 }, (_, index) => person(index)));
  }));
