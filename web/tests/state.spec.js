/** What the page shows is true now, and its parts agree. */

import {
  click,
  excuseRefusals,
  expect,
  expectMoves,
  open,
  press,
  solve,
  status,
  tab,
  test,
} from "./support.js";

/** Has the page take a solve for a long one, which it does not start by itself. */
function withholdEstimates(page) {
  return page.route("**/api/table", async (route) => {
    const json = await (await route.fetch()).json();
    await route.fulfill({ json: { ...json, estimate: null } }).catch(() => {});
  });
}

test.afterEach(({ page }) => page.unrouteAll({ behavior: "ignoreErrors" }));

test("a table is used as soon as it exists, wherever it was made", async ({ page }) => {
  await withholdEstimates(page);
  const analysis = page.locator(".analysis");
  await open(page, "#game=kayles:pins=5&analysis=on");
  await expect(analysis).toContainText("as a sum of parts");
  await page.getByRole("link", { name: "Retrograde" }).click();
  await solve(page, "kayles:pins=5");
  await page.goBack();
  await expect(analysis).toContainText("from the table");

  await page.goto("#game=kayles:pins=6&analysis=on");
  await expect(analysis).toContainText("as a sum of parts");
  await solve(page, "kayles:pins=6");
  await expect(analysis).toContainText("from the table");
});

test("a step back to the computer's turn says so, and nobody moves for it", async ({ page }) => {
  await open(page, "#game=mnk&opponent=casual&side=1&moves=a1,c3");
  await page.keyboard.press("ArrowLeft");
  await expect(status(page)).toContainText("The computer played c3 here");
  await page.locator(".board").click();
  await expect(page.getByRole("alert")).toContainText("Press Continue");
  await press(page, "Continue");
  await expect(status(page)).toContainText("Your move");
  await expectMoves(page, "a1 c3");
});

test("a failed analysis, review or reply can be tried again", async ({ page, errors }) => {
  const cases = [
    ["analysis", "#game=connect4&analysis=on&moves=1,2,1,2,1,2", ".rated"],
    ["review", "#game=connect4&analysis=on&moves=1", ".chart .stop >> nth=1"],
    ["move", "#game=mnk&opponent=casual&side=2", ".board .piece"],
  ];
  for (const [name, address, mended] of cases) {
    await page.route(`**/api/${name}`, (route) => route.abort(), { times: 1 });
    await open(page, address);
    await expect(page.getByRole("alert")).toContainText("does not answer");
    await expect(page.locator(".waiting:visible, .thinking")).toHaveCount(0);
    await press(page, "Try again");
    await expect(page.locator(mended)).toBeVisible();
    await expect(page.getByRole("alert")).toHaveCount(0);
  }
  excuseRefusals(errors);
});

test("a result stands when the opponent changes", async ({ page }) => {
  const games = [
    ["", "perfect", "First player wins"],
    ["&opponent=casual&side=1", "human", "You win"],
  ];
  for (const [seats, opponent, result] of games) {
    await open(page, `#game=mnk&moves=a1,a2,b2,a3,c3${seats}`);
    await page.getByLabel("Opponent").selectOption(opponent);
    await expect(page).not.toHaveURL(opponent === "human" ? /opponent/ : /^(?!.*opponent)/);
    await page.reload();
    await expect(status(page)).toContainText(result);
    await press(page, "Rematch");
    await expect(status(page)).toContainText(opponent === "human" ? "First player to move" : "Your move");
  }
});

test("a draw by repetition shows in the list, on the board and at the end of the chart", async ({ page }) => {
  const game = "gobblers:sizes=2,pieces=3";
  await solve(page, game);
  await open(page, `#game=${game}&analysis=on&moves=2@b2,2@a1,b2-c2,a1-a2,c2-b2,a2-a1,b2-c2,a1-a2,c2-b2`);
  const repeating = page.locator(".rated button", { hasText: "a2-a1" });
  await expect(repeating).toContainText(/a2-a1Draw.*endless play: Loss in 10/);
  await click(page, "a2");
  await expect(page.locator('.badge.draw[data-move="a2-a1"]')).toBeVisible();
  await repeating.click();
  await expect(status(page)).toContainText("Draw");
  await expect(page.locator(".chart .stop")).toHaveCount(11);
  await expect(page.locator(".chart .stop").last()).toContainText("10: Draw");
});

test("a review without a table says that it is unsettled, then agrees with the analysis", async ({
  page,
}) => {
  let answered = 0;
  let release;
  const released = new Promise((done) => (release = done));
  await page.route("**/api/review", async (route) => {
    if (answered++) return released.then(() => route.continue());
    const json = await (await route.fetch()).json();
    await route.fulfill({
      json: { settled: false, moves: json.moves.map((move) => ({ ...move, settled: false })) },
    });
  });
  await open(page, "#game=connect4&analysis=on&moves=4,4,5,5,3");
  await expect(page.locator(".chart .stop")).toHaveCount(6);
  await expect(page.locator(".progress")).toHaveText("0 of 5 settled");
  release();
  await expect(page.locator(".progress")).toBeEmpty({ timeout: 100_000 });
  const charted = await page.locator(".chart title").allTextContents();
  for (const ply of [4, 3, 2]) {
    await page.keyboard.press("ArrowLeft");
    await expect(page).toHaveURL(new RegExp(`ply=${ply}`));
    await expect(page.locator(".analysis:not([inert]) .evaluation")).toHaveText(
      charted[ply].slice("0: ".length),
    );
  }
});

test("the strategy follows the board, and names every reply", async ({ page }) => {
  await solve(page, "ramsey");
  await open(page, "#game=ramsey");
  await tab(page, "Strategy");
  await expect(page.locator(".tree li")).toHaveCount(1);
  await page.getByLabel("Type a move").fill("3-5b");
  await page.keyboard.press("Enter");
  await expect(page.locator(".tree li > button, .alike button")).toHaveCount(28);
  await page.locator(".alike button").last().click();
  await expect(page.locator(".board .edge:not(.bare)")).toHaveCount(3);
  await expect(page.locator(".tree li > button, .alike button")).toHaveCount(24);
  await press(page, "Back");
  await expect(page.locator(".tree li > button, .alike button")).toHaveCount(28);
});
