// A whole day with marked secrets, and then a search for them.
import assert from "node:assert/strict";
import fs from "node:fs";
import net from "node:net";
import { test } from "node:test";

import { routes } from "../support/routes.js";
import { eventually, filesUnder, PASSWORD, sample, useSite } from "../support/site.js";

const marks = [
  "markedann",
  "markedbob",
  "markedcy",
  "markedpassword",
  "127.77.",
  "MarkedBrowser",
  "markedreferrer",
  "markedsearch",
];
const replies = [];
const people = {};
let written;

const visitorOf = (name, number) => ({
  address: `127.77.0.${number}`,
  password: `markedpassword of walrus ${number}`,
  headers: {
    "user-agent": `MarkedBrowser/${number}`,
    referer: "https://intranet.example/markedreferrer",
  },
  onReply: (reply, path) => replies.push({ name, path, reply }),
});

// The day has the API's way in too.
async function joinByApi(options) {
  const client = site.client(options);
  const fields = { invite: await site.command("invite", "new"), password: PASSWORD };
  const account = (await client.postJson("/api/v1/accounts", fields)).expect(200).json;
  const { login, recovery_code: recoveryCode } = account;
  const session = await client.postJson("/api/v1/session", { login, password: PASSWORD });
  return Object.assign(client, { login, recoveryCode, token: session.expect(200).json.token });
}

const site = useSite({ ownCluster: true }, async () => {
  await site.command("domain", "add", "acme.example", "--company", "Acme");
  await site.command("board", "add", "b", "--title", "Open");
  await site.command("board", "add", "acme", "--title", "Inside", "--domain", "acme.example");
  for (const [index, name] of ["ann", "bob", "cy"].entries())
    people[name] = await site.colleague(`marked${name}@acme.example`, visitorOf(name, index + 1));
  people.guest = await joinByApi(visitorOf("guest", 4));
  people.admin = await joinByApi(visitorOf("admin", 5));
  const { ann, bob, cy, guest, admin } = people;
  await site.command("role", "set", admin.login, "admin");
  await site.command("role", "set", admin.login, "moderator", "--board", "acme");
  await admin.post("/admin/filters", { pattern: "layoffs", verdict: "hold" });

  written = await ann.write("/b/", {
    title: "Pay",
    text: "Who got a raise?",
    poll: "I did\nI did not",
    file: sample("IMG_0006.JPG"),
  });
  const inside = await ann.write("/acme/", { text: "Inside", file: sample("rotated-hevc.mov") });
  const rude = await bob.write(written.path, ">>1 rude");
  await guest.write(written.path, ">>2 calm down");
  (await bob.post(`${written.path}/vote`, { option: 2 })).expect(303);
  (await cy.post(written.path, { text: "layoffs are coming" })).expect(303);
  (await cy.post(written.path, { text: "later", delay: "day" })).expect(303);
  (await cy.post(written.path, { file: sample("drawing.svg") })).expect(400);
  (await ann.get("/search?q=markedsearch")).expect(200);
  for (const client of [ann, guest])
    (await client.post("/report", { post: rude.ref, reason: "abuse", note: "see above" })).expect(
      200,
    );
  (await cy.post("/report", { post: inside.ref, reason: "other" })).expect(200);
  (await admin.post("/mod/post", { act: "warn", post: written.ref, reason: "careful" })).expect(
    303,
  );
  (
    await admin.post("/mod/post", {
      act: "delete_and_ban",
      post: rude.ref,
      reason: "rude",
      everywhere: "1",
    })
  ).expect(303);
  const pass = (
    await bob.post("/login", { login: bob.login, password: "markedpassword of walrus 2" })
  )
    .expect(403)
    .find(/name="pass" value="(.*?)"/);
  (await bob.post("/appeal", { pass, appeal: "sorry" })).expect(200);
  (await cy.post("/login", { login: cy.login, password: "markedpassword, but wrong" })).expect(401);
  const invite = (await ann.post("/account/invites")).find(/class="secret">(.*?)</);

  // What nginx would put in its error log.
  await Promise.all(
    ["/_media/b/missing.jpg", "/_static/0/missing.css", "/%zz"].map((path) => ann.get(path)),
  );
  for (const request of [
    "nonsense\r\n\r\n",
    "POST /b/ HTTP/1.1\r\nHost: x\r\nContent-Length: 999999999999\r\n\r\n",
  ]) {
    await net
      .connect({ port: site.port, host: "127.0.0.1", localAddress: "127.77.0.9" })
      .end(request)
      .toArray();
  }
  await eventually(async () => (await ann.read(inside)).files[0].url);
  await site.settled();
  for (const client of [ann, guest, admin, site.client(visitorOf("visitor", 6))]) {
    for (const route of (await routes()).filter(({ method }) => method === "GET")) {
      for (const board of ["b", "acme"])
        await client.get(
          `${route.fill({ board, thread: 1, name: "a.jpg" })}?post=${board}/1/1&q=raise`,
        );
    }
  }

  // A code and its mail that are still waiting.
  process.kill(site.pid("mail"), "SIGSTOP");
  await cy.post("/account/prove", { email: cy.login });
  people.dump = await site.dump();
  process.kill(site.pid("mail"), "SIGCONT");
  marks.push(
    await site.code(cy.login),
    invite,
    ann.cookies.get("session").split(".")[2],
    guest.token.split(".")[2],
    guest.login,
    admin.login,
    ...[ann, bob, cy, guest].map((one) => one.recoveryCode),
  );
});

