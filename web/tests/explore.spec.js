import { expect, expectMoves, press, solve, status, tab, test } from "./support.js";

test("analysis values every move on the board and in the list", async ({ page }) => {
  await solve(page, "ramsey");
  await page.goto("#game=ramsey");
  await page.getByLabel("Analysis").check();
  await expect(page.locator(".analysis")).toContainText(/First player wins in \d+Exact.*Grundy value/);
  await expect(page.locator(".badge.win")).toHaveCount(30);
  await expect(page.locator(".rated button")).toHaveCount(30);
  await page.locator(".line button").last().click();
  await expect(status(page)).toContainText("First player wins");
});

test("a pasted game is charted, and its mistake marked with what was better", async ({ page }) => {
  await page.goto("#game=mnk&analysis=on");
  await page.getByText("Copy or paste a game").click();
  await page.getByLabel("Move list").fill("1. A1 a2, 2. b2");
  await page.keyboard.press("Enter");
  await expect(page.locator(".mistakes")).toContainText("2. a2?? threw away a draw. Better: b2");
  await expect(page.locator(".chart .stop")).toHaveCount(4);
  await page.locator(".mistakes").getByRole("button", { name: "b2" }).click();
  await expectMoves(page, "a1 b2");
  await expect(page.locator(".mistakes li")).toHaveCount(0);
  await page.getByLabel("Position", { exact: true }).press("Enter");
  await expect(page).toHaveURL(/position=[^&]+$/);
  await page.reload();
  await expect(page.locator(".board .piece")).toHaveCount(2);
});

test("bad input is explained, and the game is kept", async ({ page, errors }) => {
  await page.goto("#game=ramsey&moves=1-2r");
  await page.getByLabel("Type a move").fill("<i>9");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("<i>9");
  await expectMoves(page, "1-2r");
  await page.goto("#about=ramsey");
  await page.locator("[name=graph]").fill("petersn");
  await expect(page.getByRole("alert")).toContainText("petersen");
  await page.goto("#game=chess");
  await expect(page.getByRole("alert")).toContainText("There is no game");
  expect(errors.splice(0).filter((error) => !error.includes("400"))).toEqual([]);
});

test("estimates look different from proofs", async ({ page }) => {
  await page.goto("#game=gobblet&analysis=on");
  await expect(page.locator(".analysis")).toContainText("Only an estimate");
  await expect(page.locator(".rated .chip.estimate")).toHaveCount(16);
  await expect(page.locator(".table-card")).toContainText("Too large to solve");
});

test("a solve is offered with its size, and can be cancelled", async ({ page }) => {
  await page.goto("#game=ramsey:n=8");
  await tab(page, "Strategy");
  const card = page.locator(".table-card:visible");
  await expect(card).toContainText(/About .* positions/);
  await press(page, "Solve it");
  await expect(card.getByRole("progressbar")).toBeVisible();
  await press(page, "Cancel");
  await expect(card).toContainText("not solved yet");
});

test("the strategy tree leads to the win", async ({ page }) => {
  await solve(page, "ramsey");
  await page.goto("#game=ramsey");
  await tab(page, "Strategy");
  await expect(page.locator(".tree")).toContainText("First player wins");
  while (!(await status(page).textContent()).includes("wins")) {
    const before = page.url();
    await page.locator(".tree li > button").first().click();
    await expect(page).not.toHaveURL(before);
    await expect(page.locator(".tree .evaluation")).toBeVisible();
  }
  await expect(status(page)).toContainText("First player wins");
});

test("both reports open", async ({ page }) => {
  await solve(page, "ramsey");
  await page.goto("#game=ramsey");
  await tab(page, "Reports");
  for (const [kind, figure] of Object.entries({ count: "14,348,907", stats: "3,731,613" })) {
    await press(page, `Open the ${kind} report`);
    await expect(page.frameLocator("iframe").locator("body")).toContainText(figure);
    await press(page, "Close");
    await expect(page.locator("dialog")).toHaveCount(0);
  }
});
