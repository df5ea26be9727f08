// The form's controls. Each shows one key of the draft, and edits it.

import { html } from "../dom.js";
import { alike, listed, put, putNames, valueAt } from "./editing.js";
import { button } from "./patch.js";

/**
 * @import { App } from "../app.js"
 * @import { Attributes, Child } from "../dom.js"
 * @import { Content, Draft } from "./draft.js"
 * @import { Key } from "./editing.js"
 * @typedef {[value: string, label: string][]} Options
 */

/** Made anew for each drawing of the form. */
export class Fields {
  /** Whether the error has found its place. */
  placed = false;

  /** @param {App} app @param {Draft} draft @param {Content} content */
  constructor(app, draft, content) {
    this.app = app;
    this.draft = draft;
    this.content = content;
  }

  /** @param {string} entry @param {Record<string, unknown>} details */
  say(entry, details = {}) {
    return this.app.say(`workshop.${entry}`, details);
  }

  /** Whether the error is at or under a key. @param {Key} key */
  blames(key) {
    const at = this.draft.reply.error?.key ?? [];
    return key.every((part, index) => part === at[index]);
  }

  /** The error, if it is under one of these keys. @param {Key[]} keys */
  problem(...keys) {
    const mine = !this.placed && keys.some((key) => this.blames(key));
    this.placed ||= mine;
    return html(
      "p",
      { class: "problem", id: mine && "problem" },
      mine && (this.draft.reply.error?.cause ?? ""),
    );
  }

  /** @param {Key} key @param {string} label @returns {Attributes} */
  #about(key, label) {
    const wrong = this.blames(key);
    return { "aria-label": label, "aria-invalid": wrong && "true", "aria-describedby": wrong && "problem" };
  }

  /** @param {Key} key @param {string} label @param {string} value @param {(typed: string) => unknown} store @param {Attributes} attributes */
  #input(key, label, value, store, { lines = false, ...attributes }) {
    const input = html(lines ? "textarea" : "input", { ...this.#about(key, label), ...attributes });
    input.value = value;
    input.oninput = ({ target }) => {
      const typed = /** @type {HTMLInputElement} */ (target).value;
      this.draft.edit((content) => put(content, key, store(typed)), key.join());
    };
    return input;
  }

  /** @param {Key} key @param {string} label @param {Attributes} attributes */
  word(key, label, attributes = {}) {
    return this.#input(key, label, String(valueAt(this.content, key) ?? ""), String, attributes);
  }

  /** @param {Key} key @param {string} label */
  number(key, label, placeholder = "") {
    const value = valueAt(this.content, key);
    const store = (/** @type {string} */ typed) => typed.trim() && { "#": typed };
    const attributes = { class: "number", inputmode: "decimal", placeholder };
    return this.#input(key, label, String(value?.["#"] ?? value ?? ""), store, attributes);
  }

  /** A text in the page's language, or else in the nearest. @param {unknown} text */
  told(text) {
    const translations = text && typeof text === "object" ? Object(text) : { en: text };
    const { lang, languages } = this.app;
    const nearest = [lang, ...languages.filter((other) => other.startsWith(lang.slice(0, 2))), ...languages];
    return String(nearest.map((one) => translations[one]).find(Boolean) ?? "");
  }

  /** Of a text with translations, this edits the one in the page's language, and clears them all. @param {Key} key @param {string} label @param {Attributes} attributes */
  text(key, label, attributes = {}, fallback = "") {
    const value = valueAt(this.content, key);
    /** @param {string} typed */
    const store = (typed) =>
      typed.trim() && (typeof value === "object" ? { ...value, [this.app.lang]: typed } : typed);
    return this.#input(key, label, this.told(value) || fallback, store, attributes);
  }

  /** A value that is not among the options is added to them. @param {Key} key @param {string} label @param {Options} options @param {string} value @param {(content: Content, chosen: string) => void} choose */
  menu(key, label, options, value, choose) {
    const [match] = options.find(([option]) => alike(option, value)) ?? [];
    const all = match === undefined ? [...options, [value, value]] : options;
    const select = html(
      "select",
      this.#about(key, label),
      ...all.map(([value, text]) => html("option", { value }, text)),
    );
    select.value = match ?? value;
    select.onchange = ({ target }) => {
      const chosen = /** @type {HTMLSelectElement} */ (target).value;
      this.draft.edit((content) => choose(content, chosen));
    };
    return select;
  }

  /** The option "" leaves the key out. @param {Key} key @param {string} label @param {Options} options */
  choice(key, label, options) {
    const value = String(valueAt(this.content, key) ?? "");
    return this.menu(key, label, options, value, (content, chosen) => put(content, key, chosen));
  }

  /** A menu for each name in a list, and one to add another. @param {Key} key @param {string} label @param {Options} options @param {string} empty */
  names(key, label, options, empty) {
    const names = listed(valueAt(this.content, key));
    const menus = (names.includes("anyone") ? names : [...names, ""]).flatMap((name, index) => {
      const free = options.filter(([option]) => option === name || !names.includes(option));
      const none = name ? this.say("leave_out") : names.length ? "＋" : empty;
      const called = name || !names.length ? label : this.say("another", { label });
      const menu = this.menu(key, called, [["", none], ...free], name, (content, chosen) =>
        putNames(content, key, names.toSpliced(index, 1, chosen).filter(Boolean)),
      );
      if (!name && names.length) menu.className = "another";
      return [html("span", {}, name && index ? this.say("or") : ""), menu];
    });
    return html("span", { class: "names" }, ...menus);
  }

  /** @param {string} text @param {(content: Content) => void} change @param {Attributes} attributes */
  button(text, change, attributes = {}) {
    return button(() => this.draft.edit(change), attributes, text);
  }

  /** A sentence of the catalog, with controls for its {blanks}. @param {string} entry @param {Record<string, Child>} blanks */
  sentence(entry, blanks) {
    const marked = Object.fromEntries(Object.keys(blanks).map((name) => [name, `\0${name}\0`]));
    const parts = this.say(entry, marked).split("\0");
    return html("p", { class: "sentence" }, ...parts.map((part, index) => (index % 2 ? blanks[part] : part)));
  }

  /** A control under its own name. @param {HTMLElement} control */
  labelled(control, text = control.getAttribute("aria-label")) {
    return html("label", {}, html("span", { class: "muted" }, text), control);
  }
}
