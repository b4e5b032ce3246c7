// One account asks for each route of the table as fast as it can, over 64 connections. It is an
// admin, so that it reaches them all, and has 20,000 posts. BENCH_ROUTES picks routes by a pattern.
import fs from "node:fs";

import { routes } from "../tests/support/routes.js";
import { PASSWORD, sleep } from "../tests/support/site.js";
import { addFilters, LONG_TEXT } from "./authors.js";
import { BOARDS, THREADS } from "./large_site.js";
import { Probes } from "./probes.js";
import { Wire } from "./wire.js";

const SECONDS = 4;

const accountOf = (token) => JSON.parse(Buffer.from(token.split(".")[1], "base64url")).sub;

// Each request names another thread, so that few are answered from a cache.
function requestOf(route, count, { token, login }) {
  const [board, thread] = [`b${count % BOARDS}`, 1 + (Math.floor(count / BOARDS) % THREADS)];
  const path = route.fill({ board, thread, poster: "abc234", stamp: count, name: "a.jpg" });
  const fields = {
    own: 1,
    unread: 1,
    new: count,
    q: "plan dental",
    post: `${board}/${thread}/2`,
    thread: path.endsWith("preview") ? thread : `/${board}/${thread}`,
  };
  const headers = `Authorization: Bearer ${token}\r\nContent-Type: application/x-www-form-urlencoded\r\n`;
  if (route.method === "GET") return ["GET", `${path}?${new URLSearchParams(fields)}`, headers];
  // Only a sign-in gets the right password, with which other forms would end the account.
  const password = /login$|session$/.test(path) ? PASSWORD : "a wrong password";
  const body = new URLSearchParams({ ...fields, text: LONG_TEXT, login, password });
  return [route.method, path, headers, body.toString()];
}

async function flood(wire, route, sender) {
  const statuses = new Map();
  const end = performance.now() + SECONDS * 1000;
  let count = 0;
  const ask = async () => {
    while (performance.now() < end) {
      const { status } = await wire.send(...requestOf(route, count++, sender));
      statuses.set(status, (statuses.get(status) ?? 0) + 1);
    }
  };
  await Promise.race([Promise.all(Array.from({ length: 64 }, ask)), sleep(SECONDS * 1000 + 100)]);
  wire.close();
  return [...statuses].map(([status, times]) => `${times} got ${status}`).join(", ");
}

export async function* floods(site) {
  const author = site.authors[20_000];
  const admin = await site.staff("admin");
  await site.sql(
    `UPDATE seats SET account_id = ${accountOf(author)} WHERE account_id = ${accountOf(admin.token)}`,
  );
  await addFilters(site, null);
  const probes = await Probes.on(site, "/all", "/b4/3");
  const chosen = (await routes()).filter(({ method, path }) =>
    new RegExp(process.env.BENCH_ROUTES ?? "").test(`${method} ${path}`),
  );
  const debts = site.file("sockets/snapshot/debts");
  for (const [at, route] of chosen.entries()) {
    const signsOut = route.method === "DELETE" || route.path.endsWith("logout");
    const token = signsOut ? (await site.newTokens(1))[0] : author;
    const { login } = /login|session/.test(route.path) ? await site.member() : admin;
    // Each flood begins with a whole budget, and from an address that nginx has not yet limited.
    fs.writeFileSync(debts, Buffer.alloc(fs.statSync(debts).size), { flag: "r+" });
    const wire = new Wire(site, `127.0.2.${1 + (at % 250)}`);
    yield probes.under(`${route.method} ${route.path}`, SECONDS, () =>
      flood(wire, route, { token, login }),
    );
  }
  await site.sql(`DELETE FROM filters; DELETE FROM seats WHERE account_id = ${accountOf(author)}`);
}
