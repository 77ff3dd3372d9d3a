/** The part of the URL after `#`, which holds the whole game so that reloading and sharing work. */

/** @import { Definition, Line, Player } from "./types.js" */

import { say } from "./language.js";
import { rulesOf } from "./own-rules.js";

export const OPPONENTS = /** @type {const} */ (["casual", "lookahead", "perfect", "human"]);
const SWITCH = { on: true, off: false, true: true, false: false, yes: true, no: false, 1: true, 0: false };
const SIDES = /** @type {const} */ ({ 1: 1, 2: 2 });
const SITTING_FIELDS = ["game", "position", "moves", "ply", "opponent", "side", "seed", "analysis", "you"];

/**
 * @typedef {Player | "both"} Seat The side that the person at the screen plays.
 *
 * @typedef {object} Sitting
 * @property {string} game With its options.
 * @property {string} position Where the moves are played from; empty for the start.
 * @property {string[]} moves
 * @property {number} ply How many of the moves are on the board. The rest can be redone.
 * @property {(typeof OPPONENTS)[number]} opponent
 * @property {Player} side The person's side against the computer.
 * @property {number} seed
 * @property {boolean} analysis
 * @property {Seat | null} you The seat in which a finished game was played, if the opponent changed since.
 */

export function newSeed() {
  return Math.floor(Math.random() * 1e6);
}

/** @param {string | null} name */
export function opponentNamed(name) {
  return OPPONENTS.find((opponent) => opponent === name);
}

/** @type {(sitting: Sitting) => Seat} */
export const seatOf = ({ opponent, side }) => (opponent === "human" ? "both" : side);

/** @type {(sitting: Sitting, plies: number) => Line} */
export function lineOf({ game, position, moves }, plies) {
  return { game, position: position || undefined, moves: moves.slice(0, plies).join(" ") };
}

/** @param {string} text */
export const folded = (text) => text.normalize("NFKC").trim().toLowerCase();

/** An address as it was written, with a complaint for each part of it that is not used. */
export class Address {
  /** @type {string[]} */
  complaints = [];
  /** @type {Map<string, string>} */
  #fields = new Map();

  /** @param {{ hash: string, search: string }} url */
  constructor({ hash, search }) {
    for (const [written, value] of new URLSearchParams(hash.slice(1))) {
      const name = folded(written);
      if (this.#fields.has(name)) this.complaints.push(say("fieldTwice", name));
      else this.#fields.set(name, value);
    }
    if (!this.#fields.size && new URLSearchParams(search).has("game"))
      this.complaints.push(say("queryForHash"));
  }

  /** Whether it asks for a board, and not for a game's own page. */
  get plays() {
    return this.#fields.has("game");
  }

  get edits() {
    return !this.plays && this.#fields.has("edit");
  }

  /** The packed text of the game's rules, if the address holds them. */
  get rules() {
    return this.#fields.get("rules");
  }

  /** The game with its options, unless this is the front page. */
  get game() {
    return this.#fields.get("game") ?? this.#fields.get("edit") ?? this.#fields.get("about");
  }

  /** @param {Definition} [definition] The game that the address names. */
  noteUnknownFields(definition) {
    const known = this.plays ? SITTING_FIELDS : [this.edits ? "edit" : definition ? "about" : "game"];
    for (const [name, value] of this.#fields) {
      if (known.includes(name) || (name === "rules" && this.game !== undefined)) continue;
      const written = value ? `${name}=${value}` : name;
      const isOption = definition?.options.some((option) => option.name === name);
      const mended = `${known[0]}=${this.game}${this.game?.includes(":") ? "," : ":"}${written}`;
      const advice = isOption ? say("optionInName", mended) : say("knownFields", known.join(", "));
      this.complaints.push(`${say("unusedField", written)} ${advice}`);
    }
  }

  /**
   * @template T
   * @param {string} name
   * @param {(value: string) => T | undefined} meaning
   * @param {string} expected
   */
  #read(name, meaning, expected) {
    const value = this.#fields.get(name);
    if (value === undefined) return undefined;
    const meant = meaning(folded(value));
    if (meant === undefined) {
      this.complaints.push(`${say("unusedField", `${name}=${value}`)} ${say("expected", expected)}`);
    }
    return meant;
  }

  /** @returns {Sitting} */
  readSitting() {
    /** @type {<T>(meanings: Record<string, T>) => (value: string) => T | undefined} */
    const among = (meanings) => (value) => new Map(Object.entries(meanings)).get(value);
    const whole = (/** @type {string} */ value) => (/^\d{1,15}$/.test(value) ? Number(value) : undefined);
    return {
      game: this.game ?? "",
      position: this.#fields.get("position") ?? "",
      moves: (this.#fields.get("moves") ?? "").split(",").filter(Boolean),
      ply: this.#read("ply", whole, say("wholeNumber")) ?? Infinity,
      opponent: this.#read("opponent", opponentNamed, OPPONENTS.join(", ")) ?? "human",
      side: this.#read("side", among(SIDES), "1, 2") ?? 1,
      seed: this.#read("seed", whole, say("wholeNumber")) ?? newSeed(),
      analysis: this.#read("analysis", among({ ...SWITCH, "": true }), "on, off") ?? false,
      you:
        this.#read(
          "you",
          among(/** @type {Record<string, Seat>} */ ({ ...SIDES, both: "both" })),
          "1, 2, both",
        ) ?? null,
    };
  }
}

/**
 * A link with these fields, leaving the punctuation of names and moves readable. A visitor's own game brings its rules.
 * @param {Record<string, string | number | false | null | undefined>} fields
 */
export function link(fields) {
  const escape = (/** @type {unknown} */ value) =>
    encodeURIComponent(String(value)).replace(/%(3A|2C|3D|40|2F)/g, decodeURIComponent);
  const rules = fields.rules ?? rulesOf(fields.game ?? fields.about ?? fields.edit)?.packed;
  const given = Object.entries({ ...fields, rules }).filter(([, value]) => value || value === 0);
  return "#" + given.map(([name, value]) => `${name}=${escape(value)}`).join("&");
}

/** @param {Sitting} sitting */
export function sittingLink(sitting) {
  const { game, position, moves, ply, opponent, side, seed, analysis, you } = sitting;
  return link({
    game,
    ...(opponent !== "human" && { opponent, side, seed }),
    you: you !== seatOf(sitting) && you,
    analysis: analysis && "on",
    position,
    moves: moves.join(","),
    ply: ply < moves.length && ply,
  });
}

/**
 * Splits `name:option=value,…`.
 * @param {string} game
 */
export function splitName(game) {
  const [, name, list] = /^([^:]*):?(.*)$/s.exec(game.normalize("NFKC")) ?? [];
  const options = [...list.matchAll(/([^,=]+)=([^,]*)/g)].map(([, option, value]) => [
    folded(option),
    value.trim(),
  ]);
  return { name: folded(name), options: new Map(/** @type {[string, string][]} */ (options)) };
}
