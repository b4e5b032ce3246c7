import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { eventually, freePort, PASSWORD, useSite } from "../support/site.js";
import { startSmtp } from "../support/smtp.js";

const port = await freePort();
const site = useSite(
  {
    config: {
      "mail.directory": "",
      "mail.relay": `smtp://127.0.0.1:${port}`,
      "mail.from": "no-reply@board.example",
      "site.name": "Gripes",
    },
  },
  () => site.command("domain", "add", "acme.example", "--company", "Acme"),
);

test("a code waits sealed in the outbox, and reaches a real SMTP server once it is up", async (t) => {
  const email = "marked.person@acme.example";
  (await site.visitor.post("/signup", { email })).expect(200);
  await eventually(async () => (await site.sql("SELECT tries > 0 FROM outbox")) === "t");
  const dump = await site.dump();

  const server = startSmtp(port, site.file("inbox"));
  t.after(server.stop);
  const mail = await eventually(() => server.mails()[0]);
  const [head, ...body] = mail.split(/\r?\n\r?\n/);
  for (const header of [
    `X-RcptTo: ${email}`,
    "X-MailFrom: no-reply@board.example",
    "Subject: Your code",
    "Date: ",
    "Message-ID: <",
  ])
    assert.ok(head.includes(header), header);
  const codes = body.join("\n").match(/\d{8,}/g);
  assert.equal(codes.length, 1);
  assert.doesNotMatch(mail, /Gripes|breakroom|anonym|http|password|account/i);

  for (const secret of [codes[0], "marked.person"]) {
    for (const text of [dump, fs.readFileSync(site.file("log/mail.log"), "utf8")])
      assert.ok(!text.includes(secret) && !text.includes(Buffer.from(secret).toString("hex")));
  }
  (
    await site.visitor.post("/signup/confirm", { email, code: codes[0], password: PASSWORD })
  ).expect(200);
  await eventually(async () => (await site.sql("SELECT count(*) FROM outbox")) === "0");
  assert.equal(server.mails().length, 1);
});