const spellings = (mark) => [mark, mark.replaceAll("-", ""), Buffer.from(mark).toString("hex")];
const found = (bytes) =>
  marks.filter((mark) => spellings(mark).some((spelling) => bytes.includes(spelling)));

test("a dump of the database holds no address, password, code, token or client", () => {
  assert.match(
    people.dump,
    /Who got a raise.*COPY public\.outbox .*\n\d|COPY public\.outbox .*\n\d[^]*Who got a raise/,
  );
  assert.deepEqual(found(people.dump), []);
});

test("nor does any log, the cache, the media, the snapshot or the database's own files", async () => {
  await site.sql("CHECKPOINT");
  const files = [
    "log",
    "nginx",
    "media",
    "sockets/snapshot",
    "postgres/base",
    "postgres/pg_wal",
  ].flatMap((folder) => filesUnder(site.file(folder)));
  assert.ok(files.some((file) => file.includes("breakroom-private")));
  for (const file of files.filter(fs.existsSync))
    assert.deepEqual(found(fs.readFileSync(file)), [], file);
});

test("no reply shows them, but to the person who has just typed or been given one", () => {
  assert.ok(replies.length > 300);
  const own =
    /^\/(signup|login|_shown|search\?q=marked|account\/(invites$|prove)|api\/v1\/(accounts|session))/;
  for (const { name, path, reply } of replies) {
    const shown = found(JSON.stringify(reply.headers) + reply.text);
    const others = shown.filter(
      (mark) =>
        /^(marked(ann|bob|cy|password|referrer)|127|Marked)/.test(mark) && mark !== `marked${name}`,
    );
    assert.deepEqual(own.test(path) ? others : shown, [], `${name}: ${path}`);
  }
});

test("no page of staff or of a reader shows the id of an account or a mailbox", async () => {
  const ids = (
    await site.sql(
      "SELECT id FROM accounts UNION SELECT epoch FROM accounts UNION SELECT id FROM mailboxes",
    )
  ).split("\n");
  const ofStaff = replies.filter(
    ({ name, path, reply }) =>
      name === "admin" && /^\/(mod|admin)/.test(path) && reply.status === 200,
  );
  for (const text of ["layoffs are coming", "sorry", "rude", "Banned an author"])
    assert.ok(
      ofStaff.some(({ reply }) => reply.text.includes(text)),
      text,
    );
  for (const { path, reply } of replies)
    assert.ok(!ids.some((id) => reply.text.includes(id)), path);
});

test("a post's row and its JSON name no author", async () => {
  assert.equal(
    await site.sql(
      "SELECT string_agg(column_name, ' ' ORDER BY ordinal_position) FROM information_schema.columns WHERE table_name = 'posts'",
    ),
    "thread_id number created_at bump source html badge by_opener by_staff poster_id hidden hidden_at serial words edited deletion_reason",
  );
  assert.deepEqual(Object.keys(await site.visitor.read(written)).sort(), [
    "agreed",
    "badge",
    "edited",
    "files",
    "html",
    "id",
    "op",
    "poll",
    "poster_id",
    "replies",
    "reply_count",
    "staff",
    "time",
    "version",
  ]);
});
