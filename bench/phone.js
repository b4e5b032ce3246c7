// A thread's first load on a phone: 150 ms away, at 1.6 Mbit/s, with a quarter of this CPU's speed.
import { launch } from "../tests/support/browser.js";
import { median, rounds, ROUNDS } from "./measure.js";

// The script has started once it has drawn its buttons, and the browser hears of that.
const PROBE = `new MutationObserver(() => {
  if (document.querySelector(".tools")) window.works ??= performance.now();
  if (document.querySelector("time[title]")) window.local ??= performance.now();
}).observe(document, { childList: true, subtree: true })`;

async function load(browser, site, path, token) {
  const context = await browser.newContext({
    viewport: { width: 390, height: 844 },
    isMobile: true,
  });
  const cookies = token ? { session: token, sign_in: "phone" } : {};
  await context.addCookies(
    Object.entries(cookies).map(([name, value]) => ({ name, value, url: site.url })),
  );
  const page = await context.newPage();
  const devtools = await context.newCDPSession(page);
  await devtools.send("Network.enable");
  await devtools.send("Network.emulateNetworkConditions", {
    offline: false,
    latency: 150,
    downloadThroughput: 200_000,
    uploadThroughput: 93_750,
  });
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
  await page.addInitScript(PROBE);
  await page.goto(site.url + path);
  await page.waitForFunction("window.local");
  const times = await page.evaluate(
    "[performance.getEntriesByName('first-contentful-paint')[0].startTime, works, local]",
  );
  await context.close();
  return times;
}

export async function* phone(site) {
  const path = `/${await site.seeded("pocket", 5, 100)}/3`;
  const browser = await launch();
  try {
    for (const [who, token] of [["visitor"], ["member", site.tokens[0]]]) {
      const [loads] = await rounds([() => load(browser, site, path, token)], 2 * ROUNDS + 1);
      yield {
        work: `A cold thread on a ${who}'s phone: the first paint, ms`,
        most: 660,
        value: median(loads.map(([paint]) => paint)),
      };
      yield {
        work: "From then until its script works, ms",
        most: 100,
        value: median(loads.map(([paint, works]) => works - paint)),
        detail: `times are local after ${median(loads.map(([paint, , local]) => local - paint)).toFixed(0)}`,
      };
    }
  } finally {
    await browser.close();
  }
}
