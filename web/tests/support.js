/** A server for the tests, and a person's actions at its page. Every test fails on a console error. */

import { test as base, expect } from "@playwright/test";

import { serve } from "./server.js";

export { expect };

export const test = base.extend({
  server: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const { url, stop } = await serve();
      await use(url);
      await stop();
    },
    { scope: "worker" },
  ],
  baseURL: ({ server }, use) => use(server),
  errors: [
    async ({ page }, use) => {
      const errors = [];
      page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
      page.on("pageerror", (error) => errors.push(error.message));
      await use(errors);
      expect(errors).toEqual([]);
    },
    { auto: true },
  ],
});

export const status = (page) => page.locator(".status");
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

export const tab = (page, name) => page.getByRole("tab", { name }).click();

/** Opens an address afresh, and waits for its board. */
export async function open(page, address) {
  await page.goto("about:blank");
  await page.goto(address);
  await expect(page.locator(".board")).toBeVisible();
}

/** Takes the console's reports of refused or failed requests off the list that fails the test. */
export function excuseRefusals(errors) {
  errors.splice(0, Infinity, ...errors.filter((error) => !error.startsWith("Failed to load resource")));
}

/** Holds back the server's answers to some requests until the function that it gives is called. */
export async function holdBack(page, name) {
  let release;
  const released = new Promise((done) => (release = done));
  await page.route(`**/api/${name}`, (route) => released.then(() => route.continue()).catch(() => {}));
  return release;
}

/** The moves in the page's address. */
export function movesOf(page) {
  return new URLSearchParams(new URL(page.url()).hash.slice(1)).get("moves")?.split(",") ?? [];
}

export function expectMoves(page, moves) {
  return expect.poll(() => movesOf(page).join(" ")).toBe(moves);
}

/** Where to point at a place: a cell's centre, or a spot on an edge that no other edge crosses. */
export async function spot(page, name) {
  // Found and measured in one step, since the page may redraw its targets between two.
  const measure = (name) => {
    const shape = document.querySelector(`.target[aria-label="${name}"], .target[aria-label^="${name},"]`);
    if (!shape) return null;
    const box = shape.getBBox();
    const centre = new DOMPoint(box.x + box.width / 2, box.y + box.height / 2);
    const point = shape.tagName === "line" ? shape.getPointAtLength(shape.getTotalLength() * 0.42) : centre;
    const { x, y } = new DOMPoint(point.x, point.y).matrixTransform(shape.getScreenCTM());
    return [x, y];
  };
  return (await page.waitForFunction(measure, name)).jsonValue();
}

export async function click(page, ...names) {
  for (const name of names) await page.mouse.click(...(await spot(page, name)));
}

export async function tap(page, ...names) {
  for (const name of names) await page.touchscreen.tap(...(await spot(page, name)));
}

export async function drag(page, from, to) {
  await page.mouse.move(...(await spot(page, from)));
  await page.mouse.down();
  await page.mouse.move(...(await spot(page, to)), { steps: 3 });
  await page.mouse.up();
}

/** Makes a move of any game with the clicks that its picture gives for it. */
export async function makeMove(page, game, move) {
  const before = movesOf(page);
  const { picture } = await ask(page, "position", { game, moves: before.join(" ") });
  const { clicks } = picture.moves.find((route) => route.move === move);
  await click(page, ...clicks.map((place) => picture.places[place].name));
  const choice = page.locator(`[data-choice="${move}"]`);
  if (await choice.count()) await choice.click();
  await expect.poll(() => movesOf(page)[before.length]).toBe(move);
}

export async function ask(page, name, data) {
  return (await page.request.post(`api/${name}`, { data })).json();
}

/** The page starts a solve only if it seems instant, which depends on the machine. */
export async function solve(page, game) {
  const state = async () => (await ask(page, "solve", { game })).state;
  await expect.poll(state, { timeout: 100_000 }).toBe("ready");
}

/** Plays the person's side to the end, as a computer of this level would. */
export async function playOut(page, game, level) {
  for (;;) {
    await expect(status(page)).toHaveText(/Your move|win|Draw/);
    if (!(await status(page).textContent()).includes("Your move")) return;
    const { move } = await ask(page, "move", { game, moves: movesOf(page).join(" "), level, seed: 1 });
    await makeMove(page, game, move);
  }
}
