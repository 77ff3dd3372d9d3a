/** What the page shows can be read: in both languages, both themes and on a phone. */

import { excuseRefusals, expect, open, press, status, tab, test } from "./support.js";

const boxes = (locator) =>
  locator.evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));

test("badges never overlap", async ({ page }) => {
  for (const [game, width] of [
    ["ramsey:n=8", 1280],
    ["ramsey:n=8", 390],
    ["ramsey:n=12,colours=3", 390],
    ["connect4", 360],
  ]) {
    await page.setViewportSize({ width, height: 800 });
    await open(page, `#game=${game}&analysis=on`);
    await expect(page.locator(".badge").nth(6)).toBeVisible();
    const all = await boxes(page.locator(".badge rect"));
    const overlap = (a, b) =>
      Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top) > 1.5;
    expect(
      all.filter((a) => all.some((b) => a !== b && overlap(a, b))),
      game,
    ).toEqual([]);
  }
});

test("the end says why, and the last move is marked and numbered", async ({ page }) => {
  await open(page, "#game=connect4&moves=1,2,1,2,1,2,1");
  await expect(status(page)).toContainText(/First player wins.*(line|row)/);
  await expect(page.locator(".played button").last()).toHaveText("7.1");
  const [mark, ...others] = await boxes(page.locator(".trail"));
  const lit = await boxes(page.locator(".hole.lit"));
  expect(others).toEqual([]);
  expect(Math.abs(mark.top - Math.min(...lit.map(({ top }) => top)))).toBeLessThan(5);
  expect(mark.height).toBeLessThan(1.2 * mark.width);
});

test("a target that cannot occur is warned of", async ({ page }) => {
  for (const field of ["about", "game"]) {
    await page.goto(`#${field}=ramsey:graph=petersen`);
    await expect(page.locator(field === "game" ? ".play" : ".setup").getByRole("alert")).toContainText(
      "cannot occur",
    );
  }
});

test("a report takes the page's theme, and a phone shows all of its figures", async ({ page }) => {
  // An emulated scheme would override the one that a frame takes from its page.
  await page.emulateMedia({ colorScheme: null });
  await page.setViewportSize({ width: 360, height: 740 });
  await open(page, "#game=gobblet");
  await page.getByTitle("Dark theme").click();
  await tab(page, "Reports");
  await press(page, "Open the count report");
  const report = page.frameLocator("iframe");
  await expect(report.locator("body")).toHaveCSS("background-color", "rgb(34, 36, 39)");
  const hidden = await report
    .locator(".table, td")
    .evaluateAll((all) => all.map((one) => one.scrollWidth - one.clientWidth));
  expect(Math.max(...hidden)).toBe(0);
});

test.describe("in Japanese", () => {
  test.use({ locale: "ja" });
  const JAPANESE = /[぀-ヿ一-鿿]/;

  test("every game's options are in Japanese, and speak of no files or flags", async ({ page }) => {
    const { games } = await (await page.request.get("api/games")).json();
    await page.route("**/api/example", () => {});
    for (const { name, title } of games) {
      await page.goto(`#about=${name}`);
      await expect(page.locator(".setup h1")).toHaveText(title.ja);
      for (const words of await page.locator(".option strong, .option option").allTextContents()) {
        expect(words, name).toMatch(new RegExp(`${JAPANESE.source}|^\\d+$`));
      }
      await expect(page.locator("main")).not.toContainText(/`|@FILE|--[a-z]/);
    }
  });

  test("so are errors, endings and reports", async ({ page, errors }) => {
    await open(page, "#game=ramsey:paint=own&moves=1-2");
    await expect(page.locator(".play-heading")).not.toContainText(/paint|own/);
    await page.getByLabel("指し手を入力").fill("1-2");
    await page.keyboard.press("Enter");
    await expect(page.getByRole("alert")).toContainText(JAPANESE);
    await expect(page.getByRole("alert")).not.toContainText(/`|[a-z]{4}/);
    await open(page, "#game=ramsey&moves=1-2r,2-3r,1-3r");
    await expect(status(page)).not.toContainText(/[a-z]{4}/);
    await tab(page, "レポート");
    await press(page, "局面数のレポートを開く");
    await expect(page.frameLocator("iframe").locator("h1")).toContainText(JAPANESE);
    excuseRefusals(errors);
  });
});
