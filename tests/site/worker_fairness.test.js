// No one client can take the workers from the others.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import { test } from "node:test";

import { BOUNDARY, multipart } from "../support/client.js";
import { BIN, eventually, filesUnder, PASSWORD, sample, sleep, useSite } from "../support/site.js";
import { grow, range } from "../support/threads.js";

let member, board;
const site = useSite({ limits: true, ownCluster: true }, async () => {
  [member, board] = await Promise.all([site.member(), site.board("--post-limit", 10000)]);
  // The helper, behind a gate that a test can shut.
  fs.writeFileSync(
    site.file("helper"),
    `#!/bin/sh\ntouch ${site.file("entered")}\nwhile [ -e ${site.file("gate")} ]; do sleep 0.05; done\nexec ${BIN}/breakroom-media "$@"\n`,
    { mode: 0o755 },
  );
  await site.sql("ALTER DATABASE breakroom SET log_statement = 'all'");
  await site.configure({ "paths.media_helper": site.file("helper") });
});

const open = async () => (await site.member()).write(`/${board}/`, "opening");

// Each rendering of a thread's page begins by splitting it.
const renderings = () =>
  fs
    .readFileSync(site.file("log/postgres.log"), "utf8")
    .split("execute")
    .filter((entry) => /^ \w+: SELECT WHERE \$2 >/.test(entry)).length;

test("a changed thread is rendered once, for a crowd and for those who pass the cache", async () => {
  const thread = await open();
  await grow(site, thread, 300, 500);
  const before = renderings();
  const replies = await Promise.all(
    range(1, 20).flatMap((number) => [
      site.visitor.get(thread.path),
      site.visitor.get(`${thread.path}?new=${number}`),
      site.visitor.get(`${thread.path}?page=${number}`),
      site.visitor.get(thread.path, { cookie: `view=z${number}` }),
    ]),
  );
  for (const reply of replies) assert.match(reply.expect(200).text, /Reply 301 /);
  assert.equal(renderings() - before, 1);
});

// Sends a request's head and the first bytes of its body, and gives the first bytes of the answer.
async function answerToHead(path, headers, start = "") {
  const socket = net.connect(site.port, "127.0.0.1");
  socket.write(
    `POST ${path} HTTP/1.1\r\nHost: x\r\nContent-Type: multipart/form-data; boundary=${BOUNDARY}\r\n${headers}\r\n\r\n${start}`,
  );
  const [bytes] = await once(socket, "data");
  socket.destroy();
  return bytes.toString();
}

test("a stranger's large body is refused before it is read", async () => {
  const signedOut = await site.member();
  (await signedOut.request("DELETE", "/api/v1/session")).expect(204);
  await site.settled();
  for (const token of ["", "made.up.token", signedOut.token]) {
    const head = `Authorization: Bearer ${token}\r\nContent-Length: 400000000`;
    assert.match(await answerToHead(`/${board}/`, head), /^HTTP\/1.1 401 [^]*text\/html/);
    assert.match(
      await answerToHead(`/api/v1/boards/${board}/threads`, head),
      /^HTTP\/1.1 401 [^]*signed_out/,
    );
    assert.match(
      await answerToHead(
        `/${board}/`,
        `Authorization: Bearer ${token}\r\nTransfer-Encoding: chunked`,
        "17d78400\r\nx",
      ),
      /^HTTP\/1.1 413 /,
    );
  }
  assert.deepEqual(filesUnder(site.file("nginx/temp")), []);
});

test("a member's large or chunked body is taken, and so is a stranger's small chunked one", async () => {
  const { path } = await open();
  const chunked = { "transfer-encoding": "chunked" };
  const grey = sample("grey.png");
  const file = { ...grey, bytes: Buffer.concat([grey.bytes, Buffer.alloc(11_000_000)]) };
  for (const headers of [{}, chunked])
    (await (await site.member()).post(path, { text: "large", file }, headers)).expect(303);
  const body = multipart({ text: "typed with care" });
  const type = { "content-type": `multipart/form-data; boundary=${BOUNDARY}` };
  assert.equal(
    (await site.client().request("POST", path, { body, headers: { ...type, ...chunked } })).expect(
      401,
    ).typed,
    "typed with care",
  );
  (await site.client().post("/login", { login: member.login, password: PASSWORD }, chunked)).expect(
    303,
  );
});

test("one member's uploads hold one worker, and a double tap still gets the first answer", async () => {
  const { path } = await open();
  const [greedy, other] = await Promise.all([site.member(), site.member()]);
  const send = (text) => greedy.post(path, { text, file: sample("grey.png") });
  fs.writeFileSync(site.file("gate"), "");
  fs.rmSync(site.file("entered"), { force: true });
  let taps;
  try {
    const first = send("first");
    await eventually(() => fs.existsSync(site.file("entered")));
    for (const reply of await Promise.all(["second", "third", "fourth"].map(send)))
      assert.match(reply.expect(429, /still being processed/).typed, /^(second|third|fourth)$/);
    taps = [first, send("first")];
    await other.write(path, "a bystander");
    (await site.client().post("/login", { login: other.login, password: PASSWORD })).expect(303);
  } finally {
    fs.rmSync(site.file("gate"));
  }
  const [first, again] = await Promise.all(taps);
  assert.equal(again.expect(303).location.split("#")[1], first.expect(303).location.split("#")[1]);
});

test("a search that has waited too long is dropped, and delays no sign-in", async () => {
  const workers = site.workers("search");
  for (const pid of workers) process.kill(pid, "SIGSTOP");
  const late = site.visitor.get("/api/v1/search?q=opening");
  try {
    (await site.client().post("/login", { login: member.login, password: PASSWORD })).expect(303);
    await sleep(2500);
  } finally {
    for (const pid of workers) process.kill(pid, "SIGCONT");
  }
  assert.equal((await late).expect(503).json.error.code, "busy");
  (await site.visitor.get("/api/v1/search?q=opening")).expect(200);
});
