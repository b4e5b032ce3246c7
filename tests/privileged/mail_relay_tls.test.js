// Relays that ask for TLS and a login: Postfix, and a stand-in for Exchange. Trusting their
// certificate takes a mount.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import readline from "node:readline";
import { test } from "node:test";
import tls from "node:tls";

import { assertFault, commandOn, configWith } from "../support/doctor.js";
import { makeCertificate } from "../support/https.js";
import { eventually, freePort, output, useSite } from "../support/site.js";

const site = useSite({}, async () => {
  await site.command("domain", "add", "acme.example", "--company", "Acme");
  await makeCertificate(site.dir);
});
const BIND = 'mount --bind "$0" "$1"; shift; exec "$@"';
const seeing = (file, place) => ["unshare", "--mount", "sh", "-ec", BIND, file, place];

const command = (relay, password, ...args) =>
  commandFrom("desk@mail.example.net", relay, password, ...args);
const commandFrom = (sender, relay, password, ...args) =>
  commandOn(
    site,
    configWith(site, {
      "mail.directory": "",
      "mail.relay": relay,
      "mail.from": sender,
      "mail.username": "desk",
      "mail.password": password,
    }),
    args,
    seeing(site.file("cert.pem"), "/etc/ssl/certs/ca-certificates.crt"),
  );

async function startPostfix(t) {
  const port = await freePort();
  const file = (name) => site.file("postfix", name);
  for (const folder of ["sasl", "queue"]) fs.mkdirSync(file(folder), { recursive: true });
  fs.writeFileSync(
    file("main.cf"),
    `compatibility_level = 3.6
myhostname = relay.example
queue_directory = ${file("queue")}
data_directory = ${file("data")}
maillog_file = ${file("maillog")}
maillog_file_prefixes = ${site.dir}
inet_protocols = ipv4
mydestination =
alias_maps =
default_transport = discard
smtpd_peername_lookup = no
smtpd_error_sleep_time = 0
smtpd_tls_security_level = encrypt
smtpd_tls_chain_files = ${site.file("key.pem")} ${site.file("cert.pem")}
smtpd_sasl_auth_enable = yes
smtpd_sasl_local_domain = relay.example
cyrus_sasl_config_path = /etc/postfix/sasl
smtpd_helo_restrictions = reject_non_fqdn_helo_hostname check_helo_access inline:{mail.example.net=OK} reject
smtpd_recipient_restrictions = check_recipient_access inline:{{typo@acme.example = 550 5.1.1 unknown} {full@acme.example = 452 4.2.2 full}}
smtpd_sender_restrictions = check_sender_access inline:{stranger@mail.example.net=REJECT}
smtpd_relay_restrictions = permit_sasl_authenticated reject
`,
  );
  const services = [
    `127.0.0.1:${port} inet n - n - - smtpd`,
    "qmgr unix n - n 300 1 qmgr",
    "cleanup unix n - n - 0 cleanup",
    "rewrite unix - - n - - trivial-rewrite",
    "postlog unix-dgram n - n - 1 postlogd",
    ...["bounce", "defer", "trace"].map((name) => `${name} unix - - n - 0 bounce`),
    ...["tlsmgr", "anvil", "discard", "proxymap"].map((name) => `${name} unix - - n - 1 ${name}`),
  ];
  fs.writeFileSync(file("master.cf"), services.join("\n") + "\n");
  fs.writeFileSync(
    file("sasl/smtpd.conf"),
    `pwcheck_method: auxprop\nauxprop_plugin: sasldb\nmech_list: PLAIN LOGIN\nsasldb_path: ${file("logins")}\n`,
  );
  const prepare = `echo right | saslpasswd2 -p -f logins -u relay.example desk; chmod 644 logins
    cp -rn /etc/postfix/*files* /etc/postfix/dynamicmaps* .; postfix -c "$PWD" check`;
  await output("sh", ["-ec", `PATH=$PATH:/usr/sbin; ${prepare}`], { cwd: file("") });
  const [program, ...args] = seeing(file(""), "/etc/postfix");
  const master = spawn(program, [...args, "/usr/lib/postfix/sbin/master"], { stdio: "ignore" });
  const exited = once(master, "exit");
  t.after(() => master.kill() && exited);
  const log = () =>
    fs.existsSync(file("maillog")) ? fs.readFileSync(file("maillog"), "utf8") : "";
  await eventually(() => log().includes("daemon started"));
  return { relay: `smtp://127.0.0.1:${port}`, count: (words) => log().split(words).length - 1 };
}

