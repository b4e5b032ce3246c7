import assert from "node:assert/strict";
import net from "node:net";
import { test } from "node:test";

import { eventually, freePort, useSite } from "../support/site.js";
import { startSmtp } from "../support/smtp.js";

const [port, realPort] = [await freePort(), await freePort()];
const site = useSite(
  { config: { "mail.directory": "", "mail.relay": `smtp://127.0.0.1:${port}` } },
  () => site.command("domain", "add", "acme.example", "--company", "Acme"),
);

test("a mail that hangs holds up no other, and a backlog shares its connections", async (t) => {
  const relay = startSmtp(realPort, site.file("inbox"));
  const sockets = [];
  // The first connection gets no greeting.
  const gate = net.createServer((socket) => {
    socket.on("error", () => {});
    if (sockets.push(socket) === 1) return;
    const onward = net.connect(realPort, "127.0.0.1").on("error", () => socket.destroy());
    socket.pipe(onward).pipe(socket);
  });
  gate.listen(port, "127.0.0.1");
  t.after(() => {
    relay.stop();
    gate.close();
    for (const socket of sockets) socket.destroy();
  });
  await eventually(
    () =>
      new Promise((resolve) => {
        const probe = net.connect(realPort, "127.0.0.1", () => resolve(probe.destroy()));
        probe.on("error", () => resolve(false));
      }),
  );

  const ask = (name) => site.visitor.post("/signup", { email: `${name}@acme.example` });
  await ask("hung");
  await eventually(() => sockets.length === 1);
  await Promise.all(Array.from({ length: 40 }, (_, number) => ask(`person${number}`)));
  await eventually(() => relay.mails().length === 40);
  assert.equal(await site.sql("SELECT count(*) FROM outbox WHERE tries > 0"), "0");
  assert.ok(sockets.length < 40, `${sockets.length} connections`);
});
