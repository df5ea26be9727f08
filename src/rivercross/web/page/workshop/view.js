// The workshop: the form or the file's text, the verdict, and what can be done with the draft.

import { html, icon } from "../dom.js";
import { ask, complain, playMade } from "../server.js";
import { Draft, blank } from "./draft.js";
import { Fields } from "./fields.js";
import { form } from "./form.js";
import { patch } from "./patch.js";

/** @import { App, Message, View } from "../app.js" */
/** @import { Attributes, Child } from "../dom.js" */

const MOST_BYTES = 1 << 20;

/** @param {() => unknown} onclick @param {Attributes} attributes @param {Child[]} children */
const button = (onclick, attributes, ...children) =>
  Object.assign(html("button", attributes, ...children), { onclick });

/** @param {string} name @param {string} text */
function download(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {App} app @param {Draft} draft @param {File} file */
async function openFile(app, draft, file) {
  /** @param {string} key */
  const refuse = (key) => app.tell({ tone: "warning", text: () => app.say(key) });
  if (file.size > MOST_BYTES) return refuse("game.server_too_large");
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
    draft.set({ name: file.name.replace(/\.\w+$/, ""), text, content: null });
  } catch {
    refuse("workshop.not_text");
  }
}

/** Where a draft can begin. @param {App} app @param {Draft} draft */
function beginnings(app, draft) {
  const titles = [
    app.say("workshop.start_from"),
    app.say("workshop.nothing"),
    ...app.shelf.map((tables) => app.text(tables.title, tables)),
  ];
  const menu = html(
    "select",
    { "aria-label": titles[0] },
    ...titles.map((title, value) => html("option", { value }, title)),
  );
  menu.onchange = ({ target }) => {
    const tables = app.shelf[/** @type {HTMLSelectElement} */ (target).selectedIndex - 2];
    const name = `my-${tables?.name.replace(/^my-/, "")}`;
    draft.set(tables ? { name, text: tables.source ?? "", content: null } : blank());
  };
  const picker = html("input", { type: "file", accept: ".toml,.json,.txt", hidden: true });
  picker.onchange = ({ target }) => {
    const [file] = /** @type {HTMLInputElement} */ (target).files ?? [];
    if (file) openFile(app, draft, file);
  };
  return [
    menu,
    button(
      () => document.querySelector(".workshop [type=file]")?.dispatchEvent(new MouseEvent("click")),
      {},
      app.say("workshop.open"),
    ),
    picker,
    button(() => draft.undo(), { disabled: !draft.canUndo }, icon("undo"), app.say("game.undo")),
  ];
}

/** @param {App} app @param {Draft} draft */
function actions(app, draft) {
  const { name, text } = draft.now;
  const disabled = Boolean(draft.reply.error?.key.length) || (!draft.busy && !draft.reply.rules);
  async function play() {
    const reply = await ask("tables", draft.request);
    const earlier = app.shelf.findIndex((tables) => tables.name === name && played.has(tables));
    if (reply.tables && earlier >= 0) app.shelf.splice(earlier, 1);
    if (reply.tables) played.add(reply.tables);
    playMade(app, reply);
  }
  async function saveGame() {
    const reply = await ask("game", draft.request);
    if (reply.html) download(`${name}.html`, reply.html);
    else complain(app, reply);
  }
  async function saveFile() {
    const reply = text === null ? await ask("read", draft.request) : { text };
    if (reply.text === undefined) complain(app, reply);
    else download(`${name}.toml`, reply.text);
  }
  return [
    button(play, { class: "primary", disabled }, icon("show"), app.say("workshop.try")),
    button(saveFile, {}, app.say("workshop.save_file")),
    button(saveGame, { disabled }, app.say("workshop.save_game")),
  ];
}

/** Drafts that were played. Each makes way on the shelf for the next of its name. */
const played = new WeakSet();

/** @param {App} app @param {Draft} draft @param {boolean} placed Whether the form shows the error. @returns {[Message["tone"], string]} */
function verdict(app, { reply: { trouble, error, solvable, verdict } }, placed) {
  if (trouble) return ["warning", app.say("workshop.kept", { trouble: app.say(`game.server_${trouble}`) })];
  if (error) return ["warning", placed ? error.cause : error.message];
  return verdict ? [solvable ? "won" : "lost", verdict] : ["plain", app.say("workshop.solving")];
}

/** @param {App} app @param {Draft} draft */
function textEditor(app, draft) {
  const { text } = draft.now;
  const attributes = {
    "aria-label": app.say("workshop.file"),
    spellcheck: "false",
    disabled: text === null,
  };
  const area = html("textarea", { class: "file", ...attributes });
  area.value = text ?? "";
  area.oninput = ({ target }) => {
    draft.set(
      { ...draft.now, text: /** @type {HTMLTextAreaElement} */ (target).value, content: null },
      "text",
    );
  };
  return [area, html("p", { class: "muted" }, app.say("workshop.about_text"))];
}

/** @param {App} app @returns {View} */
export default function workshop(app) {
  const draft = new Draft(() => app.lang, draw);
  const [bar, editor, buttons] = ["bar", "editor", "actions"].map((name) => html("div", { class: name }));
  const result = html("div", { class: "result" }, html("div", { class: "status-slot" }), buttons);
  const element = html("div", { class: "workshop" }, bar, result, editor);
  let mode = "form";
  let lang = "";
  /** @type {Message | undefined} */
  let told;

  /** @param {string} name */
  function tab(name) {
    const choose = () => {
      mode = name;
      editor.replaceChildren();
      draw();
    };
    return button(choose, { "aria-pressed": String(name === mode) }, app.say(`workshop.${name}`));
  }

  function draw() {
    if (!element.isConnected) return;
    if (lang !== app.lang) draft.check();
    lang = app.lang;
    const { content } = draft.now;
    const fields = mode === "form" && content ? new Fields(app, draft, content) : null;
    const stuck = html(
      "p",
      { class: "panel" },
      app.say(draft.reply.error ? "workshop.no_form" : "workshop.reading"),
    );
    patch(bar, [html("span", { class: "modes" }, tab("form"), tab("file")), ...beginnings(app, draft)]);
    patch(editor, fields ? form(fields) : mode === "form" ? [stuck] : textEditor(app, draft));
    patch(buttons, actions(app, draft));
    result.ariaBusy = String(draft.busy);
    const [tone, text] = verdict(app, draft, fields?.placed ?? false);
    if (app.message === told && told.text() === text) return;
    told = { tone, text: () => text };
    app.tell(told);
  }
  return { tab: "workshop.tab", heading: "workshop.tab", element, draw };
}
