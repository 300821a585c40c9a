// What the server replies to each verb.

/**
 * @typedef {{genre: string, title?: string, author?: string, grade?: string, id?: string | number,
 *   [field: string]: unknown}} Puzzle
 * @typedef {[rows: number, columns: number]} Size
 * @typedef {Record<string, string[]>} Marks
 * @typedef {{value: string, label: string}} Key
 * @typedef {{name: string, label: string, rule: string}} Rung
 * @typedef {{name: string, help: string, takes: string, default: unknown}} Dial
 * @typedef {{name: string, rules: string, rungs: Rung[], size: Size, grades: string[],
 *   dials: Dial[]}} Genre
 * @typedef {{rung: string, text: string, trivial: boolean, suppose?: string, proof?: Step[],
 *   fish?: string, table?: string[][]}} Step
 * @typedef {{field: string, spots: string[], keys: string[]}} Keypad
 * @typedef {{field: string, name: string, help: string}} Brush
 * @typedef {{draft: Puzzle, size: Size, svg: string, fault: string | null, keypads: Keypad[],
 *   brushes: Brush[], text?: string}} Draft
 */

/**
 * @typedef {{
 *   opening: {run: string, puzzles: Puzzle[]},
 *   genres: {genres: Genre[], cell: number, stylesheet: string},
 *   bank: {puzzles: Puzzle[]},
 *   generate: {puzzles: Puzzle[]},
 *   parse: {puzzles: Puzzle[], faults: string[]},
 *   cards: {cards: {svg: string, size: Size}[]},
 *   layout: {size: Size, places: Marks, keys: Key[], marks: Marks},
 *   draw: {svg: string, solved: boolean, fault?: string | null},
 *   pencil: {marks: Marks},
 *   check: {mistakes: string[], text: string, standing: number},
 *   hint: {mistakes: string[], stages: string[], steps: Step[], focus?: string[], marks?: Marks},
 *   "hint-frame": {svg: string},
 *   explain: {size: Size, steps: Step[], solved: boolean, ending: string},
 *   frame: {svg: string, candidates: Marks},
 *   blank: Draft,
 *   edit: Draft,
 *   verdict: {status: "unique" | "multiple" | "none" | "unknown", heading: string, text: string,
 *     views: Record<string, string>},
 *   forced: {svg: string, text: string},
 *   repair: Draft,
 *   minimize: Draft,
 *   export: {texts: Record<string, string>},
 *   picture: {base64: string},
 *   fish: {fish: string, name: string, bases: string[], covers: string[], svg: string,
 *     views: Record<string, string>, moves: string[], digit?: number,
 *     excess?: Record<string, string>, digits: number[],
 *     said: [string, string][], completions: {covers: string, fish: string}[]},
 *   "find-fish": {found: {digit: number, fish: string | null, name: string, cells: string}[]},
 * }} Replies
 */

export {};
