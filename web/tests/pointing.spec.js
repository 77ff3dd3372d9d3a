/** One gesture makes one move, and the one that it points at. */

import { click, expect, expectMoves, movesOf, open, press, spot, status, test } from "./support.js";

/** A point on the screen, a share of the way from one vertex to another. */
async function along(page, edge, share) {
  const [from, to] = await Promise.all(edge.split("-").map((vertex) => spot(page, vertex)));
  return from.map((start, axis) => start + (to[axis] - start) * share);
}

/** Moves are made in turn, so once a typed one is on the board, any earlier click has had its effect. */
async function type(page, move) {
  await page.getByLabel("Type a move").fill(move);
  await page.keyboard.press("Enter");
}

const choices = (page) =>
  page.locator("[data-choice]").evaluateAll((all) => all.map((one) => one.dataset.choice));
const EDGES = [1, 2, 3, 4, 5].flatMap((low) =>
  [2, 3, 4, 5, 6].filter((high) => high > low).map((high) => `${low}-${high}`),
);

test.describe("by touch", () => {
  test.use({ viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true });

  test("a tap anywhere along any edge asks about that edge, and plays nothing", async ({ page }) => {
    await open(page, "#game=ramsey");
    const blank = await page.locator(".board").boundingBox();
    for (const edge of EDGES) {
      const [from, to] = [await along(page, edge, 0), await along(page, edge, 1)];
      for (const share of [0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8]) {
        await page.touchscreen.tap(...from.map((start, axis) => start + (to[axis] - start) * share));
        const offered = await choices(page);
        if (!offered.includes(edge)) expect(offered, `${edge} at ${share}`).toEqual([`${edge}r`, `${edge}b`]);
        await page.touchscreen.tap(blank.x + 20, blank.y + blank.height - 20);
      }
    }
    await type(page, "1-2r");
    await expectMoves(page, "1-2r");
  });

  test("a tap on a crossing asks which edge, and then which colour", async ({ page }) => {
    await open(page, "#game=ramsey&moves=1-2r,2-5r");
    await page.touchscreen.tap(...(await along(page, "1-5", 0.5)));
    expect((await choices(page)).sort()).toEqual(["1-5", "3-6"]);
    await page.locator('[data-choice="1-5"]').tap();
    await page.getByRole("button", { name: "Blue" }).tap({ position: { x: 70, y: 8 } });
    await expectMoves(page, "1-2r 2-5r 1-5b");
  });

  test("every one of Kayles' targets is as large as a fingertip", async ({ page }) => {
    for (const pins of [12, 63]) {
      await open(page, `#game=kayles:pins=${pins}`);
      const sides = await page
        .locator(".target")
        .evaluateAll((all) => all.map((one) => one.getBoundingClientRect().width));
      expect(sides).toHaveLength(2 * pins - 1);
      expect(Math.min(...sides)).toBeGreaterThan(36);
    }
    await page.touchscreen.tap(...(await spot(page, "7-8")));
    await expectMoves(page, "7-8");
  });
});

test("a click along a coloured edge plays no edge that crosses it", async ({ page }) => {
  await open(page, "#game=sim&moves=1-4r");
  const [from, to] = [await along(page, "1-4", 0), await along(page, "1-4", 1)];
  for (let share = 0.12; share < 0.9; share += 0.04)
    await page.mouse.click(from[0] + 3, from[1] + (to[1] - from[1]) * share);
  await type(page, "1-2");
  await expectMoves(page, "1-4r 1-2b");
});

test("a double click plays one move, on the board or in a list", async ({ page }) => {
  await open(page, "#game=connect4");
  const column = await spot(page, "4");
  await page.mouse.click(...column);
  await expectMoves(page, "4");
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await type(page, "1");
  await expectMoves(page, "4 1");

  await open(page, "#game=mnk&analysis=on");
  await page.locator(".rated button").first().click();
  await expect(page.locator(".rated button")).toHaveCount(8);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await type(page, "b3");
  await expect.poll(() => movesOf(page).slice(1)).toEqual(["b3"]);
});

test("the chart of a finished game stays where it is", async ({ page }) => {
  for (const width of [1280, 390]) {
    await page.setViewportSize({ width, height: 800 });
    await open(page, "#game=mnk&analysis=on&moves=a1,a2,b2,a3,c3");
    await expect(page.locator(".chart .exact, .chart .mistake")).toHaveCount(6);
    await expect(page.locator(".table-card")).toBeHidden();
    await page.locator(".chart").scrollIntoViewIfNeeded();
    const before = await page.locator(".chart").boundingBox();
    await page.locator(".chart .stop").nth(2).click();
    await expect(page.locator(".rated button")).toHaveCount(7);
    expect(await page.locator(".chart").boundingBox()).toEqual(before);
  }
});

test("a move may be the beginning of a longer one, or have no click at all", async ({ page }) => {
  await page.route("**/api/position", async (route) => {
    const view = await (await route.fetch()).json();
    const place = (name) => view.picture.places.findIndex((place) => place.name === name);
    const routes = { a1: ["a1", "a2"], c3: ["a1", "a2", "b2", "c3"] };
    view.picture.moves = view.picture.moves
      .filter(({ move }) => !["a2", "b1"].includes(move))
      .map((route) => ({ ...route, clicks: routes[route.move]?.map(place) ?? route.clicks }));
    await route.fulfill({ json: view });
  });
  await open(page, "#game=mnk");
  // A click that strays from the move in hand only gives it up.
  await click(page, "a1", "a2", "b3");
  await click(page, "a1", "a2", "b2", "c3");
  await expectMoves(page, "c3");
  await press(page, "Undo");
  await expect(status(page)).toContainText("First player");
  await click(page, "a1", "a2");
  await page.locator('[data-choice="a1"]').click();
  await expectMoves(page, "a1");
  await press(page, "b1");
  await expectMoves(page, "a1 b1");
});
