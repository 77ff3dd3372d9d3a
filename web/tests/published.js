/** Published sites for the tests. Every test fails on a console error, or on a request that leaves its site. */

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { host, run } from "./host.js";
import { PROGRAM } from "./server.js";
import { expect, movesOf, press, status, test as served } from "./support.js";

const BUILD = process.env.RETROGRADE_BUILD ?? fileURLToPath(new URL("../../target/browser", import.meta.url));

export const test = served.extend({
  workshop: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const folder = mkdtempSync(join(tmpdir(), "retrograde-"));
      const tables = join(folder, "tables");
      const command = (...words) => run(PROGRAM, tables, words);
      const made = new Map();
      /** Publishes with a module that is quick to build, once for each name. Gives the site's folder. */
      const publish = (name, words, program = PROGRAM) => {
        const out = join(folder, name);
        const all = ["publish", ...words, "--out", out, "--quick", "--quiet", "--build-dir", BUILD];
        if (!made.has(name))
          made.set(
            name,
            run(program, tables, all).then(() => out),
          );
        return made.get(name);
      };
      await use({ folder, command, publish, again: (name) => made.delete(name) });
      rmSync(folder, { recursive: true });
    },
    { scope: "worker" },
  ],
  /** Publishes a site, and hosts it for one test. */
  visit: async ({ workshop, context, server }, use) => {
    const [hosts, addresses] = [[], []];
    context.on("request", (request) => addresses.push(request.url()));
    await use(async (...what) => {
      // The first site compiles the module.
      test.setTimeout(600_000);
      hosts.push(await host(await workshop.publish(...what)));
      return hosts.at(-1);
    });
    const isOwn = (address) =>
      /^(blob|data):/.test(address) ||
      [server, ...hosts.map(({ url }) => url)].some((url) => address.startsWith(url));
    hosts.forEach(({ stop }) => stop());
    expect(addresses.filter((address) => !isOwn(address))).toEqual([]);
  },
});

/** Asks as the page does. */
export function askPage(page, name, request) {
  const ask = async ([name, request]) =>
    (await import("./js/api.js")).api[name](request, new AbortController().signal);
  return page.evaluate(ask, [name, request]);
}

/** Plays the person's side to the end with `point`, as a computer of this level would. */
export async function playOutWith(page, point, game, level) {
  for (;;) {
    await expect(status(page)).toHaveText(/Your move|win|Draw/);
    if (!(await status(page).textContent()).includes("Your move")) return;
    const before = movesOf(page);
    const line = { game, moves: before.join(" ") };
    const { move } = await askPage(page, "move", { ...line, level, seed: 1 });
    const { picture } = await askPage(page, "position", line);
    const clicks = picture?.moves.find((route) => route.move === move).clicks;
    await (clicks ? point(page, ...clicks.map((place) => picture.places[place].name)) : press(page, move));
    const choice = page.locator(`[data-choice="${move}"]`);
    if (await choice.count()) await choice.click();
    await expect.poll(() => movesOf(page)[before.length]).toBe(move);
  }
}
