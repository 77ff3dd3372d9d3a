/**
 * Runs a site's WebAssembly module, and gives it a clock and the bytes of tables. `src/api/browser` is the other side.
 * It imports nothing, so that the page can start it again from memory when there is no network.
 */

/** @import { Site } from "../types.js" */

const MOST_FETCHED_BYTES = 192e6;
/** Ranges are widened to this. What is read next mostly lies beside the last, and a round trip costs more than the bytes. */
const GRAIN_BYTES = 16384;
/** A strategy reads most of a table, so it fetches whole parts and waits for each. */
const READS_ALL = "strategy";

/** @type {{ memory: WebAssembly.Memory, main: (argc: number, argv: number) => void, answer: (length: number) => void }} */
let program;
/** @type {Site} */
let site;
let base = "";
/** @type {Promise<any>} The module's news about the site. */
let started;

/** @type {Map<string, Uint8Array>} The tables that are here whole, by their number. */
const held = new Map();
/** @type {Map<string, Uint8Array>} Whole parts by their address, and ranges by that and their own. */
const fetched = new Map();
let fetchedBytes = 0;
/** @type {Map<string, Promise<void>>} */
const fetching = new Map();
/** @type {Set<number>} The requests that the page still waits for. */
const wanted = new Set();

/**
 * @typedef {object} Piece The `wanted` bytes of a part, and the range from `start` to `end` that is fetched for them.
 * @property {string} url
 * @property {number} size The whole part's.
 * @property {[from: number, to: number]} wanted
 * @property {number} start
 * @property {number} end
 */

/** The call into the module that is under way. */
let call = {
  id: 0,
  request: new Uint8Array(),
  mayWait: false,
  lacks: /** @type {Piece[]} */ ([]),
  news: /** @type {any} */ (null),
};

/** @type {(piece: Piece) => string} */
const keyOf = ({ url, start, end }) => `${url} ${start}-${end}`;

/** @param {Piece} piece */
function atHand(piece) {
  const [from, to] = piece.wanted;
  const whole = fetched.get(piece.url)?.subarray(from, to);
  return whole ?? fetched.get(keyOf(piece))?.subarray(from - piece.start, to - piece.start);
}

/** @type {(table: bigint, offset: number, length: number) => Piece[]} */
function piecesOf(table, offset, length) {
  const { folder, bytes, part_bytes: most } = site.tables[numberOf(table)];
  /** @type {Piece[]} */
  const pieces = [];
  for (let first = offset - (offset % most); first < offset + length; first += most) {
    const [from, to] = [Math.max(0, offset - first), Math.min(most, offset + length - first)];
    const url = new URL(`${folder}/${first / most}.bin`, base).href;
    const size = Math.min(most, bytes - first);
    // Grains are counted from the part's end, since a table's directory and opening positions come last.
    const start = Math.max(0, size - Math.ceil((size - from) / GRAIN_BYTES) * GRAIN_BYTES);
    const end = size - Math.floor((size - to) / GRAIN_BYTES) * GRAIN_BYTES;
    pieces.push({ url, size, wanted: [from, to], start, end });
  }
  return pieces;
}

/** @type {(piece: Piece, status: number, body: ArrayBuffer) => void} A host may send the whole part for a range. */
function receive(piece, status, body) {
  const expected = { 200: piece.size, 206: piece.end - piece.start }[status];
  if (body.byteLength !== expected) throw { file: piece.url, status };
  fetched.set(status === 200 ? piece.url : keyOf(piece), new Uint8Array(body));
  fetchedBytes += body.byteLength;
}

function forgetFetched() {
  fetched.clear();
  fetchedBytes = 0;
}

/** @type {Promise<unknown> | null} The first fetch shows whether the host sends ranges. */
let firstFetch = null;
let sendsRanges = true;

/** @param {Piece} piece */
async function fetchPiece(piece) {
  await firstFetch;
  const key = sendsRanges ? keyOf(piece) : piece.url;
  const load = async () => {
    const range = `bytes=${piece.start}-${piece.end - 1}`;
    const unreached = () => Promise.reject({ file: piece.url, status: 0 });
    // A browser's cache takes the requests for one address one at a time.
    const response = await fetch(
      piece.url,
      sendsRanges ? { headers: { range }, cache: "no-store" } : {},
    ).catch(unreached);
    receive(piece, response.status, await response.arrayBuffer().catch(unreached));
    sendsRanges &&= response.status === 206;
  };
  if (atHand(piece)) return;
  if (!fetching.has(key))
    fetching.set(
      key,
      load().finally(() => fetching.delete(key)),
    );
  firstFetch ??= fetching.get(key)?.catch(() => {}) ?? null;
  await fetching.get(key);
}

