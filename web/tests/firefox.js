/** The main flows in Firefox. Playwright drives only its own build, so this speaks WebDriver BiDi to any. */

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, afterEach, test } from "node:test";

import puppeteer from "puppeteer-core";

import { serve } from "./server.js";

const folders = (process.env.PATH ?? "").split(delimiter);
const installed = ["firefox-esr", "firefox"].flatMap((name) => folders.map((folder) => join(folder, name)));
const executablePath = process.env.FIREFOX ?? installed.find(existsSync);
assert(executablePath, "Firefox is not on the PATH. Name it in FIREFOX.");

const browser = await puppeteer.launch({ browser: "firefox", executablePath });
const server = await serve();
const page = await browser.newPage();
const errors = [];
page.on("pageerror", (error) => errors.push(error.message));
afterEach(() => assert.deepEqual(errors.splice(0), []));
after(() => Promise.all([browser.close(), server.stop()]));

async function open(address, width = 1280) {
  await page.setViewport({ width, height: 800 });
  await page.goto("about:blank");
  await page.goto(server.url + address);
}

const shows = (selector, words) =>
  page.waitForFunction(
    (selector, words) => document.querySelector(selector)?.textContent.includes(words),
    {},
    selector,
    words,
  );
const played = (moves) =>
  page.waitForFunction(
    (moves) => new URLSearchParams(location.hash.slice(1)).get("moves") === moves,
    {},
    moves,
  );
const press = (words) => page.locator(`::-p-xpath(//button[contains(., "${words}")])`).click();

/** The middle of a place on the screen. */
async function spot(name) {
  const measure = (name) => {
    const box = document
      .querySelector(`.target[aria-label="${name}"], .target[aria-label^="${name},"]`)
      ?.getBoundingClientRect();
    return box && [box.x + box.width / 2, box.y + box.height / 2];
  };
  return (await page.waitForFunction(measure, {}, name)).jsonValue();
}

async function click(...names) {
  for (const name of names) await page.mouse.click(...(await spot(name)));
}

test("from the front page to a finished Ramsey game", async () => {
  await open("");
  await page.locator('a[href="#about=ramsey"]').click();
  await page.locator("::-p-text(Two players)").click();
  await press("Play");
  const moves = [];
  for (const clicks of [["1-2"], ["2", "3"], ["3", "1"]]) {
    await click(...clicks);
    await press("Red");
    moves.push(`${clicks.toSorted().join("-")}r`);
    await played(moves.join(","));
  }
  await shows(".status", "Second player wins");
});

test("a drag, the computer's reply, and undo", async () => {
  await open("#game=gobblers&opponent=casual&side=1&seed=1");
  await page.mouse.move(...(await spot("3@")));
  await page.mouse.down();
  await page.mouse.move(...(await spot("b2")), { steps: 4 });
  await page.mouse.up();
  await shows(".played", "2.");
  await page.keyboard.press("u");
  await page.waitForFunction(() => /moves=3@b2,.*ply=0/.test(location.hash));
});

test("a double click plays one move, and quick keys add up", async () => {
  await open("#game=connect4");
  await page.mouse.click(...(await spot("4")), { count: 2 });
  await page.keyboard.type("/1\n2\n");
  await played("4,1,2");
  await page.click("h1");
  for (let step = 0; step < 3; step++) await page.keyboard.press("ArrowLeft");
  await page.waitForFunction(() => location.hash.endsWith("ply=0"));
});

test("a tap along every edge plays nothing until a colour is chosen", async () => {
  await open("#game=ramsey", 390);
  const vertices = await Promise.all([1, 2, 3, 4, 5, 6].map(spot));
  for (const [low, from] of vertices.entries()) {
    for (const [high, to] of [...vertices.entries()].slice(low + 1)) {
      await page.touchscreen.tap(...from.map((start, axis) => Math.round(start + (to[axis] - start) * 0.42)));
      await page.waitForSelector(`[data-choice^="${low + 1}-${high + 1}"]`);
      if (low < 4) await page.touchscreen.tap(30, Math.round(vertices[3][1]));
    }
  }
  await page.tap('[data-choice="5-6b"]');
  await played("5-6b");
});

test("analysis, the review, a strategy and a report", async () => {
  await open("#game=mnk&analysis=on&moves=a1,a2");
  await shows(".analysis", "Exact, from the table");
  await shows(".mistakes", "threw away a draw");
  assert.equal((await page.$$(".badge")).length, 7);
  await press("Strategy");
  await page.locator(".tree li > button").click();
  await shows(".played", "3.");
  await press("Reports");
  await press("Open the stats report");
  await page.waitForSelector("dialog[open] iframe[srcdoc*='<table']");
});

test("a bad number and a bad link are explained, in Japanese too", async () => {
  await open("#about=ramsey");
  await page.locator("[name=n]").fill("7-");
  await shows("[role=alert]", "7-");
  await press("日本語");
  await open("#game=ramsey&ply=x");
  await shows(".notice", "「ply=x」");
});
