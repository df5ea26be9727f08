// The shelf of puzzles from easy to hard, with what has been won.

import { fill, html, icon } from "../dom.js";
import { total } from "../messages.js";
import { medal } from "../saves.js";
import { playMade, prepare } from "../server.js";

/** @import { App, View } from "../app.js" */
/** @import { Tables } from "../rules.js" */

/** @param {App} app @param {Tables} tables @param {number} index */
function card(app, tables, index) {
  const earned = medal(tables);
  const faces = [...new Set(tables.cast.map((who) => who.emoji ?? "👤"))].slice(0, 4);
  const best = tables.best && app.say("game.card_best", { total: total(app, tables.best, tables) });
  return html(
    "button",
    { class: "card", "aria-current": tables === app.game.tables && "true", onclick: () => app.open(tables) },
    html(
      "span",
      { class: `cover ${tables.scene}`, "aria-hidden": "true", "data-number": index + 1 },
      ...faces.map((face) => html("span", { class: "emoji" }, face)),
    ),
    html("strong", {}, app.text(tables.title, tables)),
    html("span", { class: "muted" }, best ?? app.say("game.card_unsolvable")),
    earned && html("span", { class: `medal ${earned}` }, icon(earned), app.say(`game.medal_${earned}`)),
  );
}

/** @param {App} app */
function newPuzzles(app) {
  /** @param {string} difficulty */
  const button = (difficulty) => {
    async function onclick() {
      const { tables } = await prepare(app, "new", { lang: app.lang, difficulty });
      if (tables) playMade(app, tables);
    }
    return html("button", { onclick }, app.say("game.new_puzzle", { level: app.say(`game.${difficulty}`) }));
  };
  return ["easy", "medium", "hard"].map(button);
}

/** @param {App} app @returns {View} */
export default function gallery(app) {
  const cards = html("ol", { class: "cards" });
  const fresh = html("p", { class: "new-puzzles" });
  return {
    tab: "game.gallery",
    heading: "game.gallery",
    element: html("section", { class: "gallery" }, html("div", { class: "status-slot" }), fresh, cards),
    draw() {
      const medals = app.shelf.map(medal);
      const won = medals.filter(Boolean).length;
      const perfect = medals.filter((earned) => earned === "perfect").length;
      app.tell({
        tone: "plain",
        text: () => app.say("game.progress", { won, perfect, total: medals.length }),
      });
      if (app.served) fill(fresh, {}, ...newPuzzles(app));
      cards.replaceChildren(...app.shelf.map((tables, index) => html("li", {}, card(app, tables, index))));
    },
  };
}
