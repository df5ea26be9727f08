// The shell: the shelf of puzzles, the current game, the language, the one status line, and the views.

import { fill, html } from "./dom.js";
import { situation } from "./messages.js";
import { follow, readLink, recall, remember, resume, save, writeLink } from "./saves.js";
import { restoreLinked } from "./server.js";

/**
 * @import { Move, Tables, Text } from "./rules.js"
 *
 * @typedef {object} View What the default export of a folder's view.js makes from the App.
 * @property {string} tab The catalog's key for its name.
 * @property {string} [heading] The key for the page's heading, where that is not the puzzle's title.
 * @property {HTMLElement} element The status line goes into its `.status-slot`, if it has one.
 * @property {() => void} draw Called after every change while it is shown.
 * @property {() => void} [leave] Called when another view, or another puzzle, takes over.
 *
 * @typedef {{tone: "plain" | "hint" | "warning" | "lost" | "won", text: () => string}} Message
 * The text is a function so that it can be told again in another language.
 *
 * @typedef {{shelf: Tables[], opening: number, lang: string | null, served: boolean,
 *   catalogs: Record<string, Record<string, Record<string, string>>>}} Data
 */

function browserLanguage() {
  const tag = navigator.languages.find((tag) => /^(en|zh|yue)\b/i.test(tag)) ?? "en";
  return /^en/i.test(tag)
    ? "en"
    : `zh-${new Intl.Locale(tag).maximize().script === "Hant" ? "Hant" : "Hans"}`;
}

export class App {
  #status = html("p", { role: "status" });
  #title = html("h1", { tabindex: -1 });
  #nav = html("nav");
  #main = html("main");
  #picker = html("select", { onchange: () => this.#switchLanguage() });
  /** The name of the view. */
  shown = "play";
  #catalogs;
  #views;
  #linking = 0;

  /** @param {Data} data @param {Record<string, (app: App) => View>} makers */
  constructor(data, makers) {
    const settings = recall("settings");
    this.#catalogs = data.catalogs;
    this.languages = Object.keys(data.catalogs);
    const wishes = [history.state?.lang, data.lang, settings.lang];
    /** @type {string} */
    this.lang = wishes.find((lang) => this.languages.includes(lang)) ?? browserLanguage();
    this.served = data.served;
    this.shelf = data.shelf;
    const last = data.served ? undefined : this.shelf.find(({ id }) => id === settings.last);
    this.game = resume(last ?? this.shelf[data.opening]);
    /** @type {Message} */
    this.message = situation(this);
    this.#views = Object.entries(makers).map(([name, make]) => {
      return { name, view: make(this), tab: html("button", { onclick: () => this.show(name) }) };
    });

    const options = this.languages.map((lang) =>
      html(
        "option",
        { value: lang, lang, selected: lang === this.lang },
        data.catalogs[lang].game.language_name,
      ),
    );
    this.#picker.append(...options);
    this.#nav.append(...this.#views.map(({ tab }) => tab));
    document.body.append(html("header", {}, this.#title, this.#nav, this.#picker), this.#main);
    addEventListener("hashchange", async () => {
      if (this.served) await restoreLinked(this.shelf);
      this.#openLink("play");
    });
    this.#openLink(history.state?.view ?? "play");
  }

  /** A sentence of the catalog, such as "game.undo". @param {string} key @param {Record<string, unknown>} details */
  say(key, details = {}) {
    const [chapter, entry] = key.split(".");
    return this.#catalogs[this.lang][chapter][entry].replace(/\{(\w+)\}/g, (_, name) =>
      String(details[name]),
    );
  }

  /** A sentence about a puzzle. @param {Text} text @param {{texts: string[][]}} tables */
  text(text, tables = this.game.tables) {
    return tables.texts[text][this.languages.indexOf(this.lang)];
  }

  /** Makes a puzzle the current one, where the player left it. A new one joins the shelf. @param {Tables} tables */
  open(tables) {
    const index = this.shelf.findIndex(({ id, name }) => id === tables.id && name === tables.name);
    if (index < 0) this.shelf.push(tables);
    else this.shelf[index] = tables;
    this.game = resume(tables);
    if (this.game.state.outcome === "won") this.game.restart();
    this.show("play");
    scrollTo(0, 0);
    this.#title.focus();
  }

  /** Sets the game's crossings, as one step that can be undone. @param {Move[]} moves */
  setMoves(moves) {
    if (this.game.setMoves(moves)) this.changed();
  }

  /** @param {string} name */
  show(name, message = situation(this)) {
    this.#current.leave?.();
    this.shown = name;
    remember("settings", { last: this.game.tables.id });
    const { element } = this.#current;
    if (!element.isConnected) {
      this.#main.replaceChildren(element);
      (element.querySelector(".status-slot") ?? this.#main).append(this.#status);
    }
    this.changed(message);
  }

  /** Saves and redraws after anything has happened to the game. @param {Message} message */
  changed(message = situation(this)) {
    save(this.game);
    this.#link();
    this.tell(message);
    this.#draw();
  }

  /** @param {Message} message */
  tell(message) {
    this.message = message;
    // Even the same words are set anew, so that a screen reader repeats them.
    fill(this.#status, { "data-tone": message.tone }).textContent = message.text();
  }

  get #current() {
    return (this.#views.find(({ name }) => name === this.shown) ?? this.#views[0]).view;
  }

  #link() {
    const link = writeLink(this.game);
    if (link === location.hash && history.state?.view === this.shown) return;
    clearTimeout(this.#linking);
    try {
      history.replaceState({ ...history.state, view: this.shown }, "", link);
    } catch {
      // Browsers refuse, or ignore, an address that changes too often. The next line tries again.
    }
    if (link !== location.hash) this.#linking = setTimeout(() => this.#link(), 1000);
  }

  /** @param {string} view */
  #openLink(view) {
    const { tables, moves } = readLink(location.hash, this.shelf);
    if (tables && tables !== this.game.tables) this.game = resume(tables);
    const sound = !location.hash || (moves !== null && follow(this.game, moves));
    const rest = situation(this);
    this.show(
      view,
      sound ? rest : { tone: "warning", text: () => this.say("game.bad_link", { rest: rest.text() }) },
    );
  }

  #switchLanguage() {
    this.lang = this.#picker.value;
    remember("settings", { lang: this.lang });
    history.replaceState({ ...history.state, lang: this.lang }, ""); // outranks --lang after a reload
    this.changed(this.message);
  }

  #draw() {
    const { heading } = this.#current;
    const title = heading ? this.say(heading) : this.text(this.game.tables.title);
    fill(document.documentElement, { lang: this.lang });
    document.title = `${title} · rivercross`;
    fill(this.#title, {}, title);
    this.#nav.setAttribute("aria-label", this.say("game.views"));
    this.#picker.setAttribute("aria-label", this.say("game.language"));
    for (const { name, view, tab } of this.#views) {
      fill(tab, { "aria-current": name === this.shown && "page" }, this.say(view.tab));
    }
    this.#current.draw();
  }
}

/** Called by the script that web/page.py writes. @param {Record<string, (app: App) => View>} makers */
export async function start(makers) {
  /** @type {Data} */
  const data = JSON.parse(document.getElementById("data")?.textContent ?? "");
  if (data.served) await restoreLinked(data.shelf);
  new App(data, makers);
}
