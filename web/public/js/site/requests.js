/** A published site's stand-in for the server: it hands each request to a worker, or reads the answer from a file. */

/** @import { Site, TableStatus } from "../types.js" */

import { local, say } from "../language.js";
import { Lane } from "./lane.js";

const [LONGEST_REQUEST_SECONDS, LONGEST_SOLVE_SECONDS] = [120, 3600];
/** Tables that were solved here are kept until they take this much. */
const MOST_TABLE_BYTES = 64e6;

/** @type {(file: string, status: number) => Error} */
const unfetched = (file, status) => new Error(status ? say("fileMissing", file) : say("noNetwork"));

/** @type {(file: string, options?: RequestInit) => Promise<Blob>} */
async function download(file, options) {
  const unreached = () =>
    Promise.reject(options?.signal?.aborted ? options.signal.reason : unfetched(file, 0));
  const response = await fetch(file, options).catch(unreached);
  if (!response.ok) throw unfetched(file, response.status);
  return response.blob().catch(unreached);
}

/** @param {string} file */
async function compile(file) {
  const packed = await download(file);
  const bytes = new Response(packed.stream().pipeThrough(new DecompressionStream("gzip")), {
    headers: { "content-type": "application/wasm" },
  });
  return WebAssembly.compileStreaming(bytes).catch((error) => {
    throw new Error(say("moduleRefused", error.message));
  });
}

/** @param {any} news */
function answerOf({ answer, refusal, unfetched: lack, overdue, crash }) {
  if (refusal) throw new Error(local(refusal.message));
  if (lack) throw unfetched(lack.file, lack.status);
  if (overdue || crash !== undefined) throw new Error(overdue ?? say("crashed", crash));
  return answer;
}

export class SiteRequests {
  /** @type {Map<string, Promise<void>>} */
  #smallTables = new Map();
  /** @type {{ game: string, stop: AbortController, begun: Promise<unknown>, status?: TableStatus, failure?: unknown } | null} */
  #solve = null;
  /** @type {Promise<SiteRequests> | null} */
  #editor = null;
  #equipment;
  #site;
  #tables;
  #lanes;

  /** @param {string} manifest The address of `site.json`. */
  static async open(manifest) {
    const script = download(new URL("worker.js", import.meta.url).href);
    const described = download(manifest, { cache: "no-cache" }).then(async (file) =>
      JSON.parse(await file.text()),
    );
    const [site, module, code] = await Promise.all([
      described,
      described.then((site) => compile(site.module)),
      script,
    ]);
    // Where the browser allows it, the site then also loads with no network.
    navigator.serviceWorker?.register("offline.js").catch(() => {});
    return new SiteRequests({
      script: URL.createObjectURL(new Blob([code], { type: "text/javascript" })),
      opening: { module, site, base: document.baseURI },
      tables: new Map(),
    });
  }

