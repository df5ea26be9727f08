// The characters' buttons, and which of them stands where.

import { fill, html, icon, styled } from "../dom.js";
import { countIn } from "../rules.js";

/** @import { App } from "../app.js" */
/** @import { Breach, Character, Company, Tables } from "../rules.js" */
/** @typedef {number | null} Where A place, or null for the boat. */

const MOST_FIGURES = 48;
const MOST_SEATED = 12;
const HUES = [355, 215, 135, 280, 35, 180, 320, 80, 245, 15];

export class Figure {
  /** Undefined until it is first placed. @type {Where | undefined} */
  where;
  /** How many it stands for: one, unless it is a pile. */
  count = 1;
  /** Its seat while it is aboard. */
  seat = 0;
  #name = html("span", { class: "name" });
  #count = html("span", { class: "count" });

  /** @param {Character} who @param {number} order @param {number} spot @param {boolean} pile */
  constructor(who, order, spot, pile) {
    this.who = who;
    this.spot = spot;
    this.pile = pile;
    const tag = who.tag === null ? "" : String(who.tag);
    const body = html(
      "span",
      { class: who.emoji ? "body emoji" : "body pawn" },
      who.emoji ?? html("b", {}, tag),
    );
    const amounts = /** @type {const} */ (["weight", "time"]).map(
      (kind) => who.amounts[kind] && html("span", { class: "amount" }, icon(kind), who.amounts[kind]),
    );
    this.button = html(
      "button",
      { class: "figure", "data-household": who.household },
      body,
      Boolean(who.emoji && tag) && html("span", { class: "tag" }, tag),
      ...amounts,
      pile && this.#count,
      this.#name,
    );
    styled(this.button, {
      hue: HUES[(who.household ?? order) % HUES.length],
      letters: Math.max(tag.length, 2),
      spot,
    });
  }

  /** A lifeless copy of a pile, to ride in the boat while the real ones are already ashore. @param {number} count */
  ghost(count) {
    this.#count.textContent = `×${count}`;
    const copy = /** @type {HTMLElement} */ (this.button.cloneNode(true));
    return fill(copy, { hidden: false, inert: true, "aria-hidden": "true", "data-mark": null });
  }

  /** @param {App} app @param {Breach | null} breach @param {boolean} hinted */
  describe(app, breach, hinted) {
    const { who, count, where = null } = this;
    const { boat, places } = app.game.tables;
    const name = app.text(who.name);
    const among = (/** @type {Company} */ company) => countIn(who, company) > 0;
    const mark = breach && (among(breach.victims) ? "victim" : among(breach.threats) && "threat");
    let label = app.say("game.figure", { name, at: app.text((where === null ? boat : places[where]).at) });
    for (const [kind, amount] of Object.entries({ pile: this.pile ? count : null, ...who.amounts })) {
      if (amount !== null) label = app.say(`game.figure_${kind}`, { label, amount });
    }
    fill(this.button, {
      hidden: count === 0,
      title: name,
      "aria-label": mark ? app.say(`game.figure_${mark}`, { label }) : label,
      "aria-pressed": String(where === null),
      "data-mark": mark || (hinted && "hint"),
    });
    fill(this.#name, {}, app.text(who.noun));
    fill(this.#count, {}, `×${count}`);
  }
}

/**
 * A figure for each copy or, in a crowd, a pile of the copies at each place and in the boat.
 * Households stand together.
 * @param {Tables} tables
 */
export function makeFigures({ cast, places, boat }) {
  const crowded =
    cast.reduce((sum, who) => sum + who.count, 0) > MOST_FIGURES || boat.mostAboard > MOST_SEATED;
  const ordered = [...cast].sort(
    (one, other) => (one.household ?? cast.length) - (other.household ?? cast.length),
  );
  let spots = 0;
  const figures = ordered.flatMap((who, order) => {
    if (!crowded || who.count === 1) {
      return Array.from({ length: who.count }, () => new Figure(who, order, spots++, false));
    }
    const spot = spots++;
    return [null, ...places.keys()].map((where) =>
      Object.assign(new Figure(who, order, spot, true), { where }),
    );
  });
  const together = Math.max(1, cast.filter((who) => who.household === 0).length);
  const berths = Math.min(boat.mostAboard, spots) || 1;
  const caption = cast[0].amounts.weight || cast[0].amounts.time ? 22 : 13;
  return { figures, counts: { places: places.length, figures: spots, berths, together, caption } };
}

/**
 * Moves as few figures as it can so that they show these companies. The earlier in the list move first.
 * @param {Figure[]} figures @param {Map<Where, Company>} companies
 */
export function distribute(figures, companies) {
  const unfilled = new Map(companies);
  /** @param {Figure} figure @param {Where | undefined} where */
  const take = (figure, where) => {
    if (where === undefined || !countIn(figure.who, unfilled.get(where) ?? 0)) return false;
    unfilled.set(where, (unfilled.get(where) ?? 0) - figure.who.one);
    figure.where = where;
    return true;
  };
  for (const pile of figures.filter((figure) => figure.pile)) {
    pile.count = countIn(pile.who, companies.get(pile.where ?? null) ?? 0);
  }
  const movers = figures.toReversed().filter((figure) => !figure.pile && !take(figure, figure.where));
  for (const figure of movers) {
    [...companies.keys()].some((where) => take(figure, where));
  }
  const aboard = figures.filter((figure) => figure.where === null && figure.count);
  const taken = new Set();
  // Those who were aboard already keep their seats.
  for (const figure of aboard.sort((one, other) => +movers.includes(one) - +movers.includes(other))) {
    if (movers.includes(figure) || taken.has(figure.seat)) figure.seat = 0;
    while (taken.has(figure.seat)) figure.seat++;
    taken.add(figure.seat);
  }
}
