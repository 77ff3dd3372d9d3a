/**
 * What the server sends. `/api/openapi.json` describes each field.
 *
 * @typedef {{ en: string, ja: string | null }} Words
 * @typedef {1 | 2} Player
 * @typedef {[number, number]} Point
 *
 * @typedef {object} OptionSpec
 * @property {string} name
 * @property {"number" | "choice" | "text"} kind
 * @property {string} default
 * @property {Words} label
 * @property {Words} hint
 * @property {number} [min]
 * @property {number} [max]
 * @property {string[]} [choices]
 * @property {Record<string, Words>} [labels]
 *
 * @typedef {object} Definition
 * @property {string} name
 * @property {Words} title
 * @property {Words} summary
 * @property {Words[]} rules
 * @property {Words} notation
 * @property {OptionSpec[]} options
 * @property {{ digest: string, problem: string | null }} [file] Of a served rules file.
 * @property {true} [editable] Whether the editor can start from its rules.
 *
 * @typedef {{ message: Words, line: number | null, column: number | null }} Problem In a rules file.
 *
 * @typedef {object} Site As `src/api/site.rs` describes it.
 * @property {string} module
 * @property {string | null} editor_module
 * @property {{ name: string, table: string | null, reports: Record<string, string> }[]} games
 * @property {Record<string, { folder: string, bytes: number, part_bytes: number, is_small: boolean }>} tables
 *
 * @typedef {{ shape: string, ink: string, size: number, label: Words | null, count: number }} Piece
 *
 * @typedef {object} Place
 * @property {string} name
 * @property {Point} at
 * @property {"cell" | "hexagon" | "point" | "hole" | "slot" | "area" | "vertex" | "edge"} form
 * @property {boolean} lit
 * @property {Piece[]} pieces
 * @property {number} [side]
 * @property {Point} [size]
 * @property {Point} [from]
 * @property {Point} [to]
 * @property {string | null} [ink]
 *
 * @typedef {{ move: string, clicks: number[], unordered?: number, caption: Words | null, ink: string | null }} Clicks
 * @typedef {{ width: number, height: number, shared_pieces: boolean, places: Place[], moves: Clicks[] }} Picture
 *
 * @typedef {{ game: string, position?: string, moves: string }} Line
 *
 * @typedef {object} View
 * @property {string} game
 * @property {string} position
 * @property {{ move: string, player: Player }[]} played
 * @property {Player} to_move
 * @property {boolean} finished
 * @property {Player | null} winner
 * @property {number | null} margin
 * @property {boolean} repetition
 * @property {Words | null} ending
 * @property {Words[]} warnings
 * @property {string[]} moves
 * @property {string} board
 * @property {Picture | null} picture
 * @property {string | null} svg
 *
 * @typedef {object} Verdict A proven `value`, or else an estimated `score`.
 * @property {"win" | "loss" | "draw" | null} value
 * @property {number | null} remoteness
 * @property {number | null} score
 * @property {number | null} margin In a scored game, where it is proven.
 *
 * @typedef {Verdict & { move: string, grundy: number | null, repetition: boolean, endless?: Verdict }} RatedMove
 * @typedef {{ name: string, grundy: number }} Part
 * @typedef {Verdict & { grundy: number | null, parts: Part[], from_table: boolean, depth: number | null, settled: boolean, moves: RatedMove[], line: string[] }} Analysis
 *
 * @typedef {{ best: Verdict, played: Verdict, grade: string, better: string[], cost: number | null }} Judgement
 * @typedef {Judgement & { move: string, player: Player, live: Judgement | null, settled: boolean }} ReviewedMove
 *
 * @typedef {object} TableStatus
 * @property {"ready" | "missing" | "solving"} state
 * @property {{ positions: number, memory: number, seconds: number } | null} estimate
 * @property {boolean} fits
 * @property {{ label: Words, done: number, total: number | null } | null} progress
 * @property {string | null} problem
 * @property {Words | null} problem_message
 *
 * @typedef {{ moves: string[], answer: number, alike: string[], remoteness: number }} Branch
 * @typedef {{ winner: Player, positions: number, branches: Branch[] }} StrategyStep
 */

export {};
