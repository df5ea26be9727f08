// Changes to a file's content that touch more than one key. Nothing here judges whether a puzzle is valid.

/** @import { Content } from "./draft.js" */
/** @typedef {(string | number)[]} Key A path into the content. */

const NAME_LISTS = ["threat", "victim", "unless"];

/** @param {Content} content @param {Key} key @returns {any} */
export const valueAt = (content, key) => key.reduce((table, part) => table?.[part], content);

/** An empty value takes its key away. @param {Content} content @param {Key} key @param {unknown} value */
export function put(content, key, value) {
  let table = content;
  for (const part of key.slice(0, -1)) {
    table[part] ??= {};
    table = table[part];
  }
  const last = key[key.length - 1];
  if (value === "" || (Array.isArray(value) && !value.length)) delete table[last];
  else table[last] = value;
}

/** @param {unknown} value */
export const listed = (value) => [value ?? []].flat().map(String);

/** @param {string} a @param {string} b */
export const alike = (a, b) => a.trim().toLowerCase() === b.trim().toLowerCase();

/** An id like a name, and unlike the others. @param {string} name @param {string[]} taken */
export function idFor(name, taken) {
  const words = name.match(/\p{XID_Start}\p{XID_Continue}*|(?<=\p{XID_Start}.*)\p{XID_Continue}+/gu);
  const stem = words?.join("_") ?? "character";
  let id = stem;
  for (let n = 2; taken.some((other) => alike(other, id)); n++) id = `${stem}_${n}`;
  return id;
}

/** Text with each mention of a character respelled. @param {Content} content @param {string} text @param {string} id @param {string} to */
function respell(content, text, id, to) {
  const grouped = "group" in content.characters[id];
  return text.replace(/\p{XID_Continue}+/gu, (word) => {
    const number = word.slice(id.length);
    return alike(word.slice(0, id.length), id) && (!number || (grouped && /^\d+$/.test(number)))
      ? to + number
      : word;
  });
}

/** Every list of names. @param {Content} content @returns {Key[]} */
function nameLists(content) {
  const inRules = [...(content.rules ?? []).keys()].flatMap((index) =>
    NAME_LISTS.map((list) => ["rules", index, list]),
  );
  return [["boat", "rowers"], ...inRules].filter((key) => valueAt(content, key) !== undefined);
}

/** @param {Content} content @param {Key} key @param {string[]} names */
export const putNames = (content, key, names) => put(content, key, names.length === 1 ? names[0] : names);

/** @param {Content} content @param {string} id @param {string} to @param {string} name Takes the id's place in what rules say. */
export function rename(content, id, to, name) {
  for (const key of nameLists(content)) {
    putNames(
      content,
      key,
      listed(valueAt(content, key)).map((name) => respell(content, name, id, to)),
    );
  }
  for (const rule of content.rules ?? []) {
    if (typeof rule.forbid === "string") rule.forbid = respell(content, rule.forbid, id, to);
    const says = typeof rule.says === "string" ? ["says"] : ["says", "en"];
    if (valueAt(rule, says)) put(rule, says, respell(content, String(valueAt(rule, says)), id, name));
  }
  const entries = Object.entries(content.characters).map(([key, who]) => [key === id ? to : key, who]);
  content.characters = Object.fromEntries(entries);
}

/** A rule whose only threat or victim leaves goes too: without a threat it would forbid far more. @param {Content} content @param {string} id */
export function removeCharacter(content, id) {
  const emptied = new Set();
  for (const key of nameLists(content)) {
    const rest = listed(valueAt(content, key)).filter((name) => respell(content, name, id, "") === name);
    putNames(content, key, rest);
    if (!rest.length && (key[2] === "threat" || key[2] === "victim")) emptied.add(key[1]);
  }
  put(
    content,
    ["rules"],
    [...(content.rules ?? [])].filter((_, index) => !emptied.has(index)),
  );
  delete content.characters[id];
  pruneGroups(content);
}

/** A character's count becomes the size of a new group, and the other way round. @param {Content} content @param {string} id @param {string} group */
export function setGroup(content, id, group) {
  const who = content.characters[id];
  const size = who.count ?? content.groups?.[who.group];
  if (group) put(content, ["groups", group], content.groups?.[group] ?? size ?? { "#": "2" });
  put(who, ["count"], group ? "" : size ?? "");
  put(who, ["group"], group);
  pruneGroups(content);
}

/** @param {Content} content */
function pruneGroups(content) {
  const used = Object.values(content.characters).flatMap((who) => listed(who.group));
  const groups = Object.entries(content.groups ?? {}).filter(([name]) =>
    used.some((one) => alike(one, name)),
  );
  put(content, ["groups"], groups.length ? Object.fromEntries(groups) : "");
}

/** A formula stands alone, so it takes the place of the names. @param {Content} rule @param {string} kind */
export function setKind(rule, kind) {
  for (const key of kind === "forbid" ? NAME_LISTS : ["forbid"]) delete rule[key];
  put(rule, ["when"], kind === "forbid" || kind === "together" ? "" : kind);
  if (kind === "forbid") rule.forbid ??= "";
}
