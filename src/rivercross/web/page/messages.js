// Chooses what the status line says about a game. The sentences are the catalog's and the tables'.

import { amount, bestMove } from "./rules.js";

/** @import { App, Message } from "./app.js" */
/** @import { Move } from "./rules.js" */

/** "7 crossings", or a time. @param {App} app @param {bigint | string} cost */
export function total(app, cost, tables = app.game.tables) {
  const digits = amount(tables, cost);
  return app.say(`game.${tables.timed ? "time" : "crossings"}_${digits === "1" ? "one" : "many"}`, {
    amount: digits,
  });
}

/** The details of a sentence about a crossing. @param {App} app @param {Move} move */
export function aboutMove(app, { load, to }) {
  const { loads, places } = app.game.tables;
  return { who: app.text(loads[load][0]), place: app.text(places[to].name) };
}

/** @param {App} app */
export function whereBoatIs(app) {
  const { tables, state } = app.game;
  return app.say(`game.boat_at_${tables.scene}`, {
    place: app.text(tables.places[state.position.boat].name),
  });
}

/** @param {App} app */
function unsolvable(app) {
  return app.say("game.unsolvable", { reason: app.text(app.game.tables.obstacle ?? 0) });
}

/** How the game stands. @param {App} app @returns {Message} */
export function situation(app) {
  const { tables, state, load } = app.game;
  const { outcome, breach, move, spent } = state;
  const details = () => ({
    total: total(app, spent),
    best: total(app, tables.best ?? 0n),
    limit: amount(tables, tables.limit ?? 0n),
  });
  const text = () => {
    if (outcome === "won")
      return app.say(String(spent) === tables.best ? "game.won_best" : "game.won", details());
    if (outcome === "lost" && !move) return unsolvable(app);
    if (outcome === "lost") {
      return app.say("game.lost", {
        reason: breach ? app.text(breach.text) : app.say("game.over_limit", details()),
      });
    }
    if (load) return app.say("game.ready", { who: app.text(tables.loads[load][0]) });
    if (move) return app.say("game.crossed", aboutMove(app, move));
    if (tables.best === null) return app.say("game.try_anyway", { rest: unsolvable(app) });
    return app.say(`game.begin_${tables.scene}`);
  };
  return { tone: outcome === "playing" ? "plain" : outcome, text };
}

/** Who should cross next, or how far to undo. @param {App} app @returns {Message} */
export function advice(app) {
  const { tables, state } = app.game;
  const move = bestMove(tables, state);
  const undos = app.game.undosToHope();
  const text = () => {
    if (move) return app.say("game.hint_send", aboutMove(app, move));
    return undos
      ? app.say(`game.hint_undo_${undos === 1 ? "one" : "many"}`, { amount: undos })
      : unsolvable(app);
  };
  return { tone: "hint", text };
}
