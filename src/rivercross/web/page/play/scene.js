// The drawing layer: puts the boat and the figures where the game says, and animates their way there.

import { fill, html, styled, svg } from "../dom.js";
import { whereBoatIs } from "../messages.js";
import { countIn } from "../rules.js";
import { distribute, makeFigures } from "./figures.js";
import { lay } from "./layout.js";
import { paintBoat, paintLand, scatter } from "./scenery.js";

/**
 * @import { App } from "../app.js"
 * @import { Breach, Company } from "../rules.js"
 * @import { Figure, Where } from "./figures.js"
 * @import { Layout, Point } from "./layout.js"
 */

export const VOYAGE_MS = 1100;
const HOP_MS = 220;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {Point} point @param {number} scale */
const pose = ({ x, y }, scale = 1) => `translate(${x}px, ${y}px) scale(${scale})`;

/** One puzzle's picture. The game never waits for it: a change in mid-voyage ends the voyage at once. */
export class Scene {
  #app;
  #counts;
  #figures;
  #land = svg("svg", { class: "land", "aria-hidden": "true" });
  #hull = svg("svg", { "aria-hidden": "true" });
  #boat = html("div", { class: "boat", role: "img" }, this.#hull);
  #signs;
  #confetti = html("div", { class: "confetti" });
  /** @type {Layout | undefined} */
  #layout;
  /** @type {Animation[]} */
  #animations = [];
  /** How much wider than the screen it is, as with many islands on a phone. */
  #unseen = 0;
  /** Whether the change that is being drawn is animated. */
  #lively = false;
  /** What was last drawn. A load of -1 is nothing yet. */
  #drawn;