  /** @param {import("./lane.js").Equipment} equipment */
  constructor(equipment) {
    this.#equipment = equipment;
    this.#site = equipment.opening.site;
    this.#tables = equipment.tables;
    const lane = (seconds = LONGEST_REQUEST_SECONDS) => new Lane(equipment, seconds);
    // So that the board, the computer's move, the analysis and a solve never wait for one another.
    this.#lanes = {
      quick: lane(),
      move: lane(),
      table: lane(),
      search: lane(),
      solve: lane(LONGEST_SOLVE_SECONDS),
    };
  }

  /** @type {(name: string, body: any, signal?: AbortSignal) => Promise<any>} */
  async call(name, body, signal) {
    const { editor_module: file } = this.#site;
    if (file && (name === "library" || body?.rules !== undefined))
      return (await this.#openEditor(file)).call(name, body, signal);
    const published = this.#site.games.find((game) => game.name === body?.game && !body.rules);
    const table = name === "example" ? null : this.#fetchIfSmall(published?.table);
    if (name !== "position") await table;
    if (name === "report") return this.#report(published, body, signal);
    const isSolveOf = this.#solve?.game === JSON.stringify(body);
    if (name === "solve" && !(isSolveOf && this.#solve?.status?.state === "solving"))
      return this.#startSolve(body);
    if (name === "cancel" && isSolveOf) this.#stopSolve();
    else if (isSolveOf && (name === "table" || name === "solve")) return this.#solveStatus();
    const answer = await this.#ask(name === "cancel" ? "table" : name, body, signal);
    return name === "games" ? { ...answer, published: this.#site.games.map(({ name }) => name) } : answer;
  }

  /** @param {string} file The module that reads rules. */
  #openEditor(file) {
    const { script, opening } = this.#equipment;
    const site = { ...this.#site, editor_module: null, games: [] };
    this.#editor ??= compile(file).then(
      (module) => new SiteRequests({ script, opening: { ...opening, module, site }, tables: new Map() }),
      (error) => {
        this.#editor = null;
        throw error;
      },
    );
    return this.#editor;
  }

  /** @type {SiteRequests["call"]} */
  async #ask(name, body, signal) {
    const { quick, move, table, search } = this.#lanes;
    const first =
      name === "example" ? { slow: true } : await quick.ask({ name, body, may_be_slow: false }, signal);
    const lane = { move, table }[name] ?? search;
    return answerOf(first.slow ? await lane.ask({ name, body, may_be_slow: true }, signal) : first);
  }

  /** @param {string | null} [number] */
  #fetchIfSmall(number) {
    if (!number || !this.#site.tables[number].is_small) return null;
    const { folder, bytes } = this.#site.tables[number];
    const load = async () => {
      const file = await download(`${folder}/0.bin`);
      if (file.size === bytes) this.#tables.set(number, new Uint8Array(await file.arrayBuffer()));
    };
    // After a failure the worker tries for itself, and reports it.
    if (!this.#smallTables.has(number))
      this.#smallTables.set(
        number,
        load().catch(() => {}),
      );
    return this.#smallTables.get(number);
  }

  /** @type {(game: Site["games"][0] | undefined, body: { kind: string, language: string }, signal?: AbortSignal) => Promise<{ html: string }>} */
  async #report(game, { kind, language }, signal) {
    const file = game?.reports[`${kind}-${language}`];
    if (!file) throw new Error(say("noReport"));
    return { html: await (await download(file, { signal })).text() };
  }

  #stopSolve() {
    this.#solve?.stop.abort();
    this.#solve = null;
    this.#lanes.solve.restart();
  }

  /** @param {object} body A solve of any other game stops, since its visitor has moved on. */
  #startSolve(body) {
    this.#stopSolve();
    const { promise: begun, resolve: begin } = Promise.withResolvers();
    const solve = (this.#solve = { game: JSON.stringify(body), stop: new AbortController(), begun });
    const note = (/** @type {object} */ news) => begin(Object.assign(solve, news));
    const notify = (/** @type {any} */ { solving, table }) =>
      table ? this.#keep(table) : note({ status: solving });
    this.#lanes.solve
      .ask({ name: "solve", body, may_be_slow: true }, solve.stop.signal, notify)
      .then((news) => note({ status: answerOf(news) }))
      .catch((failure) => note({ failure }))
      .finally(() => solve === this.#solve && this.#lanes.solve.restart());
    return this.#solveStatus();
  }

  async #solveStatus() {
    const solve = this.#solve;
    await solve?.begun;
    if (!solve?.failure) return solve?.status;
    if (solve === this.#solve) this.#solve = null;
    throw solve.failure;
  }

  /** @param {[number: string, bytes: Uint8Array]} table */
  #keep([number, bytes]) {
    const solved = [...this.#tables].filter(([known]) => !(known in this.#site.tables));
    if (solved.reduce((sum, [, kept]) => sum + kept.length, 0) > MOST_TABLE_BYTES) {
      solved.forEach(([known]) => this.#tables.delete(known));
      Object.values(this.#lanes).forEach((lane) => lane === this.#lanes.solve || lane.restart());
    }
    this.#tables.set(number, bytes);
  }
}