/** @param {Piece} piece */
function fetchPartNow(piece) {
  if (fetchedBytes > MOST_FETCHED_BYTES) forgetFetched();
  const request = new XMLHttpRequest();
  request.open("GET", piece.url, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
    receive(piece, request.status, request.response);
  } catch {
    // The usual way tries again, and reports the failure.
    call.mayWait = false;
  }
}

/** @type {(table: bigint) => string} */
const numberOf = (table) => String(BigInt.asUintN(64, table));
/** @type {(pointer: number, length: number) => Uint8Array<ArrayBuffer>} */
const memoryAt = (pointer, length) => new Uint8Array(program.memory.buffer, pointer >>> 0, length >>> 0);

const host = {
  now: () => performance.now(),
  /** @type {(pointer: number, length: number, target: number, room: number) => number} */
  normalise(pointer, length, target, room) {
    const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(memoryAt(pointer, length));
    const normal = new TextEncoder().encode(text.normalize("NFKC"));
    if (normal.length <= room) memoryAt(target, room).set(normal);
    return normal.length;
  },
  /** @type {(pointer: number) => void} */
  take_request: (pointer) => memoryAt(pointer, call.request.length).set(call.request),
  /** @type {(pointer: number, length: number) => void} */
  tell(pointer, length) {
    const news = JSON.parse(new TextDecoder().decode(memoryAt(pointer, length)));
    if (news.solving) postMessage({ id: call.id, ...news });
    else call.news = news;
  },
  /** @type {(table: bigint) => number} */
  table_bytes: (table) => held.get(numberOf(table))?.length ?? site.tables[numberOf(table)]?.bytes ?? 0,
  /** @type {(table: bigint) => boolean} */
  is_distant: (table) => !held.has(numberOf(table)) && numberOf(table) in site.tables,
  /** @type {(table: bigint, offset: number, pointer: number, length: number) => number} */
  read_table(table, offset, pointer, length) {
    const [whole, target] = [held.get(numberOf(table)), memoryAt(pointer, length)];
    if (whole) return (target.set(whole.subarray(offset, offset + length)), 0);
    const pieces = length ? piecesOf(table, offset, length) : [];
    for (const piece of pieces) if (call.mayWait && !atHand(piece)) fetchPartNow(piece);
    const lacks = pieces.filter((piece) => !atHand(piece));
    call.lacks.push(...lacks);
    // Opening a table reads its start and then its end.
    if (lacks.length && offset === 0) call.lacks.push(...piecesOf(table, host.table_bytes(table) - 1, 1));
    if (lacks.length) return 1;
    let place = 0;
    for (const piece of pieces) {
      target.set(atHand(piece) ?? [], place);
      place += piece.wanted[1] - piece.wanted[0];
    }
    return 0;
  },
  /** @type {(table: bigint, pointer: number, length: number) => void} */
  keep_table(table, pointer, length) {
    const bytes = memoryAt(pointer, length).slice();
    held.set(numberOf(table), bytes);
    postMessage({ id: call.id, table: [numberOf(table), bytes] });
  },
};

/**
 * One call into the module. The page is told when it begins and ends, since only the page can stop it.
 * @type {(id: number, request: { name: string, body: unknown, may_be_slow: boolean }) => typeof call}
 */
function ask(id, request) {
  const bytes = new TextEncoder().encode(JSON.stringify(request));
  call = { id, request: bytes, mayWait: request.name === READS_ALL, lacks: [], news: null };
  postMessage({ running: id });
  program.answer(bytes.length);
  postMessage({ running: 0 });
  return call;
}

/** @type {(id: number, request: Parameters<typeof ask>[1]) => Promise<unknown>} */
async function answer(id, request) {
  const opened = await started;
  if (opened.refusal) return opened;
  if (fetchedBytes > MOST_FETCHED_BYTES) forgetFetched();
  while (wanted.has(id)) {
    const { lacks, news } = ask(id, request);
    // A block that failed its checksum may arrive whole next time.
    if (!lacks.length && news.refusal) forgetFetched();
    if (!lacks.length) return news;
    await Promise.all(lacks.map(fetchPiece));
  }
}

/** @param {WebAssembly.Module} module */
async function start(module) {
  program = /** @type {any} */ ((await WebAssembly.instantiate(module, { host })).exports);
  program.main(0, 0);
  return ask(0, { name: "site", body: site, may_be_slow: false }).news;
}

onmessage = async ({ data }) => {
  if (data.module) {
    ({ site, base } = data);
    started = start(data.module);
  }
  if (data.table) held.set(data.table[0], data.table[1]);
  if (data.unwanted) wanted.delete(data.unwanted);
  if (!data.request) return;
  wanted.add(data.id);
  const news = await answer(data.id, data.request).catch((error) =>
    error.file ? { unfetched: error } : { crash: call.news?.panic ?? String(error) },
  );
  wanted.delete(data.id);
  postMessage({ id: data.id, news });
};
