import assert from "node:assert/strict";
import { once } from "node:events";
import net from "node:net";
import { test } from "node:test";

import { underLoad } from "../support/load.js";
import { eventually, freePort, useSite } from "../support/site.js";
import { startSmtp } from "../support/smtp.js";

const port = await freePort();
const site = useSite(
  { config: { "mail.directory": "", "mail.relay": `smtp://127.0.0.1:${port}` } },
  () => site.command("domain", "add", "acme.example", "--company", "Acme"),
);

test("a relay that hangs and then dies holds up nothing but mail, which goes out once it is back", async (t) => {
  const sockets = [];
  const silent = net
    .createServer((socket) => sockets.push(socket))
    .listen(port, "127.0.0.1")
    .unref();
  const { reads, writes } = await underLoad(site, await site.member(), async (load) => {
    await Promise.all([
      once(silent, "connection"),
      site.visitor.post("/signup", { email: "one@acme.example" }),
    ]);
    (await site.visitor.post("/signup", { email: "two@acme.example" })).expect(200);
    await load.progress();
    assert.equal((await site.metrics()).breakroom_mail_queue, 2);

    silent.close();
    for (const socket of sockets) socket.destroy();
    await eventually(async () => (await site.metrics()).breakroom_mail_failing === 2);
    const relay = startSmtp(port, site.file("inbox"));
    t.after(relay.stop);
    await eventually(async () => (await site.metrics()).breakroom_mail_queue === 0);
    assert.deepEqual(
      relay
        .mails()
        .map((mail) => mail.match(/X-RcptTo: (\w+)/)[1])
        .sort(),
      ["one", "two"],
    );
  });
  assert.deepEqual([[...reads], [...writes]], [[200], [303]]);
});