test("Postfix takes our greeting and login, a refused mail is dropped, and a wrong password pauses all", async (t) => {
  const { relay, count } = await startPostfix(t);
  const signUp = async (...names) => {
    for (const name of names)
      (await site.visitor.post("/signup", { email: `${name}@acme.example` })).expect(200);
  };
  const send = async (password) =>
    assert.equal((await command(relay, password, "job", "mail", "--once")).status, 0);
  const sender = site.pid("mail");
  process.kill(sender, "SIGSTOP");
  t.after(() => process.kill(sender, "SIGCONT"));

  await signUp("ann", "typo", "bob");
  await send("right");
  await eventually(() => count("status=sent") === 2);
  const metrics = await site.metrics();
  assert.deepEqual([metrics.breakroom_mail_queue, metrics.breakroom_mail_failing], [0, 0]);
  assert.match(await site.command("domain", "list"), /3 sent\t0 confirmed\tAcme\t1 refused$/);

  await signUp("cy", "dee", "full");
  for (let round = 0; round < 3; round++) await send("wrong");
  await eventually(() => count("authentication failed") > 0);
  assert.equal((await site.metrics()).breakroom_mail_failing, 3);
  await site.sql("UPDATE outbox SET due_at = now() - interval '1 minute'");
  await send("right");
  await eventually(() => count("status=sent") === 4);
  assert.equal(count("authentication failed"), 1);
  assert.equal(await site.sql("SELECT count(*) FROM outbox"), "1", "a full mailbox is tried again");

  // Postfix refuses a greeting or a sender only in its answer to the recipient.
  await site.sql("DELETE FROM outbox");
  await signUp("eve", "flo");
  for (const from of ["desk@other.example.net", "stranger@mail.example.net"]) {
    await commandFrom(from, relay, "right", "job", "mail", "--once");
    assert.equal((await site.metrics()).breakroom_mail_failing, 2, from);
  }

  assertFault(await command(relay, "wrong", "doctor"), "mail", /535/, /mail.password/);
});

// `offer` is its AUTH line, and `verdict` its reply to a password.
async function startExchange(t, offer, verdict) {
  const pems = ["key", "cert"].map((name) => [name, fs.readFileSync(site.file(`${name}.pem`))]);
  const server = tls.createServer(Object.fromEntries(pems), async (socket) => {
    socket.on("error", () => {}).write("220 ready\r\n");
    const owed = [];
    for await (const line of readline.createInterface(socket).on("error", () => {})) {
      if (line === "AUTH LOGIN") owed.push("334 VXNlcm5hbWU6", "334 UGFzc3dvcmQ6", verdict);
      else if (line.startsWith("AUTH")) owed.push("535 5.7.3 Authentication unsuccessful");
      else if (line.startsWith("EHLO")) owed.push(`250-hello\r\n250 ${offer}`);
      socket.write(`${owed.shift() ?? "250 ok"}\r\n`);
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  return command(`smtps://127.0.0.1:${server.address().port}`, "right", "doctor");
}

test("doctor logs in where GSSAPI is offered first, and explains a relay that takes no password", async (t) => {
  await site.sql("DELETE FROM outbox");
  const offer = "AUTH GSSAPI NTLM LOGIN";
  assert.match((await startExchange(t, offer, "235 2.7.0 ok")).stdout, /^ok +mail/m);
  assertFault(await startExchange(t, "8BITMIME"), "mail", /offers no login/, /587/);
  assertFault(
    await startExchange(t, offer, "550 5.7.30 Basic authentication is not supported"),
    "mail",
    /550 5\.7\.30/,
    /Microsoft 365/,
  );
});
