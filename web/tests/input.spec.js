/** Nothing that a person types, pastes or presses is dropped without a word. */

import { excuseRefusals, expect, expectMoves, holdBack, open, press, status, test } from "./support.js";

test("each part of a link that is not used is named", async ({ page, errors }) => {
  const complaints = {
    "#game=ramsey&move=1-2r": /move=1-2r.*moves/,
    "#game=ramsey&n=7": /game=ramsey:n=7/,
    "#game=ramsey&ply=x": /ply=x.*whole number/,
    "#game=ramsey&moves=1-2r&ply=5": /move 5.*move 1/,
    "#game=ramsey&opponent=perfct": /perfct.*perfect/,
    "#game=ramsey&side=3&seed=-1": /side=3.*seed=-1/,
    "#game=ramsey&analysis=maybe": /maybe.*on, off/,
    "#game=ramsey&moves=1-2r&moves=1-3r": /twice/,
    "#gaem=ramsey": /gaem=ramsey/,
    "#about=ramsey:hues=3": /hues/,
    "#about=ramsey:paint=mine": /mine/,
    "?game=ramsey": /after #/,
  };
  for (const [address, complaint] of Object.entries(complaints)) {
    await page.goto(address);
    await expect(page.locator("main > .notice"), address).toContainText(complaint);
  }
  excuseRefusals(errors);
});

test("a link reads in either case, and can turn analysis off", async ({ page }) => {
  await open(page, "#game=mnk&analysis=off&Opponent=Casual");
  await expect(page.getByLabel("Analysis")).not.toBeChecked();
  await expect(page.getByLabel("Opponent")).toHaveValue("casual");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a number field says what is wrong with it", async ({ page, errors }) => {
  await page.goto("#about=ramsey");
  await page.locator("[name=n]").fill("");
  await page.keyboard.type("7-");
  await press(page, "Play");
  await expect(page.getByRole("alert")).toContainText("7-");
  await page.locator("[name=n]").fill("７");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ArrowDown");
  await press(page, "Play");
  await expect(page).toHaveURL(/#game=ramsey:n=5&/);
  excuseRefusals(errors);
});

test("Play works while the examples load, and they do not move it", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  const release = await holdBack(page, "example");
  await page.goto("#about=mnk");
  await page.getByRole("button", { name: "Play", exact: true }).hover();
  await page.mouse.down();
  release();
  await expect(page.locator(".frames .picture")).toHaveCount(3);
  await page.mouse.up();
  await expect(page.locator(".board")).toBeVisible();
});

test("quick keys and quick moves add up, however slow the server", async ({ page }) => {
  await open(page, "#game=connect4&moves=1,2,3,4,5,6,7");
  const release = await holdBack(page, "position");
  for (const key of ["ArrowLeft", "ArrowLeft", "ArrowLeft", "u", "ArrowLeft", "r", "/"])
    await page.keyboard.press(key);
  await page.keyboard.type("7\n7\n");
  release();
  await expectMoves(page, "1 2 3 7 7");
});

test("a pasted game is played from the start, or on request from a pasted position", async ({ page }) => {
  await open(page, "#game=ramsey");
  await page.getByText("Copy or paste a game").click();
  const paste = async (label, text) => {
    await page.getByLabel(label, { exact: true }).fill(text);
    await page.keyboard.press("Enter");
  };
  await paste("Position", "1-2r 3-4b");
  await expect(page).toHaveURL(/position=/);
  await page.getByLabel("Move list").fill("5-6r");
  await press(page, "Load after the pasted position");
  await expect(page.locator(".board .edge:not(.bare)")).toHaveCount(3);
  await paste("Move list", "1-2b");
  await expect(page).toHaveURL(/#game=ramsey&moves=1-2b$/);
  await expect(status(page)).toContainText("Second player to move");
});

test("a move made while the computer thinks is refused aloud", async ({ page }) => {
  await holdBack(page, "move");
  await open(page, "#game=mnk&opponent=casual&side=2");
  await page.locator(".board").click();
  await expect(page.getByRole("alert")).toContainText("Wait for the computer");
});
