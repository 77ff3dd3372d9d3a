/** A served rules file, edited while its page is open. */

import { writeFileSync } from "node:fs";

import { serve } from "./server.js";
import { expect, open, test } from "./support.js";

const rules = (width, piece = "me") =>
  `title "Pair"\nboard grid(${width}, 1)\nmove . -> ${piece}\nwin line(2, me)\ndraw no move\n`;

test("the open page follows edits, and shows a mistake until it is mended", async ({ page }, info) => {
  const path = info.outputPath("My ペア.rules");
  writeFileSync(path, rules(3));
  const { url, stop } = await serve(path);
  try {
    await page.goto(url);
    await expect(page.locator(".game-card").first()).toContainText("My ペア.rules");
    await open(page, `${url}#game=My ペア.rules&moves=a1`);
    const cells = page.locator(".board .cell");
    await expect(cells).toHaveCount(3);
    writeFileSync(path, rules(3, "mee"));
    await expect(page.getByRole("alert")).toContainText("3 | move . -> mee");
    writeFileSync(path, rules(5));
    await expect(cells).toHaveCount(5);
    await expect(page.locator(".board .piece")).toHaveCount(1);
  } finally {
    await page.goto("about:blank");
    await stop();
  }
});
