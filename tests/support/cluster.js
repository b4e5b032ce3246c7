// Two hosts in network namespaces of their own. A third has their balancer, their PostgreSQL and
// its standby. It needs root.
import { spawn } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

import { Client } from "./client.js";
import { pgProgram } from "./database.js";
import { eventually, output, run, Site } from "./site.js";

const HUB = "198.18.0.1";
const ip = (...args) => output("ip", args);

// A site whose commands run in its namespace, and which the tests reach through a socket.
class Host extends Site {
  constructor(cluster, number) {
    const namespace = `${cluster.hub}-${number}`;
    const connection = `host=${HUB},${HUB} port=5432,5433 dbname=breakroom user=postgres`;
    const config = {
      "database.connection": connection,
      "paths.keys": cluster.file("keys.toml"),
      "site.url": "http://board.example",
      "limits.enabled": false,
    };
    super({ config, launcher: ["ip", "netns", "exec", namespace] });
    Object.assign(this, { namespace, connection, address: `198.18.0.${number}` });
    fs.symlinkSync(cluster.file("media"), this.file("media"));
    fs.mkdirSync(this.file("nginx"));
    fs.writeFileSync(
      this.file("nginx/extra.conf"),
      `server { listen ${this.address}:80; listen unix:${this.file("http.sock")}; include site.conf; }`,
    );
  }

  client(options) {
    return super.client({ socket: this.file("http.sock"), ...options });
  }

  command(...args) {
    return output("ip", ["netns", "exec", this.namespace, this.file("breakroom"), ...args]);
  }

  // As a power cut does: nothing says goodbye.
  async cutOff() {
    await ip("-n", this.namespace, "link", "set", "wire", "down");
    await killAllIn(this.namespace);
    fs.rmSync(fs.realpathSync(this.file("sockets")), { recursive: true });
    fs.rmSync(this.file("http.sock"), { force: true });
  }

  async powerOn() {
    await ip("-n", this.namespace, "link", "set", "wire", "up");
    await this.start();
  }
}

async function killAllIn(namespace) {
  await eventually(async () => {
    const pids = (await run("ip", ["netns", "pids", namespace])).stdout.split("\n").filter(Boolean);
    if (pids.length > 0) await run("kill", ["-KILL", ...pids]);
    return pids.length === 0;
  });
}

export class Cluster {
  hub = `breakroom-${process.pid}`;
  dir = fs.mkdtempSync(path.join(os.tmpdir(), "breakroom-cluster-"));
  hosts = [new Host(this, 2), new Host(this, 3)];

  file(name) {
    return path.join(this.dir, name);
  }

  postgres(program, ...args) {
    return output(
      "ip",
      [
        "netns",
        "exec",
        this.hub,
        "setpriv",
        "--reuid=postgres",
        "--regid=postgres",
        "--clear-groups",
        pgProgram(program),
        ...args,
      ],
      { cwd: "/" },
    );
  }

  // `name` is primary or standby.
  control(name, ...args) {
    return this.postgres("pg_ctl", "-D", this.file(name), "-l", this.file(`${name}.log`), ...args);
  }

  sql(query) {
    return this.postgres("psql", "-h", HUB, "-p", "5432", "-Atc", query, "breakroom");
  }

  // Through the balancer.
  client(options) {
    return new Client("http://board.example", { socket: this.file("balancer.sock"), ...options });
  }

  async start() {
    fs.mkdirSync(this.file("media"));
    await output("chown", ["root:postgres", this.dir]);
    fs.chmodSync(this.dir, 0o770);
    await this.#wire();
    await this.#startDatabases();
    for (const host of this.hosts) await host.start();
    // It holds no failure against a host, which may be back by the time the other one dies.
    const servers = this.hosts.map(({ address }) => `server ${address} max_fails=0;`).join("");
    fs.writeFileSync(
      this.file("balancer.conf"),
      `user root; daemon off; pid balancer.pid; events {}
      http { access_log off; client_body_temp_path temp; proxy_temp_path temp; upstream hosts { ${servers} }
        server { listen unix:${this.file("balancer.sock")};
          location / { proxy_pass http://hosts; proxy_connect_timeout 1s; proxy_read_timeout 8s; proxy_next_upstream error timeout non_idempotent; } } }`,
    );
    spawn(
      "ip",
      [
        "netns",
        "exec",
        this.hub,
        "/usr/sbin/nginx",
        "-p",
        this.dir,
        "-c",
        "balancer.conf",
        "-e",
        "/dev/null",
      ],
      { stdio: "ignore" },
    );
    await eventually(() => fs.existsSync(this.file("balancer.pid")));
  }

  async #wire() {
    await ip("netns", "add", this.hub);
    for (const command of [
      "link set lo up",
      "link add switch type bridge",
      `address add ${HUB}/24 dev switch`,
      "link set switch up",
    ])
      await ip("-n", this.hub, ...command.split(" "));
    for (const [index, { namespace, address }] of this.hosts.entries()) {
      await ip("netns", "add", namespace);
      await ip(
        "-n",
        this.hub,
        "link",
        "add",
        `port${index}`,
        "master",
        "switch",
        "up",
        "type",
        "veth",
        "peer",
        "wire",
        "netns",
        namespace,
      );
      for (const command of [
        "link set lo up",
        `address add ${address}/24 dev wire`,
        "link set wire up",
      ])
        await ip("-n", namespace, ...command.split(" "));
    }
  }

  async #startDatabases() {
    await this.postgres(
      "initdb",
      "-D",
      this.file("primary"),
      "--locale=C.UTF-8",
      "--auth=trust",
      "--no-sync",
    );
    fs.appendFileSync(
      this.file("primary/pg_hba.conf"),
      `host all all ${HUB}/24 trust\nhost replication all ${HUB}/24 trust\n`,
    );
    fs.appendFileSync(
      this.file("primary/postgresql.conf"),
      `listen_addresses = '${HUB}'\nunix_socket_directories = ''\nport = 5432\nsynchronous_standby_names = '*'\n`,
    );
    await this.control("primary", "start");
    await this.postgres(
      "pg_basebackup",
      "-h",
      HUB,
      "-p",
      "5432",
      "-D",
      this.file("standby"),
      "--write-recovery-conf",
      "--checkpoint=fast",
      "--no-sync",
    );
    await this.control("standby", "start", "-o", "-p 5433 -c synchronous_standby_names=");
    await this.postgres("createdb", "-h", HUB, "-p", "5432", "breakroom");
  }

  async remove() {
    for (const host of this.hosts) await host.remove();
    for (const name of ["primary", "standby"])
      await this.control(name, "stop", "--mode=immediate").catch(() => {});
    for (const namespace of [this.hub, ...this.hosts.map((host) => host.namespace)]) {
      await killAllIn(namespace);
      await run("ip", ["netns", "delete", namespace]);
    }
    fs.rmSync(this.dir, { recursive: true });
  }
}