  /** @param {App} app @param {(figure: Figure) => void} onPick */
  constructor(app, onPick) {
    const { tables, state } = app.game;
    const { figures, counts } = makeFigures(tables);
    this.#app = app;
    this.game = app.game;
    this.#counts = counts;
    this.#figures = figures;
    this.#drawn = { state, load: -1 };
    this.#signs = tables.places.map(() => html("span", { class: "sign" }));
    for (const figure of figures) {
      figure.button.onclick = () => {
        // Of several copies, the one that was clicked is the one that moves.
        this.#figures = [figure, ...this.#figures.filter((other) => other !== figure)];
        onPick(figure);
      };
    }
    const parts = [html("div", { class: "water" }), this.#land, ...this.#signs, this.#boat];
    const buttons = figures.map(({ button }) => button);
    this.element = html("div", { class: `scene ${tables.scene}` }, ...parts, ...buttons, this.#confetti);
  }

  /** Paints the scene afresh if the room for it has changed. @param {{width: number, height: number}} stage */
  fit({ width, height }) {
    const layout = lay({ width: Math.max(width, this.#counts.places * 134 - 100), height }, this.#counts);
    this.#unseen = layout.width - width;
    if (layout.width === this.#layout?.width && layout.height === this.#layout.height) return;
    const { tables } = this.game;
    this.#layout = layout;
    const { horizon, size, lands } = layout;
    const lengths = {
      width: layout.width,
      height: layout.height,
      horizon,
      size,
      boat: layout.boat.width,
      pitch: layout.pitch.x,
    };
    styled(this.element, Object.fromEntries(Object.entries(lengths).map(([name, px]) => [name, `${px}px`])));
    this.element.classList.toggle("named", layout.named);
    this.#land.replaceChildren(...paintLand(layout, tables));
    this.#hull.replaceChildren(paintBoat(layout, tables.scene));
    this.#signs.forEach((sign, place) => styled(sign, { x: `${lands[place].middle}px` }));
    this.#drawn.load = -1;
  }

  /** @param {Breach | null} breach Whom to mark. @param {Company} hinted Who should be aboard. */
  draw(breach, hinted) {
    const app = this.#app;
    const { tables, state, load } = this.game;
    if (this.#layout && (state !== this.#drawn.state || load !== this.#drawn.load))
      this.#arrange(this.#layout);
    fill(this.#boat, { "aria-label": whereBoatIs(app) });
    this.#signs.forEach((sign, place) => fill(sign, {}, app.text(tables.places[place].name)));
    let wanted = hinted;
    for (const figure of this.#figures.toSorted(
      (one, other) => +(other.where === null) - +(one.where === null),
    )) {
      const { who, where, count } = figure;
      const share =
        where === null || where === state.position.boat ? Math.min(count, countIn(who, wanted)) : 0;
      wanted -= share * who.one;
      // Passengers are part of the company where they are about to land.
      const involved = (where === null && breach?.place !== state.position.boat) || where === breach?.place;
      figure.describe(app, involved ? breach : null, share > 0);
    }
  }

  /** @param {Layout} layout */
  #arrange(layout) {
    const { state, load } = this.game;
    const before = this.#drawn;
    this.#drawn = { state, load };
    for (const animation of this.#animations.splice(0)) animation.finish();
    const [from, to] = [before.state.position.boat, state.position.boat];
    this.#lively = before.load >= 0 && !calm.matches;
    const later = state.previous === before.state ? state : before.state.previous === state && before.state;
    const voyage = this.#lively && later ? later.move : null;

    // A rule that is broken in the boat is shown in the boat.
    const aboard = state.breach?.place === null && state.move ? state.move.load : load;
    /** @type {Map<Where, Company>} */
    const companies = new Map(state.position.companies.entries());
    companies.set(to, state.position.companies[to] - aboard).set(null, aboard);
    const passengers = this.#figures.filter(({ where }) => where === null);
    const figures = [...new Set([...(voyage ? passengers : []), ...this.#figures])];
    const were = new Map(figures.map((figure) => [figure, { ...figure }]));
    distribute(figures, companies);

    /** @param {number} place @param {number} seat */
    const seated = (place, seat) => pose(layout.seat(place, seat), layout.boat.size / layout.size);
    const taken = new Set();
    for (const [figure, was] of were) {
      const { who, where = null, button, pile } = figure;
      const share = voyage ? countIn(who, voyage.load) : 0;
      const rides = share > 0 && (pile ? where === null : was.where !== where && where !== from);
      let seat = was.where === null ? was.seat : 0;
      while (taken.has(seat)) seat++;
      if (rides) taken.add(seat);
      const trip = rides ? [seated(from, seat), seated(to, seat)] : [];
      const end = where === null ? seated(to, figure.seat) : pose(layout.spot(where, figure.spot));
      button.classList.toggle("riding", rides);
      this.#move(button, end, pile ? [] : trip);
      if (!pile || !rides) continue;
      const ghost = this.element.insertBefore(figure.ghost(share), this.#confetti);
      ghost.style.transform = trip[0];
      this.#move(ghost, trip[1], trip)?.finished.then(() => ghost.remove());
    }
    this.#move(
      this.#boat,
      pose(layout.dock(to)),
      voyage ? [from, to].map((at) => pose(layout.dock(at))) : [],
    );
    if (voyage) this.#row();
    const stage = this.element.parentElement;
    if (this.#unseen > 0 && (from !== to || before.load < 0))
      stage?.scrollTo({ left: (layout.dock(to).x / layout.width) * this.#unseen });
    fill(this.element, { "data-outcome": state.outcome });
    this.#confetti.replaceChildren();
    // It falls only once the boat has landed, so making it need not hold up the click.
    const celebrate = () => this.game.state === state && this.#confetti.replaceChildren(...confetti());
    if (voyage && state.outcome === "won") setTimeout(celebrate, 100);
  }

  /** @param {HTMLElement} element @param {string} end @param {string[]} trip Its poses as the boat leaves and lands. */
  #move(element, end, trip) {
    const start = element.style.transform;
    element.style.transform = end;
    if (!this.#lively || (start === element.style.transform && !trip.length)) return;
    const stops = trip.map((transform, index) => ({ transform, offset: index ? 0.82 : 0.14 }));
    const frames = [{ transform: start }, ...stops, { transform: end }];
    const eased = frames.map((frame) => ({ ...frame, easing: "ease-in-out" }));
    const animation = element.animate(eased, trip.length ? VOYAGE_MS : HOP_MS);
    this.#animations.push(animation);
    return animation;
  }

  #row() {
    const stroke = { rotate: ["25deg", "-30deg", "25deg"], easing: "ease-in-out" };
    const rowing = this.#hull
      .querySelector(".oar")
      ?.animate(stroke, { duration: VOYAGE_MS / 2, iterations: 2 });
    if (rowing) this.#animations.push(rowing);
  }
}

function confetti() {
  return Array.from({ length: 48 }, (_, n) =>
    styled(html("i"), {
      x: `${scatter(n) * 100}%`,
      hue: n * 47,
      lag: `${scatter(n + 9) * 900}ms`,
      spin: scatter(n + 3) - 0.5,
    }),
  );
}
