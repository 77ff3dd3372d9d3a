/** What `publish` writes, on a plain static host. */

import { existsSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { askPage, playOutWith, test } from "./published.js";
import { click, excuseRefusals, expect, open, press, status, tab, tap } from "./support.js";

const RAMSEY = ["ramsey", ["ramsey"]];
/** Every game, with a table. WebAssembly has words of 32 bits, and must still number and hash as the command does. */
const SOLVED = `gobblers sim gobblet:side=3,sizes=2,pieces=2 mnk connect4:width=4,height=4 kayles quixo:side=3
  kalah:holes=3,seeds=2 tic-tac-toe tapatan teeko:side=3 breakthrough:width=3,height=5 hexapawn fox-and-hounds:side=4
  l-game domineering:width=4,height=4 cram:width=3,height=4 clobber:width=3,height=3 konane:width=4,height=4
  hex:side=3 y:side=4 amazons:width=3,height=3 othello:width=4,height=3 dots-and-boxes:width=2,height=2`.split(
  /\s+/,
);
const LIBRARY = ["library", [...SOLVED, "hex:side=9", "--no-reports"]];

const tableBytes = (site) =>
  site.sent.filter(({ path }) => path.startsWith("tables/")).reduce((sum, { bytes }) => sum + bytes, 0);

test("a site of one game opens on it, and plays it with no network", async ({ page, visit, context }) => {
  const site = await visit(...RAMSEY);
  await page.goto(site.url);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("The Ramsey game");
  await expect(page.locator(".frames svg")).toHaveCount(3);
  await page.evaluate(() => navigator.serviceWorker.ready);
  site.stop();
  await context.setOffline(true);
  await page.getByText("Perfect", { exact: true }).click();
  await press(page, "Play");
  await playOutWith(page, click, "ramsey", "perfect");
  await expect(status(page)).toContainText("You win");
  await page.reload();
  await page.getByRole("switch", { name: "Analysis" }).check();
  await press(page, "Rematch");
  await expect(page.locator(".evaluation")).toHaveText("First player wins in 14");
});

test("strategy and reports work in both languages, and a variant is solved in the page", async ({
  page,
  visit,
}) => {
  const site = await visit(...RAMSEY);
  await open(page, `${site.url}#game=ramsey`);
  await tab(page, "Strategy");
  await expect(
    page
      .getByRole("tabpanel", { name: "Strategy" })
      .getByRole("button", { name: /^\d-\d[rb]/ })
      .first(),
  ).toBeVisible();
  await tab(page, "Reports");
  await page.locator(".offer button").last().click();
  await expect(page.frameLocator("iframe").locator("html")).toHaveAttribute("lang", "en");
  await expect(page.frameLocator("iframe").locator("svg").first()).toBeVisible();
  await press(page, "Close");
  await press(page, "日本語");
  await page.getByRole("tab").nth(2).click();
  await page.locator(".offer button").first().click();
  await expect(page.frameLocator("iframe").locator("html")).toHaveAttribute("lang", "ja");
  await press(page, "閉じる");
  await press(page, "English");

  await open(page, `${site.url}#game=ramsey:paint=own&analysis=on`);
  const solve = page.getByRole("button", { name: "Solve it" });
  await expect(solve.or(page.locator(".evaluation.exact")).first()).toBeVisible();
  if (await solve.isVisible()) await solve.dispatchEvent("click");
  await expect(page.locator(".evaluation")).toHaveText("Second player wins in 15");
  await tab(page, "Reports");
  await page.locator(".offer button").first().click();
  await expect(page.locator(".offer .problem")).toContainText("no such report");
});

test("its values equal the command's on over 1,000 positions", async ({ page, visit, workshop }) => {
  await open(page, `${(await visit(...LIBRARY)).url}#game=mnk`);
  const walk = async ([game, count]) => {
    const { api } = await import("./js/api.js");
    const { signal } = new AbortController();
    const found = new Map();
    for (let [moves, seed, steps] = [[], 1, 0]; found.size < count && steps < 20 * count; steps++) {
      const line = moves.join(" ");
      if (!found.has(line)) found.set(line, await api.analysis({ game, moves: line }, signal));
      const choices = found.get(line).moves.filter(({ repetition }) => !repetition);
      seed = (seed * 48271) % 2147483647;
      moves = choices.length && moves.length < 24 ? [...moves, choices[seed % choices.length].move] : [];
    }
    return [...found].filter(([line]) => line);
  };
  const worth = ({ move, position, value, remoteness, grundy }) => [
    move ?? position,
    value,
    remoteness,
    grundy,
  ];
  const figures = (valued) => [valued, ...valued.moves].map(worth);
  let compared = 0;
  for (const game of SOLVED) {
    const found = await page.evaluate(walk, [game, 46]);
    const batch = join(workshop.folder, "batch.txt");
    writeFileSync(batch, found.map(([line]) => line).join("\n"));
    const expected = (await workshop.command("probe", game, "--batch", batch, "--json")).trim().split("\n");
    expect(
      found.map(([, valued]) => figures(valued)),
      game,
    ).toEqual(expected.map((line) => figures(JSON.parse(line))));
    expect(
      found.filter(([, { depth, moves }]) => moves.length && depth !== null),
      `${game} was searched`,
    ).toEqual([]);
    compared += found.length;
  }
  expect(compared).toBeGreaterThan(1000);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true });

  test("a game of Gobblers is played by touch and reviewed, on a fraction of its table", async ({
    page,
    visit,
  }) => {
    const site = await visit(...LIBRARY);
    await open(page, `${site.url}#game=gobblers&opponent=perfect&seed=1&analysis=on`);
    await playOutWith(page, tap, "gobblers", "perfect");
    await expect(status(page)).toContainText("You win");
    await expect(page.locator(".played button")).toHaveCount(13);
    expect(tableBytes(site)).toBeGreaterThan(0);
    expect(tableBytes(site)).toBeLessThan(2e6);
  });
});

