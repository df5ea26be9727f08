// Look-ups in the graph and the traces that web/charts.py makes. Nodes are named by their index.

import { trail } from "../game.js";
import { key } from "../rules.js";

/**
 * @import { Game } from "../game.js"
 * @import { Move, Position, Text } from "../rules.js"
 *
 * @typedef {object} Spot A position in the graph.
 * @property {Position} position
 * @property {Text} text
 * @property {number} layer
 * @property {number} offset Across the layer, from its middle.
 * @property {"goal" | "best" | "dead_end" | "other"} kind
 * @property {number | null} approach The node before it on a cheapest way, if a game can get here.
 *
 * @typedef {[parent: number | null, move: [load: number, to: number] | null, node: number | null,
 *   outcome: "new" | "seen" | "unsafe" | "won", reason: Text | null, dropped: number[], cost: string,
 *   estimate: string | null]} Step Its parent is a step. The dropped leave the frontier before it.
 *
 * @typedef {object} Chart
 * @property {Spot[]} nodes
 * @property {[source: number, target: number, move: [load: number, to: number], best: boolean][]} links
 * @property {Record<string, Step[]>} traces
 * @property {string[][]} texts
 */

/** @param {string} packed @returns {Promise<Chart>} */
export function unpack(packed) {
  const bytes = new Blob([Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0))]);
  return new Response(bytes.stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

/** The nodes that a game has been through. A position that breaks a rule is none. @param {Chart} chart @param {Game} game */
export function pathOf({ nodes }, game) {
  const indexes = new Map(nodes.map(({ position }, index) => [key(position), index]));
  return trail(game.state).flatMap((state) => (state.breach ? [] : indexes.get(key(state.position)) ?? []));
}

/** @param {Chart} chart @param {number} from @param {number} to @returns {Move | undefined} */
function moveBetween({ nodes, links }, from, to) {
  const link = links.find(([a, b]) => (a === from && b === to) || (a === to && b === from));
  return link && { load: link[2][0], to: nodes[to].position.boat };
}

/**
 * Crossings that take a game to a node: back along its own path, one further, or else a cheapest way.
 * @param {Chart} chart @param {Game} game @param {number} node
 */
export function wayTo(chart, game, node) {
  const own = pathOf(chart, game);
  const cheapest = [node];
  for (let at = node; at > 0; cheapest.unshift(at)) at = chart.nodes[at].approach ?? 0;
  const paths = [own.includes(node) ? own.slice(0, own.indexOf(node) + 1) : [...own, node], cheapest];
  return paths
    .map((path) =>
      path.slice(1).map((to, index) => moveBetween(chart, path[index], to) ?? { load: 0, to: 0 }),
    )
    .find((moves) => game.reach(moves));
}

/** How a search stands after some steps. @param {Step[]} steps @param {number} count */
export function replay(steps, count) {
  const taken = steps.slice(0, count);
  const [seen, frontier] = [new Set(), new Set()];
  for (const [, , node, outcome, , dropped] of taken) {
    for (const gone of dropped) frontier.delete(gone);
    if (outcome === "new") frontier.add(node);
    if (outcome === "new" || outcome === "won") seen.add(node);
  }
  const last = taken[taken.length - 1];
  const finished = taken.length === steps.length;
  if (finished && last[3] !== "won") frontier.clear();
  /** The nodes from the start to where the last step was tried. @type {number[]} */
  const path = [];
  for (let at = last[0]; at !== null; at = steps[at][0]) path.unshift(steps[at][2] ?? 0);
  const unsafe = taken.filter((step) => step[3] === "unsafe").length;
  return { tried: taken.length, seen, frontier, unsafe, last, finished, path };
}
