// A sysadmin's first day, on a throwaway host under real systemd. By default that is this machine's
// system with the build installed on top. scripts/try-package gives a bare Debian tree and a package.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, describe, test } from "node:test";

import { recipe, unitSendingTo } from "../support/backups.js";
import { CURL, Host, whyNoHost } from "../support/host.js";
import { BIN, eventually, output, POOLS, ROOT, run, sleep, within } from "../support/site.js";

const { BREAKROOM_TREE: tree, BREAKROOM_DEB: deb, BREAKROOM_LONG: isLong } = process.env;
const SETUP =
  "breakroom setup --host ' HTTPS://Board.Example.org/ ' --relay localhost:2525 --name 'Tea \"room\"'";

describe("an installed site", { skip: whyNoHost }, () => {
  const host = new Host(tree ?? "/");
  const { curl, status, ready } = host;
  const fileOf = async (thread) =>
    JSON.parse(await curl(`/api/v1/boards/talk/threads/${thread}?new=1`)).posts[0].files[0];
  const workers = () => host.sh("pgrep -P $(systemctl show -P MainPID breakroom-pages)");
  let signIn;

  before(async () => {
    fs.mkdirSync(path.join(host.files, "root"), { mode: 0o700 });
    for (const name of ["IMG_0006.JPG", "theora.ogv"])
      fs.copyFileSync(
        path.join(ROOT, "tests/convert/cases", name),
        path.join(host.files, "root", name),
      );
    fs.cpSync(path.join(ROOT, "tests/fixtures/backups/0.2.0"), path.join(host.files, "root/old"), {
      recursive: true,
    });
    if (deb) fs.copyFileSync(deb, path.join(host.files, "root/breakroom.deb"));
    else
      await output("cmake", ["--install", path.dirname(BIN), "--prefix", "/opt/breakroom"], {
        env: { ...process.env, DESTDIR: host.files },
      });
    await host.boot();
    // For scripts/sanitize: the search for leaks needs ptrace, which the units forbid.
    await host.sh("systemctl set-environment ASAN_OPTIONS=detect_leaks=0");
    await host.sh(
      deb
        ? "rm -f /usr/sbin/policy-rc.d; dpkg -i /root/breakroom.deb"
        : "ln -s /opt/breakroom/bin/breakroom /usr/local/bin/",
    );
    await host.startServers();
  });
  after(() => host.remove());

  test("setup makes a site whose admin posts a picture over HTTPS", async () => {
    const printed = await host.sh(SETUP);
    const [, login, password] = printed.match(/Admin login: (.*)\nAdmin password: (.*)/);
    assert.match(printed, /It is the disclosure key.*\n\S{64,}\n/);
    await host.sh("test ! -e /var/lib/breakroom/disclosure.key");
    await ready();
    await host.sh(
      "breakroom board add talk --title Talk; breakroom domain add acme.example --company Acme",
    );
    signIn = () => status("/login", "-d", `login=${login}`, "-d", `password=${password}`);
    assert.equal(await signIn(), "303");
    assert.equal(
      await status(
        "/talk/",
        "-F",
        "title=Hello",
        "-F",
        "text=Привет",
        "-F",
        "file=@/root/IMG_0006.JPG",
      ),
      "303",
    );
    assert.equal(
      await curl((await fileOf(1)).thumb, "-o", "/dev/null", "-w", "%{http_code} %{content_type}"),
      "200 image/jpeg",
    );
    const page = await curl("/talk/1", "--include");
    assert.match(page, /strict-transport-security.*Tea &quot;room&quot;.*Привет/is);
    assert.equal(await status(page.match(/href="(\/_static[^"]+css)"/)[1]), "200");
    assert.equal(await status(page.match(/src="(\/_static[^"]+js)"/)[1]), "200");
    assert.equal(await status("/search?q=paid"), "200");
    assert.equal(
      await host.sh(
        "curl -sS -w '%{redirect_url}' -o /dev/null -H 'Host: board.example.org' 127.0.0.1/talk/",
      ),
      "https://board.example.org/talk/",
    );
  });

  test("setup can be run again, and keeps the keys, the admin and the operator's edits", async () => {
    await host.sh(
      `sed -i 's/^#enabled = true/enabled = false  # mine/' /etc/breakroom/breakroom.toml; echo '# mine' >>/etc/nginx/sites-available/breakroom`,
    );
    const state = () =>
      host.sh(
        "sha256sum /var/lib/breakroom/keys.toml /etc/breakroom/{breakroom.toml,tls/*} /etc/nginx/sites-enabled/breakroom",
      );
    const old = await state();
    assert.doesNotMatch(await host.sh(SETUP), /Admin|disclosure/);
    assert.equal(await state(), old);

    await host.sh("breakroom setup --from Desk@Mail.Example.org");
    assert.match(
      await host.sh("cat /etc/breakroom/breakroom.toml"),
      /^from = "desk@mail.example.org"$.*^enabled = false {2}# mine$/ms,
    );
  });

  test("migrate and setup take backup.encrypt out of the config, which keeps its owner", async () => {
    const config = "/etc/breakroom/breakroom.toml";
    const state = () => host.sh(`stat -c '%U %G %a' ${config}; sha256sum ${config}`);
    const old = await state();
    for (const command of ["migrate", "setup"]) {
      await host.sh(`sed -i '/^\\[backup\\]/a encrypt = true' ${config}`);
      assert.notEqual(await state(), old);
      await host.sh(`breakroom ${command}`);
      assert.equal(await state(), old, command);
    }
  });

  test("setup takes a certificate, but not with another's key", async () => {
    await host.sh(
      "cd /root; for n in a b; do openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=board.example.org -keyout $n.key -out $n.pem; done",
    );
    assert.match(
      (await host.attempt("cd /root; breakroom setup --certificate a.pem --certificate-key b.key"))
        .stderr,
      /b.key is not the key of/,
    );
    await host.sh("cd /root; breakroom setup --certificate a.pem --certificate-key a.key");
    await eventually(
      async () =>
        (
          await host.attempt(
            `${CURL} --no-insecure --cacert /root/a.pem --fail https://board.example.org/healthz`,
          )
        ).status === 0,
    );
  });

  test("the confined units convert a video, send mail and keep house", async () => {
    assert.equal(
      await status("/talk/", "-F", "title=Film", "-F", "text=Look", "-F", "file=@/root/theora.ogv"),
      "303",
    );
    assert.equal(await status(await within(60, async () => (await fileOf(2)).url)), "200");
    // Each run reads the config afresh.
    await host.sh("systemctl restart breakroom-mail");
    assert.equal(await status("/signup", "-d", "email=new@acme.example"), "303");
    assert.match(
      await eventually(() => host.sh("cat /root/inbox/new/* 2>/dev/null || true")),
      /X-RcptTo: new@acme.example.*\b\d{8}\b/s,
    );
    await host.sh("systemctl start breakroom-housekeeping");
    assert.match(
      await host.sh("cat /proc/$1/limits /proc/$1/status", (await workers()).split("\n")[0]),
      /core file size +0 +0 .*NoNewPrivs:\t1\nSeccomp:\t2/s,
    );
  });

  test("nginx may hold a company's connections and files", async () => {
    assert.match(await host.sh("cat /etc/nginx/nginx.conf"), /^\s*worker_connections 8192;/m);
    assert.match(
      await host.sh('cat "/proc/$(pgrep -nu www-data nginx)/limits"'),
      /Max open files +16384 /,
    );
  });

  test("doctor names what nginx's own config lacks", async () => {
    const note = async () => (await host.attempt("breakroom doctor")).stdout.match(/nginx: .*/)[0];
    await host.sh(
      "sed -i 's/worker_connections 8192/worker_connections 768/' /etc/nginx/nginx.conf",
    );
    assert.match(
      await note(),
      /set worker_connections 8192; set access_log off.*; remove sites-enabled.default/,
    );
    await host.sh(`sed -i 's/ 768;/ 8192;/; s/access_log .*/access_log off;/' /etc/nginx/nginx.conf
      mv /etc/nginx/sites-enabled/default /root/`);
    assert.match(await note(), /logs no visitors/);
    await host.sh("mv /root/default /etc/nginx/sites-enabled/");
  });

  test("every kind of reply tells browsers to keep to HTTPS", async () => {
    await host.sh("breakroom board add inner --title Inner --members");
    await eventually(async () => (await status("/inner/")) === "200");
    assert.equal(
      await status("/inner/", "-F", "text=Ours", "-F", "file=@/root/IMG_0006.JPG"),
      "303",
    );
    const inner = await curl("/inner/1");
    for (const route of [
      "/inner/1",
      inner.match(/src="([^"]+-t\.jpg)"/)[1],
      (await fileOf(1)).url,
      inner.match(/href="(\/_static[^"]+css)"/)[1],
      "/_since/inner/1/0",
      "/_since/talk/1/0",
      "/nowhere/",
    ]) {
      const head = await curl(route, "-o", "/dev/null", "-D", "-");
      assert.equal(head.match(/^strict-transport-security: max-age=\d+/gim)?.length, 1, route);
    }
  });

  test("nginx reads the media but no secret, and other users reach nothing", async () => {
    await host.sh("systemctl start breakroom-backup");
    const may = async (user, flag, file) =>
      (await host.attempt(`test -e $3 || exit 9; runuser -u $1 -- test $2 $3`, user, flag, file))
        .status;
    const picture = await host.sh("ls /var/lib/breakroom/media/boards/talk/*-t.* | head -n 1");
    for (const [flag, file] of [
      ["-r", picture],
      ...POOLS.map((pool) => ["-w", `/run/breakroom/${pool}.sock`]),
    ]) {
      assert.deepEqual(
        [await may("www-data", flag, file), await may("nobody", flag, file)],
        [0, 1],
        file,
      );
    }
    for (const file of [
      "/var/lib/breakroom/keys.toml",
      "/etc/breakroom/breakroom.toml",
      "/var/backups/breakroom",
      "/etc/breakroom/tls/key.pem",
    ]) {
      assert.equal(await may("www-data", "-r", file), 1, file);
    }
    assert.equal(await may("www-data", "-w", picture), 1);
    assert.equal(await may("breakroom", "-w", "/etc/breakroom/breakroom.toml"), 1);
  });

  test("metrics are on loopback alone, and no log names a visit or a post", async () => {
    assert.match(await host.sh("curl -sS 127.0.0.1:9412/metrics"), /breakroom_database_up 1/);
    assert.equal(await status("/metrics"), "404");
    await host.attempt(`runuser -u breakroom -- psql -c "SELECT 1/0, 'Привет'"`);
    const logs = await host.sh(
      "cat /var/log/nginx/*.log /var/log/postgresql/*.log; journalctl -u 'breakroom*'",
    );
    assert.match(logs, /division by zero/);
    assert.doesNotMatch(logs, /\/talk|Привет|new@acme/);
  });

  test("doctor finds nothing wrong", async () => {
    assert.match(await host.sh("breakroom doctor"), /^ok +mail: smtp:\/\/localhost:2525 answers$/m);
  });

  test("the manual's unit sends each backup away, encrypted, and doctor says so", async () => {
    await host.sh(
      'echo "$1" >/etc/systemd/system/send-backups.service; systemctl enable send-backups; systemctl start breakroom-backup',
      unitSendingTo("/root/vault"),
    );
    await eventually(async () =>
      /copied off this host 0 hours/.test(await host.sh("breakroom doctor")),
    );
    assert.equal(await host.sh("ls /root/vault"), await host.sh("ls /var/backups/breakroom"));
    assert.match(
      await host.sh("breakroom verify $(ls -d /root/vault/* | tail -n 1)"),
      /whole, and encrypted/,
    );
  });

  test("a reload or an upgrade keeps the sockets and the pools, and a broken config is refused", async () => {
    const old = await workers();
    const pool = () => host.sh("systemctl show -P MainPID breakroom-pages");
    const oldPool = await pool();
    const areReplaced = async (pids) => {
      const now = (await workers().catch(() => "")).split("\n");
      return now.length === 4 && !now.some((pid) => pids.split("\n").includes(pid));
    };
    await host.sh(
      "cp /etc/breakroom/breakroom.toml /root/good; echo 'nmae = 1' >>/etc/breakroom/breakroom.toml",
    );
    assert.notEqual((await host.attempt("systemctl reload breakroom-pages")).status, 0);
    await eventually(async () =>
      /line \d+: unknown key paths.nmae/.test(await host.sh("journalctl -u breakroom-pages")),
    );
    await host.sh("cp /root/good /etc/breakroom/breakroom.toml");
    assert.equal(await workers(), old);

    let isDone = false;
    const reloaded = host
      .sh(deb ? "dpkg -i /root/breakroom.deb" : "systemctl reload breakroom.target")
      .then(() => eventually(() => areReplaced(old)))
      .finally(() => (isDone = true));
    do assert.equal(await status("/talk/1?new=1"), "200");
    while (!isDone);
    await reloaded;
    assert.equal(await pool(), oldPool);

    const killed = await workers();
    await host.sh("kill -KILL $1", killed);
    await eventually(() => areReplaced(killed));
  });

  test("the timer starts the next run as one ends, and /run/breakroom outlives it", async () => {
    const times = async () =>
      (
        await host.sh(
          "systemctl show -P ExecMainStartTimestampMonotonic -P InactiveEnterTimestampMonotonic breakroom-refresher",
        )
      )
        .split("\n")
        .map(Number);
    const [first] = await times();
    await sleep(2000);
    // The long form waits for the run's own end.
    if (!isLong) await host.sh("systemctl kill breakroom-refresher");
    const [started, ended] = await within(70, async () =>
      (await times())[0] > first ? times() : null,
    );
    assert.ok(started - ended < 500_000, `a gap of ${started - ended} microseconds`);
    await host.sh("test -S /run/breakroom/pages.sock");
  });

  test("on an emptied host, setup and restore bring back the pages and the logins", async () => {
    const read = async () => [
      await curl("/api/v1/boards/talk?new=1"),
      await host.sh(
        `${CURL} --fail https://board.example.org$1 | sha256sum`,
        (await fileOf(1)).url,
      ),
    ];
    const old = await read();
    await host.sh(`breakroom key save /root/keys; mv $(breakroom backup) /root/saved
      systemctl stop breakroom.target 'breakroom-*'; runuser -u postgres -- dropdb breakroom
      rm -r /etc/breakroom /var/lib/breakroom /var/backups/breakroom /run/breakroom /root/jar`);
    await host.sh(SETUP);
    assert.match(
      (await host.attempt("breakroom restore /root/saved --keys /root/keys")).stderr,
      /Permission denied.*Move the backup into \/var\/backups\/breakroom/,
    );
    await host.sh(
      "mv /root/saved /var/backups/breakroom/; cd /root; breakroom restore saved --keys keys",
    );
    await eventually(async () => (await status("/talk/")) === "200");
    assert.deepEqual(await read(), old);
    assert.equal(await signIn(), "303");
    assert.equal(await status("/admin/seats"), "200");
    await ready();
    await host.sh("breakroom doctor");
  });

  test(
    "a live site goes back to a backup of its restored self",
    { skip: !isLong && !deb },
    async () => {
      const backup = await host.sh("breakroom backup");
      assert.match((await host.attempt("breakroom restore $1", backup)).stderr, /in use/);
      await host.sh(recipe("--erasures-from").replace(/restore \S+/, "restore $1"), backup);
      await eventually(async () => (await status("/talk/1?new=1")) === "200");
      assert.equal(await status((await fileOf(1)).url), "200");
    },
  );

  test(
    "setup says when a port is taken, and serves plain HTTP to a proxy",
    { skip: !isLong && !deb },
    async () => {
      assert.match(
        (await host.attempt("breakroom setup --metrics-port 2525")).stderr,
        /does not answer through nginx/,
      );
      await host.sh("breakroom setup --listen 127.0.0.1:8080");
      await eventually(
        async () => (await host.attempt("curl --fail 127.0.0.1:8080/talk/1")).status === 0,
      );
      await host.sh("breakroom setup --metrics-port 9412");
      await ready();
    },
  );

  test("a backup of 0.2.0 is sealed to the key that setup printed, and leaves no old log", async () => {
    const { logins } = JSON.parse(await host.sh("cat /root/old/expected.json"));
    await host.sh(`systemctl stop breakroom.target 'breakroom-*'; runuser -u postgres -- dropdb breakroom
      rm -r /var/lib/breakroom; breakroom setup >/root/printed
      cp -r /root/old/backup /var/backups/breakroom/old; chown -R breakroom: /var/backups/breakroom/old
      breakroom restore old --keys /root/old/test-only-keys.toml`);
    assert.equal(
      await host.sh("breakroom disclose talk/1/2 --reason x --key /dev/stdin </root/printed"),
      logins[0],
    );
    assert.match((await host.attempt("breakroom doctor")).stdout, /old log: nothing from before/);
    const log = await host.sh("runuser -u postgres -- psql -XAtc 'SHOW data_directory'");
    assert.equal((await host.attempt("grep -rlF argon2id $1/pg_wal", log)).status, 1);
  });

  test(
    "removing the package leaves nginx working, and purging it leaves the data",
    { skip: !deb && "needs a package" },
    async () => {
      await host.sh("dpkg --remove breakroom; nginx -t; test -e /etc/breakroom/breakroom.toml");
      assert.equal((await host.attempt("pgrep -u breakroom")).stdout, "");
      await host.sh("dpkg -i /root/breakroom.deb; breakroom setup");
      await eventually(async () => (await status("/talk/1").catch(() => "")) === "200");
      await host.sh(
        "dpkg --purge breakroom; nginx -t; test ! -e /etc/breakroom; test -s /var/lib/breakroom/keys.toml",
      );
    },
  );
});

for (const suite of ["bookworm", "trixie"]) {
  test(
    `the package builds from a clone, passes lintian and runs on ${suite}`,
    { skip: !isLong || Boolean(deb) || whyNoHost },
    async () => {
      const { status, stdout, stderr } = await run(
        path.join(ROOT, "scripts/try-package"),
        [suite],
        { env: { ...process.env, NODE_TEST_CONTEXT: undefined } },
      );
      assert.equal(status, 0, (stdout + stderr).slice(-5000));
    },
  );
}
