/** The rules editor, behind a server and on a published site. */

import { deflateSync } from "node:zlib";

import { test } from "./published.js";
import { click, expect, open, press, status, tap } from "./support.js";

const PAIR = "board grid(3, 1)\nmove . -> me\nwin line(2, me)\n";

const text = (page) => page.getByRole("textbox", { name: "The rules" });
const verdict = (page) => page.locator(".rules-verdict");
const packed = (rules) => deflateSync(rules).toString("base64url");

for (const isPublished of [false, true]) {
  test.describe(isPublished ? "published" : "served", () => {
    let home;
    test.beforeEach(async ({ visit, server, context }) => {
      home = isPublished ? (await visit("ramsey", ["ramsey"])).url : server;
      await context.grantPermissions(["clipboard-read", "clipboard-write"]);
    });

    test("a library game is changed, solved, played and sent as a link", async ({ page }) => {
      await page.goto(home);
      await page.getByRole("link", { name: "Make a game" }).click();
      await expect(text(page)).toHaveValue(/title "My game"/);
      await page.getByRole("combobox", { name: "Start from" }).selectOption("breakthrough");
      await expect(verdict(page)).toContainText("Opening moves: 22");
      await page.getByLabel("Columns").fill("2");
      await page.locator("#option-height").fill("5");
      await expect(verdict(page)).toContainText("Opening moves: 4");
      await text(page).fill((await text(page).inputValue()).replace('"Breakthrough"', '"Narrow pass"'));
      await page.locator("#option-width").fill("3");
      await page.locator("#option-height").fill("4");
      await expect(verdict(page)).toContainText("Opening moves: 4");
      await expect(page.locator(".board .cell")).toHaveCount(12);
      await press(page, "Solve it");
      await expect(page.locator(".evaluation.exact")).toHaveText(/player wins in \d+/);
      await expect(page.locator(".table-card")).toBeHidden();
      await click(page, "a2", "b3");
      await expect(status(page)).toContainText("Second player to move");

      await press(page, "Copy link");
      await open(page, await page.evaluate(() => navigator.clipboard.readText()));
      await expect(text(page)).toHaveValue(/Narrow pass/);
      await page.getByRole("link", { name: "Open as a game" }).click();
      await expect(page.getByRole("heading", { level: 1 })).toHaveText("Narrow pass");
      await press(page, "Explore");
      await click(page, "a2", "b3");
      await expect(page.locator(".played button")).toHaveCount(1);
      await open(page, page.url());
      await expect(page.locator(".played button")).toHaveCount(1);
      await expect(page.locator(".board .cell")).toHaveCount(12);
    });

    test("a mistake is shown at its line, and no text is lost", async ({ page }) => {
      await open(page, `${home}#edit=pair.rules&rules=${packed(PAIR)}`);
      await text(page).press("Control+End");
      await text(page).pressSequentially("draw cuont(me) = 2 # hurra");
      await expect(verdict(page)).toContainText("count");
      await expect(page.locator(".faulty mark")).toHaveText("cuont");
      await expect(page.locator(".trial")).toHaveAttribute("inert");
      await press(page, "Go to line 4");
      await page.keyboard.press("Control+Delete");
      await page.keyboard.type("count");
      await expect(verdict(page)).toContainText("Opening moves: 3");
      const mended = `${PAIR}draw count(me) = 2 # hurra`;
      await page.getByRole("combobox", { name: "Start from" }).selectOption("hexapawn");
      await expect(text(page)).toHaveValue(/Hexapawn/);
      await expect(page).toHaveURL(/hexapawn.rules&rules=/);
      await page.goBack();
      await expect(text(page)).toHaveValue(mended);
      await page.reload();
      await expect(text(page)).toHaveValue(mended);
      const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save file")]);
      expect(download.suggestedFilename()).toBe("pair.rules");
    });

    test("a link's text stays text, and within the page's limits", async ({ page }) => {
      const markup = "<img src=x onerror=alert(1)>";
      const rules = packed(
        `title "${markup}"\nabout "${markup}"\nabout "\`${markup}\`"\n${PAIR.trim()} "${markup}"`,
      );
      for (const address of ["edit=x.rules", "about=x.rules", "game=x.rules&moves=b1,a1,c1"]) {
        await page.goto(`${home}#${address}&rules=${rules}`);
        await expect(page.locator("main")).toContainText(markup);
        await expect(page.locator("main svg.picture").first()).toBeVisible();
        await expect(page.locator("main img")).toHaveCount(0);
      }
      for (const [rules, message] of [
        [packed(PAIR).slice(0, -6), /cut short/],
        [packed("#".repeat(1e7)), /too long/],
        [packed("#".repeat(60_000)), /too long/],
        [packed('extends "other.rules"'), /may not read a file/],
      ]) {
        for (const field of ["edit", "game"]) {
          await page.goto("about:blank");
          await page.goto(`${home}#${field}=x.rules&rules=${rules}`);
          await expect(page.locator(".problem")).toContainText(message);
        }
      }
    });

    test("a solve shows its progress, leaves the board playable, and can be cancelled", async ({ page }) => {
      // Each takes long, and is within what its solver accepts.
      const size = isPublished ? "width=3,height=6" : "width=5,height=5";
      await open(page, `${home}#edit=breakthrough:${size}`);
      await press(page, "Solve it");
      await expect(page.locator(".table-card")).toContainText("Solving:");
      await click(page, "a2", "a3");
      await expect(status(page)).toContainText("Second player to move");
      await press(page, "Cancel");
      await expect(page.locator(".table-card")).toContainText("not solved yet");
    });

    test.describe("on a phone", () => {
      test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

      test("it fits the screen, and its board is played by touch", async ({ page }) => {
        await open(page, `${home}#edit=pair.rules&rules=${packed(PAIR)}`);
        await page.locator(".board").scrollIntoViewIfNeeded();
        for (const [cell, next] of [
          ["b1", /Second player to/],
          ["a1", /First player to/],
          ["c1", /First player wins/],
        ]) {
          await tap(page, cell);
          await expect(status(page)).toHaveText(next);
        }
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
      });
    });
  });
}
