// The rules layer: look-ups in the tables that web/tables.py compiles. It judges nothing itself.

/**
 * @typedef {number} Text An index into `Tables.texts`.
 * @typedef {number} Company A field of bits for each character's count, so companies add and subtract.
 * @typedef {{boat: number, companies: Company[]}} Position
 * @typedef {{load: Company, to: number}} Move
 * @typedef {Record<Company, number>} Verdicts The companies that break a rule, as indexes into `breaches`.
 *
 * @typedef {object} Character
 * @property {Text} name
 * @property {Text} noun Without a member's number.
 * @property {Text} phrase One of them, as in a sentence.
 * @property {Company} one
 * @property {number} field
 * @property {number} count
 * @property {string | null} emoji
 * @property {string | number | null} tag What tells it from those who look the same.
 * @property {number | null} household Shared by the members of a group who have the same number.
 * @property {{weight: string | null, time: string | null}} amounts
 *
 * @typedef {object} Tables Costs are whole numbers written as strings; `decimals` places the point.
 * @property {string} id
 * @property {string} name
 * @property {"river" | "bridge"} scene
 * @property {Text} title
 * @property {Text} story
 * @property {Text[]} mainRules
 * @property {Text[]} rules
 * @property {Text | null} obstacle Why it is unsolvable.
 * @property {Character[]} cast
 * @property {{name: Text, at: Text, routes: number[], verdicts: Verdicts}[]} places
 * @property {{name: Text, at: Text, seats: number | null, maxWeight: string | null, mostAboard: number,
 *   onlyRower: number | null, verdicts: Verdicts}} boat
 * @property {Record<Company, [who: Text, cost: string | null, weight: string]>} loads Those that fit.
 * @property {Record<Company, Text>} refusals Why a load does not fit, or cannot leave.
 * @property {[text: Text, threats: Company, victims: Company][]} breaches
 * @property {Position} start
 * @property {number | null} goal The place where all must end, if they share one.
 * @property {Record<string, [toGo: string, load?: Company, to?: number]>} ways By `key` of a position.
 * @property {boolean} timed
 * @property {number} decimals
 * @property {string | null} limit
 * @property {string | null} best
 * @property {string | null} chart Packed for explore/chart.js, unless it is too big to draw.
 * @property {string} [source] Its file, on a served page.
 * @property {string[][]} texts Each in every language.
 *
 * @typedef {{text: Text, place: number | null, threats: Company, victims: Company}} Breach Null is the boat.
 *
 * @typedef {object} State A position, and how it came about.
 * @property {Position} position
 * @property {State | null} previous
 * @property {Move | null} move
 * @property {bigint} spent
 * @property {Breach | null} breach
 * @property {"playing" | "won" | "lost"} outcome Lost without a breach is over the limit.
 */

/** @param {Character} who @param {Company} company */
export const countIn = (who, company) => (company & who.field) / who.one;

/** @param {Position} position */
export const key = ({ boat, companies }) => [boat, ...companies].join(".");

/** @param {Position} position @param {Move} move @returns {Position} */
export const after = ({ boat, companies }, { load, to }) => ({
  boat: to,
  companies: companies.map((company, place) => company + (place === to ? load : place === boat ? -load : 0)),
});

/** @param {Tables} tables @param {Company} company @param {number | null} place @returns {Breach | null} */
function breachAt(tables, company, place) {
  const found = tables.breaches[(place === null ? tables.boat : tables.places[place]).verdicts[company]];
  return found ? { text: found[0], place, threats: found[1], victims: found[2] } : null;
}

/** @param {Tables} tables @param {bigint} cost */
const withinLimit = (tables, cost) => tables.limit === null || cost <= BigInt(tables.limit);

/** @param {Tables} tables @param {Omit<State, "outcome">} state @returns {State} */
function settle(tables, state) {
  if (state.breach || !withinLimit(tables, state.spent)) return { ...state, outcome: "lost" };
  return { ...state, outcome: tables.ways[key(state.position)]?.[0] === "0" ? "won" : "playing" };
}

/** @param {Tables} tables */
export function begin(tables) {
  const position = tables.start;
  const breach = position.companies.map((company, place) => breachAt(tables, company, place)).find(Boolean);
  return settle(tables, { position, previous: null, move: null, spent: 0n, breach: breach ?? null });
}

/** Whether a load fits, and is where the boat is. @param {Tables} tables @param {State} state @param {Company} load */
export function canBoard(tables, { position }, load) {
  const there = position.companies[position.boat];
  return load in tables.loads && tables.cast.every((who) => countIn(who, load) <= countIn(who, there));
}

/** The state after a crossing, or null if it cannot happen. @param {Tables} tables @param {State} state @param {Move} move */
export function advance(tables, state, move) {
  const { load, to } = move;
  const from = state.position.boat;
  const cost = canBoard(tables, state, load) && tables.loads[load][1];
  if (!cost || state.outcome !== "playing" || !tables.places[from].routes.includes(to)) return null;
  const position = after(state.position, move);
  const { companies } = position;
  const breach =
    breachAt(tables, load, null) ??
    breachAt(tables, companies[from], from) ??
    breachAt(tables, companies[to], to);
  const spent = state.spent + BigInt(cost);
  return settle(tables, { position, previous: state, move, spent, breach });
}

/** The first crossing of a best plan from here, if any can win. @param {Tables} tables @param {State} state @returns {Move | null} */
export function bestMove(tables, state) {
  const [toGo, load, to] = tables.ways[key(state.position)] ?? [];
  if (state.outcome !== "playing" || load === undefined || to === undefined) return null;
  return withinLimit(tables, state.spent + BigInt(toGo)) ? { load, to } : null;
}

/** A cost as an exact decimal. @param {Tables} tables @param {bigint | string} cost */
export function amount({ decimals }, cost) {
  const digits = String(cost).padStart(decimals + 1, "0");
  const point = digits.length - decimals;
  return `${digits.slice(0, point)}.${digits.slice(point)}`.replace(/\.?0*$/, "");
}
