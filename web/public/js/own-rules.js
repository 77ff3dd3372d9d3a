/** Rules that a visitor wrote. They travel in the page's address, and go with every request about their game. */

import { say } from "./language.js";

/** A request must hold the rules and a game's moves. */
const MOST_BYTES = 48 << 10;
/** Text past the limit still keeps its place in the address, so that it can be cut down after a reload. */
const MOST_UNPACKED_BYTES = 256 << 10;

/** @typedef {{ name: string, text: string, packed: string }} OwnRules */

/** @type {OwnRules | null} */
let inUse = null;

/** @param {OwnRules | null} rules */
export function useRules(rules) {
  inUse = rules;
}

/** @param {unknown} game With any options. */
export function rulesOf(game) {
  const name = typeof game === "string" && game.normalize("NFKC").split(":")[0].trim().toLowerCase();
  return name === inUse?.name ? inUse : null;
}

/** @param {string} text */
export function refuseIfLong(text) {
  if (new Blob([JSON.stringify(text)]).size > MOST_BYTES)
    throw new Error(say("rulesTooLong", MOST_BYTES >> 10));
}

/**
 * Deflates a text and spells it in base64url, or gives nothing if it is too long for a link.
 * @param {string} text
 */
export async function pack(text) {
  const plain = new Blob([text]);
  if (plain.size > MOST_UNPACKED_BYTES) return "";
  // With zlib's checksum, a link that was altered on its way is refused.
  const bytes = await new Response(
    plain.stream().pipeThrough(new CompressionStream("deflate")),
  ).arrayBuffer();
  const binary = Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} packed */
export async function unpack(packed) {
  let size = 0;
  const limit = new TransformStream({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MOST_UNPACKED_BYTES) output.error();
      else output.enqueue(chunk);
    },
  });
  try {
    const binary = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = new Blob([Uint8Array.from(binary, (letter) => letter.charCodeAt(0))]).stream();
    return await new Response(
      bytes.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit),
    ).text();
  } catch {
    throw new Error(size > MOST_UNPACKED_BYTES ? say("rulesTooLong", MOST_BYTES >> 10) : say("rulesGarbled"));
  }
}
