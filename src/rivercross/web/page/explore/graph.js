// Draws the graph of positions, a row for each distance from the start.

import { fill, html, styled, svg } from "../dom.js";
import { faces } from "../faces.js";

/**
 * @import { App } from "../app.js"
 * @import { Position, Tables } from "../rules.js"
 * @import { Chart } from "./chart.js"
 *
 * @typedef {object} Marks
 * @property {number[]} path Drawn boldly. Its last node is the current one.
 * @property {(node: number) => string | null} state What a search knows of a node.
 * @property {{node: number | null, outcome: string} | null} attempt What was just tried from the current node.
 */

const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

/** A position as a small river. @param {Tables} tables @param {Position} position */
export function strip(tables, { boat, companies }) {
  const vessel = html("span", { class: "emoji" }, tables.scene === "bridge" ? "🔥" : "⛵");
  const parts = companies.flatMap((company, place) => [
    place > 0 && html("span", { class: "stream", "data-near": boat === 0 }, place === (boat || 1) && vessel),
    html("span", { class: "shore" }, ...faces(tables, company)),
  ]);
  return html("span", { class: "strip", "aria-hidden": "true" }, ...parts);
}

export class Graph {
  #app;
  #chart;
  #buttons;
  #path = svg("path", { class: "path" });
  #attempt = svg("path", { class: "attempt" });
  #cross = html("span", { class: "thrown-out", "aria-hidden": "true" }, "✕");
  #sheet;
  #across;
  #current = -1;

  /** @param {App} app @param {Chart} chart @param {(node: number) => void} pick @param {(node: number | null) => void} point */
  constructor(app, chart, pick, point) {
    this.#app = app;
    this.#chart = chart;
    const { nodes, links } = chart;
    this.#across = 2 * Math.max(0, ...nodes.map(({ offset }) => offset)) + 1;
    const down = Math.max(0, ...nodes.map(({ layer }) => layer)) + 1;
    this.#buttons = nodes.map(({ position, kind, offset, layer }, node) => {
      const [enter, leave] = [() => point(node), () => point(null)];
      const listeners = { onpointerenter: enter, onfocus: enter, onpointerleave: leave, onblur: leave };
      const attributes = { class: "node", "data-kind": kind, onclick: () => pick(node), ...listeners };
      const button = html("button", attributes, strip(app.game.tables, position));
      button.onkeydown = (event) => this.#steer(event, node);
      return styled(button, { offset, layer });
    });
    /** @param {boolean} best */
    const lines = (best) => links.map(([a, b, , on]) => (on === best ? this.#line([a, b]) : "")).join("");
    const viewBox = `${-this.#across / 2} -0.5 ${this.#across} ${down}`;
    const drawing = svg(
      "svg",
      { viewBox, preserveAspectRatio: "none", "aria-hidden": "true" },
      svg("path", { d: lines(false) }),
      svg("path", { class: "best", d: lines(true) }),
      this.#path,
      this.#attempt,
    );
    this.#sheet = html("div", { class: "sheet" }, drawing, ...this.#buttons, this.#cross);
    styled(this.#sheet, { across: this.#across, down });
    this.element = html("div", { class: "graph panel", role: "group" }, this.#sheet);
  }

  /** Within a layer, a link bows down so as not to run through those between. @param {number[]} path */
  #line(path) {
    const spots = path.map((node) => this.#chart.nodes[node]);
    const segments = spots.slice(1).map(({ offset: x, layer: y }, index) => {
      const from = spots[index];
      const bow = from.layer === y ? `Q${(from.offset + x) / 2} ${y + 0.9} ` : "L";
      return `M${from.offset} ${from.layer}${bow}${x} ${y}`;
    });
    return segments.join("");
  }

  /** @param {KeyboardEvent} event @param {number} from */
  #steer(event, from) {
    const [down, right] = ARROWS[/** @type {keyof typeof ARROWS} */ (event.key)] ?? [];
    if (down === undefined) return;
    event.preventDefault();
    const { nodes } = this.#chart;
    /** @param {number} node */
    const distance = (node) => Math.abs(nodes[node].offset - nodes[from].offset - right);
    const row = [...nodes.keys()].filter((node) => nodes[node].layer === nodes[from].layer + down);
    this.#buttons[row.sort((a, b) => distance(a) - distance(b))[0]]?.focus();
  }

  /** Positions are small rivers where those fit side by side, and otherwise dots. */
  fit() {
    this.#sheet.classList.remove("dots");
    const widest = Math.max(...this.#buttons.map((button) => button.offsetWidth));
    this.#sheet.classList.toggle("dots", (widest + 8) * this.#across > this.element.clientWidth);
  }

  /** @param {Marks} marks */
  draw({ path, state, attempt }) {
    const [app, chart] = [this.#app, this.#chart];
    const current = path.at(-1) ?? 0;
    this.#buttons.forEach((button, node) => {
      const { text, kind } = chart.nodes[node];
      const label = { position: app.text(text, chart), kind: app.say(`explore.${state(node) ?? kind}`) };
      fill(button, {
        "aria-label": app.say("explore.node", label),
        "aria-current": node === current && "true",
        "data-state": state(node),
        "data-tried": node === attempt?.node && attempt.outcome,
        tabindex: node === current ? 0 : -1,
      });
    });
    fill(this.element, { "aria-label": app.say("explore.graph") });
    fill(this.#path, { d: this.#line(path) });
    const reached = attempt?.node ?? null;
    fill(this.#attempt, { d: reached === null ? "" : this.#line([current, reached]) });
    this.#cross.hidden = attempt?.outcome !== "unsafe";
    if (!this.#cross.hidden) this.#buttons[current].append(this.#cross);
    if (current !== this.#current) this.#reveal(this.#buttons[current]);
    this.#current = current;
  }

  /** Scrolls the graph, and never the page. @param {HTMLElement} button */
  #reveal({ offsetLeft, offsetTop }) {
    const { clientWidth, clientHeight, scrollLeft, scrollTop } = this.element;
    /** @param {number} at @param {number} start @param {number} size */
    const view = (at, start, size) =>
      Math.abs(at - start - size / 2) < size / 2 - 30 ? start : at - size / 2;
    this.element.scrollTo(
      view(offsetLeft, scrollLeft, clientWidth),
      view(offsetTop, scrollTop, clientHeight),
    );
  }
}
