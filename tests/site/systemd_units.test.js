// What `cmake --install` lays down. install.test.js boots it.
import assert from "node:assert/strict";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, before, test } from "node:test";
import { domainToASCII } from "node:url";

import { BIN, filesUnder, output, ROOT, run } from "../support/site.js";

const prefix = fs.mkdtempSync(path.join(os.tmpdir(), "breakroom-prefix-"));
const read = (...parts) => fs.readFileSync(path.resolve(prefix, ...parts), "utf8");
const units = (kind) =>
  fs
    .readdirSync(`${prefix}/lib/systemd/system`)
    .filter((name) => kind.test(name))
    .map((name) => `${prefix}/lib/systemd/system/${name}`);
const breakroom = (...args) => run(`${prefix}/bin/breakroom`, args);
const plan = (...args) =>
  breakroom("--config", `${prefix}/none.toml`, "setup", "--dry-run", ...args);

before(() => output("cmake", ["--install", path.dirname(BIN), "--prefix", prefix]));
after(() => fs.rmSync(prefix, { recursive: true }));

test("each of the ten services scores 2.0 or lower, and runs as the site's user", async () => {
  assert.equal(units(/\.service$/).length, 10);
  for (const unit of units(/\.service$/)) {
    const report = await output("systemd-analyze", ["security", "--offline=true", unit]);
    assert.ok(Number(report.match(/Overall exposure level for \S+ ([\d.]+)/)[1]) <= 2, report);
    assert.match(read(unit), /^User=breakroom$/m);
  }
});

test("systemd has no complaint of any unit, and the target starts them all", async () => {
  const { status, stderr } = await run("systemd-analyze", [
    "verify",
    "--man=no",
    ...units(/\.(service|timer|target)$/),
  ]);
  assert.deepEqual(
    [status, stderr.split("\n").filter((line) => line.includes("breakroom"))],
    [0, []],
  );
  const wanted = read("lib/systemd/system/breakroom.target")
    .match(/^Wants=.*/gm)
    .join(" ");
  for (const unit of units(/\.service$/))
    assert.match(wanted, new RegExp(`${path.basename(unit, ".service")}\\.(service|timer)`));
});

test("units wait for the media, and those that run long jobs have limits", () => {
  const unit = (name) => read("lib/systemd/system", `breakroom-${name}`);
  assert.match(
    unit(".service.d/confinement.conf"),
    /^RequiresMountsFor=.var.lib.breakroom.media$/m,
  );
  for (const name of ["slow", "uploads", "videos"])
    assert.match(unit(`${name}.service`), /^MemoryMax=\S+\nTasksMax=\d+$/m);
});

test("installed files name the prefix, and neither /usr nor the checkout", () => {
  const files = ["lib/systemd", "share/breakroom/nginx"].flatMap((folder) =>
    filesUnder(path.join(prefix, folder)),
  );
  const named = files.flatMap(
    (file) => read(file).match(/\/[\w/.-]*\/(bin|libexec|share)\/breakroom[\w/.-]*/g) ?? [],
  );
  assert.ok(named.length > 15);
  for (const name of named) assert.ok(name.startsWith(prefix) && fs.existsSync(name), name);
  for (const file of files) assert.ok(!read(file).includes(ROOT), file);
});

test("the man page has every command and option that --help has", async () => {
  const { stdout: page, stderr } = await run(
    "man",
    ["--warnings", "-l", `${prefix}/share/man/man1/breakroom.1`],
    { env: { ...process.env, MANWIDTH: "300", LC_ALL: "C" } },
  );
  assert.equal(stderr, "");
  let commands = 0;
  const walk = async (words) => {
    const [options, below] = (await breakroom(...words, "--help")).stdout.split(/^Subcommands:/im);
    if (below)
      return Promise.all(
        [...below.matchAll(/^ {2}([a-z]+) /gm)].map((match) => walk([...words, match[1]])),
      );
    const entry = page
      .split(/^ +breakroom (?=[a-z])/m)
      .find((text) => new RegExp(`^${words.join(" ")}\\s`).test(text));
    assert.ok(entry, words.join(" "));
    for (const [, option] of options.matchAll(/^ +(--[a-z-]+)/gm))
      assert.ok(entry.includes(option), option);
    commands++;
  };
  await walk([]);
  assert.equal(commands, read("share/man/man1/breakroom.1").match(/^\\fB\\&breakroom /gm).length);
});

