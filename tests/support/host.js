// A throwaway host that boots real systemd, with a network of its own and nothing but loopback.
// Its disk is an overlay in memory, so the tree beneath never changes.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

import { childrenOf, eventually, output, ROOT, run, within } from "./site.js";

// Runs in a mount namespace of its own, so every mount goes when the host does. The machine's
// services, clusters and sites are left out, and so is the checkout.
const BOOT = String.raw`
set -eu
dir=$1 tree=$2 checkout=$3
shift 3
for group; do mkdir "$group" && echo $$ >"$group/cgroup.procs"; done
mount -t tmpfs tmpfs "$dir/disk"
cd "$dir/disk"
mkdir upper work root
mount -t overlay overlay -o "lowerdir=$tree,upperdir=upper,workdir=work" root
cd root
rm -rf --one-file-system etc/systemd/system/* etc/fstab etc/postgresql var/lib/postgresql/* \
  etc/nginx/sites-enabled/breakroom etc/breakroom var/lib/breakroom var/backups/breakroom
cat >etc/systemd/system/test.target <<END
[Unit]
Wants=sysinit.target dbus.socket
After=sysinit.target dbus.socket
END
cp -a "$dir/files/." .
exec systemd-nspawn --quiet --directory=. --machine=breakroom-test-$$ --register=no --keep-unit \
  --private-network --link-journal=no --console=passive --tmpfs="$checkout" \
  --system-call-filter="landlock_create_ruleset landlock_add_rule landlock_restrict_self" \
  --boot -- --unit=test.target
`;

// Its systemd manages the control group that it starts in, so it gets new ones below ours.
function controlGroups(name) {
  const ours = fs.readFileSync("/proc/self/cgroup", "utf8");
  return [
    ["", /^0::(.*)/m],
    ["unified", /^0::(.*)/m],
    ["systemd", /:name=systemd:(.*)/],
  ]
    .filter(([mount]) => fs.existsSync(path.join("/sys/fs/cgroup", mount, "cgroup.procs")))
    .map(([mount, line]) => path.join("/sys/fs/cgroup", mount, ours.match(line)[1], name));
}

export const whyNoHost = process.getuid() !== 0 && "booting a host needs root";

export const CURL =
  "curl -sS --insecure --compressed --resolve board.example.org:443:127.0.0.1 -b /root/jar -c /root/jar";

export class Host {
  // What is put in `files` before the boot lies over `tree`.
  constructor(tree) {
    this.tree = tree;
    this.dir = fs.mkdtempSync(path.join(os.tmpdir(), "breakroom-host-"));
    this.files = path.join(this.dir, "files");
    this.groups = controlGroups(path.basename(this.dir));
    for (const folder of ["files", "disk"]) fs.mkdirSync(path.join(this.dir, folder));
  }

  async boot() {
    this.process = spawn("unshare", [
      "--mount",
      "sh",
      "-c",
      BOOT,
      "boot",
      this.dir,
      this.tree,
      path.resolve(ROOT),
      ...this.groups,
    ]);
    this.exited = once(this.process, "exit");
    let printed = "";
    for (const stream of [this.process.stdout, this.process.stderr])
      stream.on("data", (text) => (printed += text));
    await within(60, async () => {
      if (this.process.exitCode !== null) throw new Error(`the host did not boot: ${printed}`);
      [this.init] = childrenOf(this.process.pid);
      return (
        this.init &&
        (
          await this.attempt(
            "test $(cat /proc/1/comm) = systemd && systemctl is-active test.target",
          )
        ).status === 0
      );
    });
  }

  #entry(script, args) {
    return [
      "--target",
      this.init,
      "--all",
      "--root",
      "--wd",
      "env",
      "-i",
      "PATH=/usr/local/bin:/usr/bin:/usr/sbin",
      "LC_ALL=C.UTF-8",
      "bash",
      "--norc",
      "-euo",
      "pipefail",
      "-c",
      script,
      "sh",
      ...args,
    ];
  }

  // The output of a shell script that root runs there. `attempt` lets it fail.
  sh(script, ...args) {
    return output("nsenter", this.#entry(script, args));
  }

  attempt(script, ...args) {
    return run("nsenter", this.#entry(script, args));
  }

  // PostgreSQL in the locale C, as on many a bare server, and a relay that fills /root/inbox.
  startServers() {
    return this
      .sh(`pg_createcluster --locale=C $(ls /usr/lib/postgresql | sort -V | tail -n 1) main -- --no-sync
      systemctl daemon-reload; systemctl start postgresql
      systemd-run /usr/bin/python3 -m aiosmtpd -n -l 127.0.0.1:2525 -c aiosmtpd.handlers.Mailbox /root/inbox`);
  }

  curl = (route, ...flags) =>
    this.sh(`${CURL} "$@"`, ...flags, `https://board.example.org${route}`);
  status = (route, ...flags) => this.curl(route, "-o", "/dev/null", "-w", "%{http_code}", ...flags);
  ready = () => eventually(async () => (await this.status("/readyz").catch(() => "")) === "200");

  async remove() {
    if (this.process?.exitCode === null) process.kill(this.init ?? this.process.pid, "SIGKILL");
    await this.exited;
    for (const group of this.groups) await run("find", [group, "-type", "d", "-delete"]);
    fs.rmSync(this.dir, { recursive: true, force: true });
  }
}
