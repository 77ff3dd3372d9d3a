/** `publish`, and a plain static host for what it writes. */

import { execFile } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { promisify } from "node:util";

const SUB_PATH = "/some/one/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** Runs a program, with the Rust of `WASM_RUST` if that is where the WebAssembly target is. */
export async function run(program, tables, words) {
  const { WASM_RUST, PATH } = process.env;
  const env = { ...process.env, RETROGRADE_TABLES: tables, PATH: WASM_RUST ? `${WASM_RUST}:${PATH}` : PATH };
  return (await promisify(execFile)(program, words, { env, maxBuffer: 1 << 28 })).stdout;
}

/**
 * Serves a folder under a sub-path, with no headers but a file's type. `sent` lists each answer's path and size.
 * Set `ranges` to false for a host that ignores them, and `alter` to change or withhold a file's bytes.
 */
export async function host(folder) {
  const site = { sent: [], ranges: true, alter: (_path, bytes) => bytes };
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const path = pathname.startsWith(SUB_PATH) && (pathname.slice(SUB_PATH.length) || "index.html");
    const stored = path && (await readFile(join(folder, path)).catch(() => null));
    const file = stored && site.alter(path, stored);
    if (!file) return response.writeHead(404).end();
    const [, first, last] = (site.ranges && /^bytes=(\d+)-(\d+)$/.exec(request.headers.range)) || [];
    const body = first ? file.subarray(Number(first), Number(last) + 1) : file;
    site.sent.push({ path, bytes: body.length });
    response.setHeader("content-type", TYPES[extname(path)] ?? "application/octet-stream");
    if (first) response.setHeader("content-range", `bytes ${first}-${last}/${file.length}`);
    response.writeHead(first ? 206 : 200, { "content-length": body.length }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  site.url = `http://127.0.0.1:${server.address().port}${SUB_PATH}`;
  site.stop = () => server.close().closeAllConnections();
  return site;
}
