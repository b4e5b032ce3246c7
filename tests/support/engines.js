// Debian's Firefox and WebKit, which Playwright cannot drive. Each gives `command(name, body)`, for
// the WebDriver commands that are named below.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";

import { eventually, freePort, within } from "./system.js";

const ENTER = "\uE007";
const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";

// Marionette's name of each command, and its path over HTTP.
const COMMANDS = {
  Navigate: "url",
  Back: "back",
  Refresh: "refresh",
  ExecuteScript: "execute/sync",
  FindElement: "element",
  GetElementProperty: "element/ID/property/",
  ElementClick: "element/ID/click",
  ElementSendKeys: "element/ID/value",
};

const FIREFOX_PREFERENCES = {
  "app.normandy.enabled": false,
  "browser.region.network.url": "",
  "browser.safebrowsing.update.enabled": false,
  "datareporting.healthreport.uploadEnabled": false,
  "dom.push.connection.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.dns.disabled": true,
  "network.proxy.allow_bypass": false,
  "network.proxy.failover_direct": false,
  "network.trr.mode": 5,
  "services.settings.server": "data:,#remote-settings-dummy/v1",
};

// A home, processes and a proxy for one browser, all gone after test `t`. What the browser still
// asks of any other host goes to the proxy, which hangs up.
async function isolate(t) {
  const home = fs.mkdtempSync(path.join(os.tmpdir(), "breakroom-browser-"));
  const proxy = net.createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  const children = [];
  t.after(async () => {
    for (const child of children.reverse()) {
      if (child.exitCode !== null || child.signalCode) continue;
      process.kill(-child.pid);
      await once(child, "exit");
    }
    proxy.close();
    fs.rmSync(home, { recursive: true, force: true, maxRetries: 10 });
  });
  async function start(program, args, env = {}) {
    const child = spawn(program, args, {
      env: { PATH: process.env.PATH, HOME: home, TMPDIR: home, LANG: "C.UTF-8", ...env },
      stdio: ["ignore", "ignore", "ignore", "pipe"],
      detached: true,
    });
    await once(child, "spawn");
    children.push(child);
    return child;
  }
  return { home, start, proxyPort: proxy.address().port };
}

// Marionette sends each message as its length, a colon and JSON.
async function* messagesOf(socket) {
  let bytes = Buffer.alloc(0);
  for await (const chunk of socket) {
    bytes = Buffer.concat([bytes, chunk]);
    for (let start; (start = bytes.indexOf(":") + 1) > 0;) {
      const end = start + parseInt(bytes.subarray(0, start));
      if (bytes.length < end) break;
      yield JSON.parse(bytes.subarray(start, end));
      bytes = bytes.subarray(end);
    }
  }
}

// Debian has no geckodriver, so this speaks the protocol that it would.
async function firefox(t) {
  const { home, start, proxyPort } = await isolate(t);
  const preferences = {
    ...FIREFOX_PREFERENCES,
    "marionette.port": 0,
    "network.proxy.type": 1,
    "network.proxy.http": "127.0.0.1",
    "network.proxy.http_port": proxyPort,
    "network.proxy.ssl": "127.0.0.1",
    "network.proxy.ssl_port": proxyPort,
  };
  fs.writeFileSync(
    path.join(home, "user.js"),
    Object.entries(preferences)
      .map((pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});\n`)
      .join(""),
  );
  await start("firefox-esr", ["--headless", "--marionette", "--no-remote", "--profile", home], {
    MOZ_REMOTE_SETTINGS_DEVTOOLS: "1",
  });
  const portFile = path.join(home, "MarionetteActivePort");
  const port = await within(
    120,
    () => fs.existsSync(portFile) && Number(fs.readFileSync(portFile)),
  );
  const socket = net.connect(port, "127.0.0.1");
  const messages = messagesOf(socket);
  await messages.next();
  let number = 0;
  async function command(name, body = {}) {
    const text = JSON.stringify([0, ++number, `WebDriver:${name}`, body]);
    socket.write(`${Buffer.byteLength(text)}:${text}`);
    const [, , error, result] = (await messages.next()).value;
    assert.ok(!error, `${name}: ${error?.message}`);
    return result?.value;
  }
  await command("NewSession", { acceptInsecureCerts: true });
  return command;
}

async function webkit(t) {
  const { start, proxyPort } = await isolate(t);
  const screen = await start("Xvfb", ["-displayfd", "3", "-nolisten", "tcp"]);
  const [display] = await once(screen.stdio[3], "data");
  const port = await freePort();
  await start("WebKitWebDriver", [`--port=${port}`], {
    DISPLAY: `:${parseInt(display)}`,
    NO_AT_BRIDGE: "1",
    WEBKIT_DISABLE_COMPOSITING_MODE: "1",
  });
  const url = `http://127.0.0.1:${port}`;
  async function request(address, body) {
    const response = await fetch(
      url + address,
      body && { method: "POST", body: JSON.stringify(body) },
    );
    const { value } = await response.json();
    assert.ok(response.ok, `${address}: ${value?.error} ${value?.message}`);
    return value;
  }
  await eventually(() => fetch(`${url}/status`).catch(() => false));
  const proxy = `127.0.0.1:${proxyPort}`;
  const { sessionId } = await request("/session", {
    capabilities: {
      alwaysMatch: {
        acceptInsecureCerts: true,
        proxy: { proxyType: "manual", httpProxy: proxy, sslProxy: proxy, noProxy: ["127.0.0.1"] },
      },
    },
  });
  return (command, { id, name, ...body } = {}) => {
    const address = `/session/${sessionId}/${COMMANDS[command].replace("ID", id)}`;
    return name ? request(address + name) : request(address, body);
  };
}

const isUnguarded = () => document.getAnimations().length === 0;

export const ENGINES = { Firefox: firefox, WebKit: webkit };

// The engine's one tab, for test `t`. Each step waits for its element. Firefox's driver keeps a page
// out of the back-forward cache once `click` has been used on it.
export async function openTab(t, engine, origin) {
  const command = await ENGINES[engine](t);
  const run = (work, ...args) =>
    command("ExecuteScript", { script: `return (${work})(...arguments)`, args });
  // A command fails while one page gives way to the next.
  const retry = (what, attempt) =>
    eventually(() => attempt().catch(() => false)).catch(async () =>
      assert.fail(`never ${what}, at ${await run("() => location + document.body.innerText")}`),
    );
  const find = async (value) =>
    (await retry(value, () => command("FindElement", { using: "css selector", value })))[ELEMENT];
  const read = async (css, name) => command("GetElementProperty", { id: await find(css), name });
  return {
    run,
    find,
    read,
    until: (probe, ...args) => retry(probe, () => run(probe, ...args)),
    goto: (address) => command("Navigate", { url: origin + address }),
    back: () => command("Back"),
    reload: () => command("Refresh"),
    click: async (css) => {
      const id = await find(css);
      await retry("unguarded", () => run(isUnguarded));
      return command("ElementClick", { id });
    },
    type: async (css, text) =>
      command("ElementSendKeys", { id: await find(css), text: text.replaceAll("\n", ENTER) }),
    text: (css) => read(css, "innerText"),
    value: (css) => read(css, "value"),
  };
}
