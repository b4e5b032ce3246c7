import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import fs from "node:fs";
import { after, test } from "node:test";

import { eventually, freePort, PASSWORD, useSite } from "../support/site.js";

const port = await freePort();
const site = useSite({ config: { "mail.directory": "", "mail.relay": `smtp://127.0.0.1:${port}`, "mail.from": "no-reply@board.example", "site.name": "Gripes" } },
  () => site.command("domain", "add", "acme.example", "--company", "Acme"));

let server;
after(() => server?.kill());

test("a code waits sealed in the outbox, and reaches a real SMTP server once it is up", async () => {
  const email = "marked.person@acme.example";
  (await site.visitor.post("/signup", { email })).expect(200);
  await eventually(async () => (await site.sql("SELECT tries > 0 FROM outbox")) === "t");
  const dump = await site.dump();

  server = spawn("/usr/bin/python3", ["-m", "aiosmtpd", "-n", "-l", `127.0.0.1:${port}`, "-c", "aiosmtpd.handlers.Mailbox", site.file("inbox")]);
  const name = await eventually(() => fs.existsSync(site.file("inbox/new")) && fs.readdirSync(site.file("inbox/new"))[0]);
  const mail = fs.readFileSync(site.file("inbox/new", name), "utf8");
  const [head, ...body] = mail.split(/\r?\n\r?\n/);
  for (const header of [`X-RcptTo: ${email}`, "X-MailFrom: no-reply@board.example", "Subject: Your code", "Date: ", "Message-ID: <"]) assert.ok(head.includes(header), header);
  const codes = body.join("\n").match(/\d{8,}/g);
  assert.equal(codes.length, 1);
  assert.doesNotMatch(mail, /Gripes|breakroom|anonym|http|password|account/i);

  for (const secret of [codes[0], "marked.person"]) {
    for (const text of [dump, fs.readFileSync(site.file("log/mail.log"), "utf8")]) assert.ok(!text.includes(secret) && !text.includes(Buffer.from(secret).toString("hex")));
  }
  (await site.visitor.post("/signup/confirm", { email, code: codes[0], password: PASSWORD })).expect(200);
  await eventually(async () => (await site.sql("SELECT count(*) FROM outbox")) === "0");
  assert.equal(fs.readdirSync(site.file("inbox/new")).length, 1);
});