test("a host that ignores ranges sends each part once", async ({ page, visit }) => {
  const site = await visit(...LIBRARY);
  site.ranges = false;
  await open(page, `${site.url}#game=gobblers&moves=3@b2,3@a1&analysis=on`);
  await expect(page.locator(".evaluation")).toHaveText("First player wins in 11");
  await expect(page.locator(".line button")).toHaveCount(6);
  const parts = site.sent
    .filter(({ path, bytes }) => path.startsWith("tables/") && bytes > 200e3)
    .map(({ path }) => path);
  expect(parts.length).toBeGreaterThan(0);
  expect(parts).toEqual([...new Set(parts)]);
});

test("a damaged or missing table is reported, and gives no value", async ({ page, visit, errors }) => {
  const site = await visit(...LIBRARY);
  await open(page, `${site.url}#game=gobblers&analysis=on`);
  await expect(page.locator(".line button")).toHaveCount(6);
  const flipped = (bytes) => bytes.map((byte) => byte ^ 1);
  for (const [spoil, message] of [
    [flipped, /checksum/],
    [() => null, /missing or damaged/],
  ]) {
    site.alter = (path, bytes) => (path.startsWith("tables/") ? spoil(bytes) : bytes);
    const unseen = { game: "gobblers", moves: "2@a1 1@c2 1@b3 2@b1" };
    await expect(askPage(page, "analysis", unseen)).rejects.toThrow(message);
    site.alter = (_path, bytes) => bytes;
    await askPage(page, "analysis", { game: "gobblers", moves: "" });
  }
  excuseRefusals(errors);
});

test("the front page offers each variant, and one with no table is played by search", async ({
  page,
  visit,
}) => {
  await page.goto((await visit(...LIBRARY)).url);
  await expect(page.locator(".game-card")).toHaveCount(SOLVED.length + 1);
  await page.locator('.game-card[href="#about=hex:side=9"]').click();
  await page.getByText("Perfect", { exact: true }).click();
  await press(page, "Play");
  await expect(page.locator(".table-card")).toContainText("Too large to solve here");
  await click(page, "e5");
  await expect(page.locator(".played button")).toHaveCount(2);
});

test("a rules file is published without its folder, and again over the old site", async ({
  page,
  visit,
  workshop,
}) => {
  const file = join(workshop.folder, "Pair <b>.rules");
  writeFileSync(file, "board grid(3, 1)\nmove . -> me\nwin line(2, me)\n");
  const out = await workshop.publish("own", [file]);
  expect(readFileSync(join(out, "site.json"), "utf8")).not.toContain(workshop.folder);
  const before = readdirSync(join(out, "tables"));
  writeFileSync(join(out, "CNAME"), "mine");
  writeFileSync(file, "board grid(4, 1)\nmove . -> me\nlose line(2, me)\n");
  workshop.again("own");
  await page.goto((await visit("own", [file])).url);
  expect(readFileSync(join(out, "CNAME"), "utf8")).toBe("mine");
  expect(existsSync(join(out, "tables", before[0]))).toBe(false);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Pair <b>");
  await press(page, "Explore");
  await expect(page.locator(".rated button")).toHaveCount(4);
  await expect(page.locator(".analysis")).toContainText("table");
});

test("a program with a Rust game of its own publishes that", async ({ page, visit }) => {
  test.skip(!process.env.DODGEM_BINARY, "DODGEM_BINARY names no build of examples/dodgem.rs");
  const site = await visit("dodgem", ["dodgem", "--no-reports"], process.env.DODGEM_BINARY);
  await open(page, `${site.url}#game=dodgem&opponent=perfect&seed=1`);
  expect(await askPage(page, "analysis", { game: "dodgem", moves: "" })).toMatchObject({
    value: "win",
    depth: null,
  });
  await playOutWith(page, click, "dodgem", "perfect");
  await expect(status(page)).toContainText("You win");
});
