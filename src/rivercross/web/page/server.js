// Requests to web/workshop.py, and the puzzles that come of them. An exported page makes none.

import { recall, remember } from "./saves.js";

/**
 * @import { App, Message } from "./app.js"
 * @import { Tables } from "./rules.js"
 *
 * @typedef {object} Reply Each job fills in some of these.
 * @property {"offline" | "too_large" | "failed"} [trouble] The job was not done.
 * @property {{key: (string | number)[], message: string, cause: string}} [error] The puzzle was refused.
 * @property {string} [text]
 * @property {Record<string, any> | null} [content]
 * @property {string[]} [reserved] Words that cannot be ids.
 * @property {string[]} [rules]
 * @property {boolean} [solvable]
 * @property {string} [verdict]
 * @property {Tables} [tables]
 * @property {string} [html]
 */

/**
 * @param {"read" | "judge" | "tables" | "game" | "new"} job @param {object} request @param {AbortSignal} [signal]
 * @returns {Promise<Reply>}
 */
export async function ask(job, request, signal) {
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, signal };
  try {
    const response = await fetch(`/api/${job}`, { ...options, body: JSON.stringify(request) });
    return response.ok
      ? await response.json()
      : { trouble: response.status === 413 ? "too_large" : "failed" };
  } catch {
    return { trouble: "offline" };
  }
}

/** Says why a request came to nothing. @param {App} app @param {Reply} reply */
export function complain(app, { error, trouble }) {
  app.tell({ tone: "warning", text: () => error?.message ?? app.say(`game.server_${trouble}`) });
}

let preparing = new AbortController();

/**
 * Asks for what may take seconds, and says so. The reply is empty if the player has moved on, or asked again.
 * @param {App} app @param {"tables" | "game" | "new"} job @param {object} request @returns {Promise<Reply>}
 */
export async function prepare(app, job, request) {
  preparing.abort();
  preparing = new AbortController();
  const [{ signal }, { shown }] = [preparing, app];
  /** @type {Message} */
  const waiting = { tone: "hint", text: () => app.say("game.preparing") };
  app.tell(waiting);
  const reply = await ask(job, request, signal);
  if (signal.aborted || app.shown !== shown) return {};
  if (reply.error || reply.trouble) complain(app, reply);
  else if (app.message === waiting) app.changed();
  return reply;
}

/** Plays a puzzle that was just compiled, and keeps its file so that its link still opens. @param {App} app @param {Tables} tables */
export function playMade(app, tables) {
  remember(`made.${tables.id}`, { name: tables.name, text: tables.source });
  app.open(tables);
}

/** Adds the puzzle that the address names, if it was made in this browser. @param {Tables[]} shelf */
export async function restoreLinked(shelf) {
  const id = new URLSearchParams(location.hash.slice(1)).get("id");
  const { name, text } = recall(`made.${id}`);
  if (!text || shelf.some((tables) => tables.id === id && tables.name === name)) return;
  const { tables } = await ask("tables", { name, text });
  if (tables) shelf.push(tables);
}
