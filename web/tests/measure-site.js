/** Times a published site on loopback: `node tests/measure-site.js SITE GAME…`. A GAME of `edit=…` is solved in the editor. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { chromium } from "@playwright/test";

import config from "../playwright.config.js";
import { host } from "./host.js";

const [folder, ...games] = process.argv.slice(2);
const browser = await chromium.launch(config.use.launchOptions);
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** Plays a game between perfect players, and gives how long each position's values took. */
async function valueAGame(game) {
  const { api } = await import("./js/api.js");
  const { signal } = new AbortController();
  const [moves, times] = [[], []];
  for (
    let line = { game, moves: "" };
    !(await api.position(line, signal)).finished;
    line = { game, moves: moves.join(" ") }
  ) {
    const began = performance.now();
    let analysis = await api.analysis(line, signal);
    times.push(performance.now() - began);
    while (!analysis.settled) analysis = await api.analysis(line, signal);
    moves.push((await api.move({ ...line, level: "perfect", seed: 1 }, signal)).move);
  }
  return times;
}

for (const game of games) {
  const [site, page] = [await host(folder), await browser.newPage({ locale: "en" })];
  const isEdited = game.startsWith("edit=");
  await page.goto(`${site.url}#${isEdited ? "" : "game="}${game}`);
  const shown = await page.waitForFunction(() => document.querySelector(".board svg") && performance.now());
  console.log(`${game}: the board in ${Math.round(await shown.jsonValue())} ms`);
  if (isEdited) {
    await page.getByRole("button", { name: "Solve it" }).click();
    const began = performance.now();
    await page.waitForFunction(() => document.querySelector(".evaluation.exact"), null, { timeout: 0 });
    console.log(`  solved in ${Math.round(performance.now() - began)} ms`);
  } else {
    const [first, ...later] = (await page.evaluate(valueAGame, game)).map(Math.round);
    later.sort((one, other) => one - other);
    console.log(
      `  every move valued in ${first} ms at the start, then a median of ${later[later.length >> 1]} ms, at most ${later.at(-1)} ms`,
    );
    const isTable = ({ path }) => path.startsWith("tables/");
    const others = new Set(site.sent.filter((sent) => !isTable(sent)).map(({ path }) => path));
    const files = [...others].map((path) => readFileSync(join(folder, path)));
    const [plain, packed] = [files, files.map((file) => gzipSync(file))].map((all) =>
      sum(all.map(({ length }) => length)),
    );
    const blocks = site.sent.filter(isTable).map(({ bytes }) => bytes);
    console.log(
      `  ${later.length + 1} plies fetched ${sum(blocks)} bytes of tables in ${blocks.length} requests`,
    );
    console.log(`  the page and the module are ${plain} bytes, or ${packed} from a host that compresses`);
  }
  await page.close();
  site.stop();
}
await browser.close();
