// The form: the cast, the boat, the rules as sentences, and the story.

import { html } from "../dom.js";
import { castFields } from "./cast.js";
import { alike, listed, put, setKind } from "./editing.js";

/** @import { Content } from "./draft.js" */
/** @import { Fields, Options } from "./fields.js" */

const KINDS = ["together", "alone", "outnumbered", "matched", "forbid"];
const WITH_ISLAND = ["left", "island", "right"];

/** Values that the catalog has a word for. @param {Fields} fields @param {string} prefix @param {string[]} values @returns {Options} */
const worded = (fields, prefix, values) =>
  values.map((value) => [value, fields.say(`${prefix}_${value || "none"}`)]);

/** @param {Fields} fields @returns {Options} */
function placeOptions(fields) {
  const places = listed(fields.content.places ?? ["left", "right"]);
  return places.map((place) => [place, WITH_ISLAND.includes(place) ? fields.say(`place_${place}`) : place]);
}

/** @param {Fields} fields @returns {Options} */
const atPlaces = (fields) =>
  placeOptions(fields).map(([id, place]) => [id, fields.say("where_at", { place })]);

/** @param {Fields} fields @param {string[]} relations "own" and "other", where they can stand @returns {Options} */
function castOptions(fields, relations = []) {
  /** @type {Options} */
  const options = [];
  const cast = Object.entries(fields.content.characters ?? {});
  const called = cast.map(([id, who]) => fields.told(who.name) || id);
  for (const [index, [id, who]] of cast.entries()) {
    const name = `${who.emoji ?? ""} ${called.indexOf(called[index]) < index ? id : called[index]}`.trim();
    options.push([id, name]);
    for (const relation of who.group ? relations : [])
      options.push([`${relation} ${id}`, fields.say(relation, { name })]);
  }
  return [...options, ["anyone", fields.say("anyone")]];
}

/** @param {Fields} fields */
function boatFields(fields) {
  const { content } = fields;
  const rowers = fields.names(
    ["boat", "rowers"],
    fields.say("rower"),
    castOptions(fields),
    fields.say("choose"),
  );
  const places = listed(content.places).join();
  const layouts = worded(fields, "places", ["", "any", "adjacent"]);
  const standard = places === WITH_ISLAND.join() && content.boat?.routes;
  const layout = String(
    standard ||
      placeOptions(fields)
        .map(([, name]) => name)
        .join(", "),
  );
  /** @param {Content} content @param {string} routes */
  const setLayout = (content, routes) => {
    put(content, ["places"], routes && WITH_ISLAND);
    put(content, ["boat", "routes"], routes);
  };
  const scene = alike(String(content.scene), "bridge") ? "bridge" : "river";
  return [
    fields.sentence(`size_${scene}`, {
      seats: fields.number(["boat", "seats"], fields.say("seats"), "∞"),
      weight: fields.number(["boat", "max_weight"], fields.say("max_weight"), "∞"),
    }),
    fields.sentence(`rowers_${scene}`, { rowers }),
    fields.sentence("ends", {
      start: fields.choice(["boat", "start"], fields.say("start"), [
        ["", fields.say("first_place")],
        ...placeOptions(fields),
      ]),
      goal: fields.choice(["boat", "goal"], fields.say("goal"), [
        ["", fields.say("anywhere")],
        ...atPlaces(fields),
      ]),
    }),
    fields.sentence("setting", {
      scene: fields.menu(
        ["scene"],
        fields.say("scene"),
        worded(fields, "scene", ["river", "bridge"]),
        String(content.scene ?? "river"),
        (content, chosen) => put(content, ["scene"], chosen),
      ),
      places: fields.menu(["places"], fields.say("places"), layouts, places && layout, setLayout),
    }),
    fields.sentence("limit_is", { limit: fields.number(["limit"], fields.say("limit"), "∞") }),
    fields.problem(["boat"], ["scene"], ["places"], ["limit"]),
  ];
}

/** @param {Fields} fields @param {Content} rule @param {number} index */
function ruleRow(fields, rule, index) {
  const key = ["rules", index];
  const kind =
    "forbid" in rule
      ? "forbid"
      : String(rule.when ?? "together")
          .trim()
          .toLowerCase();
  const name = fields.say("rule", { number: index + 1 });
  /** @param {string} entry */
  const label = (entry) => fields.say("of", { field: fields.say(entry), name });
  /** @param {string} list @param {string} empty @param {string[]} [relations] */
  const names = (list, empty, relations) =>
    fields.names([...key, list], label(list), castOptions(fields, relations), fields.say(empty));
  const wheres = [...worded(fields, "where", ["banks", "boat"]), ...atPlaces(fields)];
  const sentence = fields.sentence(`rule_${KINDS.includes(kind) ? kind : "together"}`, {
    victim: names("victim", "choose"),
    threat: names("threat", kind === "together" ? "no_threat" : "choose", ["own", "other"]),
    unless: names("unless", "no_guard", ["own", "other"]),
    where: fields.names([...key, "where"], label("where"), wheres, fields.say("anywhere")),
    forbid: fields.word([...key, "forbid"], label("forbid"), {
      class: "formula",
      spellcheck: "false",
      placeholder: "dog and cat == 1 and not man",
    }),
  });
  const head = [
    html("strong", {}, name),
    fields.menu([...key, "when"], label("kind"), worded(fields, "kind", KINDS), kind, (content, chosen) =>
      setKind(content.rules[index], chosen),
    ),
    fields.button("✕", (content) => put(content, ["rules"], content.rules.toSpliced(index, 1)), {
      "aria-label": fields.say("remove", { name }),
    }),
  ];
  const ids = castOptions(fields).map(([id, called]) => (called.endsWith(id) ? called : `${id} (${called})`));
  const understood = fields.draft.reply.rules?.[index];
  return html(
    "li",
    {},
    html("div", { class: "line" }, ...head),
    sentence,
    html("p", { class: "muted understood" }, kind === "forbid" && fields.say("ids", { ids: ids.join(", ") })),
    fields.labelled(fields.text([...key, "says"], label("says")), fields.say("says")),
    html(
      "p",
      { class: "muted understood" },
      understood ? fields.say("understood", { rule: understood }) : "",
    ),
    fields.problem(key),
  );
}

/** @param {Fields} fields */
export function form(fields) {
  /** @type {Content[]} */
  const rules = fields.content.rules ?? [];
  const sections = {
    cast: castFields(fields, placeOptions(fields)),
    boat: boatFields(fields),
    rules: [
      html("ol", {}, ...rules.map((rule, index) => ruleRow(fields, rule, index))),
      fields.button(fields.say("add_rule"), (content) => put(content, ["rules"], [...rules, {}])),
    ],
    words: [
      fields.labelled(fields.text(["title"], fields.say("title"), { placeholder: fields.draft.now.name })),
      fields.labelled(fields.text(["story"], fields.say("story"), { lines: true, rows: 3 })),
      fields.problem(["title"], ["story"]),
    ],
  };
  return Object.entries(sections).map(([name, parts]) =>
    html("section", { class: "panel" }, html("h2", {}, fields.say(name)), ...parts),
  );
}
