// What outlives the page: links and saved progress. Every later release must still read version 1 of both.

import { Game } from "./game.js";
import { countIn } from "./rules.js";

/** @import { Move, Tables } from "./rules.js" */
/** @typedef {"won" | "perfect" | null} Medal */

const VERSION = "1";
const LETTERS = "abcdefghijklmnopqrstuvwxyz";

/** A letter for each one aboard, by file order. @param {Tables} tables @param {number} load */
const writeLoad = (tables, load) =>
  tables.cast.map((who, index) => LETTERS[index].repeat(countIn(who, load))).join("");

/** Each load, then the digit of the place where it lands: "ac1a0". @param {Tables} tables @param {Move[]} moves */
const writeMoves = (tables, moves) => moves.map(({ load, to }) => writeLoad(tables, load) + to).join("");

/** NaN, which is no load, unless it is spelled as `writeLoad` would. @param {Tables} tables @param {string} word */
function readLoad(tables, word) {
  const load = [...word].reduce((sum, letter) => sum + tables.cast[LETTERS.indexOf(letter)]?.one, 0);
  return writeLoad(tables, load) === word ? load : Number.NaN;
}

/** What is not a crossing is read as one that cannot happen. @param {Tables} tables @param {string} text */
function readMoves(tables, text) {
  const words = text.match(/\D*\d|\D+/g) ?? [];
  return words.map((word) => ({
    load: readLoad(tables, word.slice(0, -1)),
    to: Number.parseInt(word.slice(-1)),
  }));
}

/** @param {Game} game */
export function writeLink({ tables, moves }) {
  const link = new URLSearchParams({ v: VERSION, puzzle: tables.name, id: tables.id });
  if (moves.length) link.set("moves", writeMoves(tables, moves));
  return `#${link}`;
}

/** The puzzle that a link names, and its crossings, or null if they are not for it. @param {string} hash @param {Tables[]} shelf */
export function readLink(hash, shelf) {
  const { v = VERSION, puzzle, id, moves = "" } = Object.fromEntries(new URLSearchParams(hash.slice(1)));
  const same = shelf.filter((tables) => tables.id === id);
  const tables = (same.length ? same : shelf).find(({ name }) => name === puzzle) ?? same.at(0);
  const sound = tables && v === VERSION && tables.id === (id ?? tables.id);
  return { tables, moves: sound ? readMoves(tables, moves) : null };
}

/** Stands in for storage that is blocked or full. @type {Map<string, Record<string, unknown>>} */
const unsaved = new Map();

/** Each record has a key of its own, so damage to one costs no other. @param {string} name @returns {Record<string, unknown>} */
export function recall(name) {
  try {
    return (
      unsaved.get(name) ?? { ...JSON.parse(localStorage.getItem(`rivercross.v${VERSION}.${name}`) ?? "{}") }
    );
  } catch {
    return {};
  }
}

/** @param {string} name @param {Record<string, unknown>} changes */
export function remember(name, changes) {
  const record = { ...recall(name), ...changes };
  try {
    localStorage.setItem(`rivercross.v${VERSION}.${name}`, JSON.stringify(record));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, record);
  }
}

/** @param {Tables} tables @returns {Medal} */
export function medal(tables) {
  const saved = recall(tables.id).medal;
  return saved === "won" || saved === "perfect" ? saved : null;
}

/** Records a win, unless a better one is on record. @param {Game} game */
export function award({ tables, state, aided }) {
  const perfect = (!aided && String(state.spent) === tables.best) || medal(tables) === "perfect";
  remember(tables.id, { medal: perfect ? "perfect" : "won" });
}

/** @param {Game} game */
export function save({ tables, moves, load, aided }) {
  remember(tables.id, { moves: writeMoves(tables, moves), load: writeLoad(tables, load), aided });
}

/** The saved game, as far as it makes sense. @param {Tables} tables */
export function resume(tables) {
  const game = new Game(tables);
  const { moves, load, aided } = recall(tables.id);
  game.aided = aided === true;
  const whole = readMoves(tables, typeof moves === "string" ? moves : "").every((move) => game.cross(move));
  if (whole && typeof load === "string" && game.state.outcome === "playing")
    game.board(readLoad(tables, load));
  return game;
}

/** Takes up a link's crossings, and says whether they can all happen. @param {Game} game @param {Move[]} moves */
export function follow(game, moves) {
  if (!game.reach(moves)) return false;
  if (!moves.length || writeMoves(game.tables, moves) === writeMoves(game.tables, game.moves)) return true;
  game.restart();
  game.aided = true;
  return moves.every((move) => game.cross(move));
}
