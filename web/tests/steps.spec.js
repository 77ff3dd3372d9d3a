/** Turns of several steps, or of none, by touch in the games that are rules files. */

import { ask, expect, expectMoves, open, press, status, tap, test } from "./support.js";

test.use({ viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true });

test("a mill waits for the man that it takes, and a stray tap plays nothing", async ({ page }) => {
  await open(page, "#game=morris&moves=a1,b2,d1,d2");
  await tap(page, "g1");
  await expect(page.locator(".target.open")).toHaveCount(2);
  await expect(page.locator(".question")).toContainText("marked place");
  await tap(page, "g7", "g1", "d2");
  await expectMoves(page, "a1 b2 d1 d2 g1xd2");
});

test("an amazon moves, and shoots at the cell that it left", async ({ page }) => {
  await open(page, "#game=amazons:width=5,height=5");
  await tap(page, "a1", "c3", "a1");
  await expectMoves(page, "a1-c3/a1");
});

test("a shape's cells come in any order, and the step after it is optional", async ({ page }) => {
  await open(page, "#game=l-game");
  await tap(page, "c4", "d2", "c3", "c2");
  await page.locator(".question button").tap();
  await expectMoves(page, "c2-d2-c3-c4");
  await press(page, "Undo");
  await expect(status(page)).toContainText("First player");
  await tap(page, "d2", "c4", "c2", "c3", "a4", "a1");
  await expectMoves(page, "c2-d2-c3-c4/a4-a1");
});

test("whoever closes a box moves again", async ({ page }) => {
  await open(page, "#game=dots-and-boxes&moves=a2,b1,b3");
  await tap(page, "c2");
  await expect(page.locator(".board .piece.blue")).toHaveCount(1);
  await expect(status(page)).toContainText("Second player to move");
});

test("Othello dots its legal cells, and offers a pass when there are none", async ({ page }) => {
  const game = "othello:width=4,height=4";
  await open(page, `#game=${game}`);
  await expect(page.locator(".opening")).toHaveCount(4);
  const beforePass = async (line) => {
    const { moves } = await ask(page, "position", { game, moves: line.join(" ") });
    if (moves.includes("pass")) return line;
    for (const move of moves) {
      const found = await beforePass([...line, move]);
      if (found) return found;
    }
  };
  const line = await beforePass([]);
  await open(page, `#game=${game}&moves=${line}`);
  await page.getByRole("button", { name: "Pass" }).tap();
  await expectMoves(page, `${line.join(" ")} pass`);
});

test("Hex shows each player's borders, and lights the group that joins them", async ({ page }) => {
  await open(page, "#game=hex:side=4&moves=b1,a1,d1,a2,b2,a3,b3,c1");
  await expect(page.locator(".border.red")).toHaveCount(2);
  await expect(page.locator(".border.blue")).toHaveCount(2);
  await tap(page, "b4");
  await expect(status(page)).toContainText("First player wins");
  await expect(page.locator(".hexagon.lit")).toHaveCount(4);
});
