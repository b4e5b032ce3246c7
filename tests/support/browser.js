// Chromium, for one test file.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before } from "node:test";
import { setTimeout as delay } from "node:timers/promises";

import { chromium } from "playwright-core";

import { eventually } from "./site.js";

export const PHONE = { width: 360, height: 740 };
export const DESK = { width: 1280, height: 800 };

function launchOptions(program) {
  const onPath = process.env.PATH.split(":").map((folder) => path.join(folder, program));
  return {
    executablePath:
      process.env.CHROMIUM ?? onPath.find(fs.existsSync) ?? assert.fail(`no ${program} on PATH`),
    args: ["--disable-gpu", "--disable-quic"],
  };
}

// The same engine without the browser's own windows, which cost more than the pages in them.
export const launch = () => chromium.launch(launchOptions("chromium-headless-shell"));

// The whole browser, with its files in `profile`.
export const launchOn = (profile, options) =>
  chromium.launchPersistentContext(profile, { ...launchOptions("chromium"), ...options });

// Waits until the script has asked about the sign-in and shown what it stores. After a page has
// reloaded itself, "networkidle" may wait for ever for a request of the page before.
export const untilScriptStarted = (page) =>
  page.evaluate(async () => {
    const script = document.querySelector("script[src]");
    if (script) await import(script.src);
  });

function waitForScriptOnArrival(page) {
  for (const name of ["goto", "reload"]) {
    const arrive = page[name].bind(page);
    page[name] = async (...args) => {
      const response = await arrive(...args);
      await untilScriptStarted(page);
      return response;
    };
  }
}

// Returns `open(t, options)`, which gives test `t` a page in a profile of its own. The test fails on
// a console error, but for replies with a status in `refusals`. `as` is the client to be signed in
// as, `view` the cookie of that name, and the other options are Playwright's.
export function useBrowser(site) {
  let browser;
  before(async () => (browser = await launch()));
  after(() => browser.close());

  return async (t, { as, view, refusals = [], ...options } = {}) => {
    const context = await browser.newContext({
      baseURL: site.url,
      viewport: DESK,
      locale: "en-GB",
      ...options,
    });
    context.setDefaultTimeout(20_000);
    const cookies = Object.entries({
      session: as?.token ?? as?.cookies.get("session"),
      view,
    }).filter(([, value]) => value);
    await context.addCookies(cookies.map(([name, value]) => ({ name, value, url: site.url })));
    if (options.javaScriptEnabled !== false) context.on("page", waitForScriptOnArrival);
    const errors = [];
    context.on("weberror", (error) => errors.push(error.error().stack));
    context.on("console", (message) => {
      const isExpected = refusals.some((status) => message.text().includes(status));
      if (message.type() === "error" && !isExpected)
        errors.push(`${message.text()} at ${message.location().url}`);
    });
    const page = await context.newPage();
    page.requested = [];
    page.on("request", (request) => page.requested.push(request.url()));
    t.after(async () => {
      // Closing can hang while a tab reloads itself. The context then goes with the browser.
      await Promise.race([context.close(), delay(10_000, null, { ref: false })]);
      assert.deepEqual(errors, []);
      assert.deepEqual(
        page.requested.filter((url) => !url.startsWith(site.url) && !url.startsWith("data:")),
        [],
      );
    });
    return page;
  };
}

export const untilCount = (locator, count) =>
  eventually(async () => (await locator.count()) === count);

export const overflowOf = (page) =>
  page.locator("html").evaluate((root) => root.scrollWidth - root.clientWidth);
