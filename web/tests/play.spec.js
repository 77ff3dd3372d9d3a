import {
  ask,
  click,
  drag,
  expect,
  expectMoves,
  makeMove,
  movesOf,
  playOut,
  press,
  solve,
  spot,
  status,
  test,
} from "./support.js";

test("two people play the Ramsey game, from the front page to a lit triangle", async ({ page }) => {
  await page.goto("");
  await page.getByRole("link", { name: /Ramsey game/ }).click();
  await expect(page.locator(".prose")).toContainText(/either colour.*numbered vertices.*no draw/s);
  await expect(page.locator(".frames .picture")).toHaveCount(3);
  await page.getByText("Two players").click();
  await press(page, "Play");
  await click(page, "1-2");
  await press(page, "Red");
  await expect(status(page)).toContainText("Second player to move");
  await expect(page.locator(".badge")).toHaveCount(0);
  await click(page, "3", "2");
  await press(page, "Red");
  await expectMoves(page, "1-2r 2-3r");
  await makeMove(page, "ramsey", "4-5b");
  await makeMove(page, "ramsey", "1-3r");
  await expect(status(page)).toContainText("First player wins");
  await expect(page.locator(".edge.lit")).toHaveCount(3);
  await press(page, "Rematch");
  await expectMoves(page, "");
  await page.goBack();
  await expect(page.locator(".edge.lit")).toHaveCount(3);
});

test("the perfect opponent wins the Ramsey game going first", async ({ page }) => {
  await solve(page, "ramsey");
  await page.goto("#game=ramsey&opponent=perfect&side=2&seed=3");
  await playOut(page, "ramsey", "casual");
  await expect(status(page)).toContainText("The computer wins");
});

test("two people play Gobblers by click and drag, covering a piece", async ({ page }) => {
  await page.goto("#game=gobblers");
  await click(page, "1@", "b2");
  await expectMoves(page, "1@b2");
  await drag(page, "2@", "b2");
  await expectMoves(page, "1@b2 2@b2");
  const covered = page.locator(".board .covered");
  await expect(covered).toBeHidden();
  await page.getByLabel("Show covered pieces").check();
  await expect(covered).toBeVisible();
  for (const move of ["3@a1", "1@a3", "3@c3"]) await makeMove(page, "gobblers", move);
  await drag(page, "b2", "c1");
  await expect(status(page)).toContainText("First player wins");
  await expect(page.locator(".cell.lit")).toHaveCount(3);
});

test("one person beats the casual opponent at Gobblers, with no table", async ({ page }) => {
  await page.goto("#game=gobblers&opponent=casual&side=1&seed=5");
  await playOut(page, "gobblers", "lookahead");
  await expect(status(page)).toContainText("You win");
});

test("Gobblet is played against search, with undo, redo, a hint and a reload", async ({ page }) => {
  await page.goto("#game=gobblet&opponent=lookahead&side=1&seed=1");
  await makeMove(page, "gobblet", "4@b2");
  await expect(status(page)).toContainText("Your move");
  await press(page, "Hint");
  await expect(page.locator(".arrow")).toBeVisible();
  await page.getByRole("button", { name: /^Try / }).click();
  await expect.poll(() => movesOf(page).length).toBe(4);
  const played = movesOf(page).join(" ");
  await press(page, "Undo");
  await expect(page).toHaveURL(/ply=2/);
  await page.reload();
  await press(page, "Redo");
  await expect(page).not.toHaveURL(/ply=/);
  await expectMoves(page, played);
});

test("every game and a host graph take moves by their pictures", async ({ page }) => {
  const { games } = await (await page.request.get("api/games")).json();
  for (const game of [...games.map(({ name }) => name), "ramsey:graph=petersen,colours=3,target=p4"]) {
    await page.evaluate(() => document.querySelector("main")?.replaceChildren());
    await page.goto(`#game=${game}`);
    for (const seed of [1, 2]) {
      const { move } = await ask(page, "move", {
        game,
        moves: movesOf(page).join(" "),
        level: "casual",
        seed,
      });
      await makeMove(page, game, move);
    }
  }
});

test("a long list of games can be searched, and asks only for the covers in view", async ({ page }) => {
  const { games } = await (await page.request.get("api/games")).json();
  const others = Array.from({ length: 40 }, (_, number) => ({ ...games[0], name: `other${number}` }));
  await page.route("**/api/games", (route) => route.fulfill({ json: { games: [...others, ...games] } }));
  const asked = new Set();
  await page.route("**/api/example", (route) => void asked.add(route.request().postDataJSON().game));
  await page.goto("");
  await expect.poll(() => asked.has("other0")).toBe(true);
  expect(asked.has("dobutsu")).toBe(false);
  await page.getByLabel("Find a game").fill("Dobutsu SHOGI");
  await expect(page.locator(".game-card:visible h2")).toHaveText(["Dōbutsu shōgi"]);
  await expect.poll(() => asked.has("dobutsu")).toBe(true);
  await page.getByLabel("Find a game").fill("zzz");
  await expect(page.getByText("No game fits")).toBeVisible();
});

test("a game with no picture is played from its text board", async ({ page }) => {
  await page.route("**/api/position", async (route) => {
    const view = await (await route.fetch()).json();
    await route.fulfill({ json: { ...view, picture: null, svg: null, board: `<b>${view.board}` } });
  });
  await page.goto("#game=mnk");
  await expect(page.locator(".text-board")).toContainText("<b>");
  await press(page, "b2");
  await expectMoves(page, "b2");
});

test("the keyboard alone plays", async ({ page }) => {
  await page.goto("#game=gobblers");
  await page.locator('.board [tabindex="0"]').focus();
  for (const key of ["Enter", "Escape", "Enter", "ArrowRight", "ArrowUp", "Enter"])
    await page.keyboard.press(key);
  await expect.poll(() => movesOf(page)).toHaveLength(1);
  await expect(page.locator(".board :focus")).toHaveCount(1);
  await page.keyboard.press("u");
  await expect(page).toHaveURL(/ply=0/);
  await page.keyboard.press("/");
  await page.keyboard.type("１＠Ｃ３\n");
  await expectMoves(page, "1@c3");
});

test.describe("on a Japanese phone in the dark", () => {
  test.use({ locale: "ja", colorScheme: "dark", viewport: { width: 360, height: 740 }, hasTouch: true });

  test("every page fits, and a finger plays", async ({ page }) => {
    for (const address of ["", "#about=gobblet", "#game=ramsey&analysis=on"]) {
      await page.goto(address);
      await page.reload();
      await expect(page.locator(".picture").first()).toBeVisible();
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    }
    await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
    await page.touchscreen.tap(...(await spot(page, "1-2")));
    await page.locator(".question").getByRole("button", { name: /青/ }).tap();
    await expect(status(page)).toContainText("後手の番です");
    await press(page, "English");
    await expect(status(page)).toContainText("Second player to move");
    await expectMoves(page, "1-2b");
  });
});