test("the package and scripts/build ask for the same libraries", () => {
  const libraries = (text) =>
    [...new Set(text.match(/[\w+-]+-dev\b/g))]
      .filter((name) => name !== "libboost-test-dev")
      .sort();
  assert.deepEqual(
    libraries(read(ROOT, "debian/control")),
    libraries(
      read(ROOT, "scripts/packages.txt")
        .match(/^build:.*/gm)
        .join(" "),
    ),
  );
  assert.equal(
    read(ROOT, "debian/changelog").match(/\((.*?)\)/)[1],
    read(ROOT, "CMakeLists.txt").match(/project\(breakroom VERSION (\S+)/)[1],
  );
});

test("setup reads a host and a relay however they are typed", async () => {
  const { stdout: plain } = await plan(
    "--host",
    "board.example.org",
    "--relay",
    "smtp://mail.example.org:587",
  );
  assert.match(
    plain,
    /site.url: https:\/\/board.example.org\nmail.relay: smtp:\/\/mail.example.org:587\nmail.from: no-reply@board.example.org\n.*require_tls: true/s,
  );
  assert.match(plain, /listen 127.0.0.1:9412;\s+include "[^"]+metrics.conf"/);
  for (const [host, relay] of [
    [" Board.Example.ORG\r", "MAIL.example.org:587 "],
    ["https://board.example.org/", "SMTP://mail.example.org:587/"],
    ["http://board.example.org.", "mail.example.org:587"],
    ["\ufeffboard.example.org:443", "\u00a0mail.example.org:587"],
  ]) {
    assert.equal((await plan("--host", host, "--relay", relay)).stdout, plain, host);
  }
  assert.match(
    (await plan("--host", "Доска.example:8443", "--relay", "mail.example.org:465")).stdout,
    new RegExp(
      `https://${domainToASCII("доска.example")}:8443\nmail.relay: smtps:.*listen 8443 ssl`,
      "s",
    ),
  );
  const behind = (
    await plan("--host", "board.example.org", "--relay", "localhost", "--listen", "127.0.0.1:8080")
  ).stdout;
  assert.match(behind, /require_tls: false.*listen 127.0.0.1:8080;/s);
  assert.doesNotMatch(behind, /ssl/);
});

test("setup names what is wrong with an option, and none reaches nginx's config", async () => {
  for (const [option, value, message] of [
    ["--host", "a.example; root x", /--host .* is not one/],
    ["--host", "a.example/forum", /no path/],
    ["--host", "", /--host/],
    ["--host", "a.example:99999", /port from 1 to 65535/],
    ["--relay", "smtp://me:secret@mail.example", /no @ or login/],
    ["--relay", "https://mail.example", /--relay takes HOST/],
    ["--from", "Desk <desk@a.example>", /--from takes a bare address/],
    ["--listen", "8080", /--listen takes an IP address and a port/],
    ["--metrics-port", "nine", /1 to 65,?535/],
    ["--certificate", "a.pem", /together/],
    ["--relay-password-file", "/no/such", /\/no\/such: No such file/],
  ]) {
    const { status, stdout, stderr } = await plan(
      ...Object.entries({ "--host": "a.example", "--relay": "localhost", [option]: value }).flat(),
    );
    assert.deepEqual([status, stdout], [1, ""], value);
    assert.match(stderr, message);
  }
  assert.match(
    (await plan("--host", "a.example")).stderr,
    /needs the site's name and a mail relay/,
  );
  assert.match(
    (await breakroom("--config", `${prefix}/none.toml`, "setup")).stderr,
    /setup is for the host's own site/,
  );
});

test("setup changes a setting in a config of any layout, and a name stays text", async () => {
  const name = `Tea "room" \\ 'x' = [1] # ☕`;
  for (const text of [
    "",
    "[site]\r\nname = 'Old' # mine\r\n",
    '\ufeffsite.url = "https://a.example"\n',
    '[site]\nname = """\nOld"""\n[mail]',
    '[ site ] # a=b\n#name = "x"',
  ]) {
    fs.writeFileSync(`${prefix}/own.toml`, text);
    const { stdout, stderr } = await breakroom(
      "--config",
      `${prefix}/own.toml`,
      "setup",
      "--dry-run",
      "--name",
      name,
    );
    assert.equal(stdout.split("\n")[0], `site.name: ${name}`, stderr);
  }
  fs.writeFileSync(`${prefix}/own.toml`, 'site = { name = "Old" }');
  assert.match(
    (await breakroom("--config", `${prefix}/own.toml`, "setup", "--dry-run", "--name", name))
      .stderr,
    /cannot set site.name/,
  );
});
