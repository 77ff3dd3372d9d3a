import { expect, open, solve, status, test } from "./support.js";

const KALAH = "kalah:holes=3,seeds=2";

test("a scored game shows margins and costs, with no table and with one", async ({ page }) => {
  for (let visit = 0; visit < 2; visit++) {
    await open(page, `#game=${KALAH}&analysis=on`);
    await expect(page.locator(".analysis")).toContainText("First player wins by 4");
    await expect(page.locator(".badge")).toHaveText(["+4", "0", "−8"]);
    await expect(page.locator(".rated .chip")).toHaveText(["Win by 4", "Draw", "Loss by 8"]);
    await open(page, `#game=${KALAH}&analysis=on&moves=1,1`);
    await expect(page.locator(".mistakes li")).toHaveText([
      "1. 1?? threw away a win. Points lost: 12. Better: 2",
      "2. 1 Points lost: 2. Better: 2",
    ]);
    await expect(page.locator(".chart .stop title").nth(1)).toHaveText("1: Second player wins by 8");
    await solve(page, KALAH);
  }
  await page.locator(".line button").last().click();
  await expect(status(page)).toContainText("Second player wins by 6");
});

test("a row too long for a table is shown as a sum of parts", async ({ page }) => {
  await open(page, "#game=kayles:pins=63&analysis=on&moves=6,9-10");
  await expect(page.locator(".analysis")).toContainText("First player winsExact, as a sum of parts");
  await expect(page.locator(".part")).toHaveText(["1-5∗4", "7-8∗2", "11-63∗4"]);
  await expect(page.locator(".rated button").first()).toHaveText(/Win0$/);
});
