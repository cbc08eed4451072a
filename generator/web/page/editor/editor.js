// Adds editing to the page: its views, undo and redo, and the notice of what could not be saved.

import { capital, find, html, icon, say } from "../dom.js";
import { CardsView } from "./cards/cards.js";
import { DesignView } from "./design/design.js";
import { GameView } from "./game.js";
import { RulesEditor } from "./rules.js";
import { SheetsView } from "./sheets.js";
import { Start } from "./start.js";
import { Store } from "./store.js";

const VIEWS = { cards: CardsView, design: DesignView, sheets: SheetsView, game: GameView };

export class Editor {
  #notice = html("div.toast", { role: "alert", hidden: true });
  #status = html("span.saving.muted", { role: "status" });
  #refused = false;
  #hideNotice = 0;

  /** @param {import("../types.js").App} app */
  constructor(app, offer, receiveState) {
    this.offer = offer;
    this.store = new Store(app, receiveState, (error, seconds) => this.#complain(error, seconds));
    /** @type {import("./types.js").EditorApp} */
    this.app = { ...app, store: this.store };
    this.views = Object.fromEntries(Object.entries(VIEWS).map(([name, View]) => [name, new View(this.app)]));
    this.store.started = () => {
      say(this.#status, "Saving…");
      this.#notice.hidden = true;
    };
    this.rules = new RulesEditor(this.app);
    this.start = new Start(this.app, offer);
    find("main").append(this.start.node, ...Object.values(this.views).map((view) => view.node));
    find("#dock").prepend(this.#notice);
    this.links = Object.keys(VIEWS).map((name) => html("a", { "data-view": name }, capital(name)));
    find("nav").prepend(...this.links, find("nav [data-view=rules]"));
    const button = (way, keys) =>
      html(
        "button.quiet.square",
        { "aria-label": capital(way), "data-keys": keys, onclick: () => this.#step(way) },
        icon(way),
      );
    this.buttons = { undo: button("undo", "Ctrl+Z"), redo: button("redo", "Ctrl+Shift+Z") };
    this.tools = html("span.history", {}, this.#status, this.buttons.undo, this.buttons.redo);
    find("#masthead .status").prepend(this.tools);
    addEventListener("keydown", (event) => this.#pressed(event));
    addEventListener("beforeunload", (event) => (this.store.busy || find(".unsaved")) && event.preventDefault());
    // A file that misses its target would otherwise take the page's place.
    for (const type of ["dragover", "drop"]) addEventListener(type, (event) => event.preventDefault());
  }

  /** Bundled games are there to look at and to extend. */
  get editable() {
    const { games, settings } = this.app;
    return !games.length || Boolean(this.offer.games.find(({ name }) => name === settings.get("game"))?.own);
  }

  get usualView() {
    return this.editable && !this.store.failure ? "cards" : "pieces";
  }

  get justSaved() {
    return performance.now() - this.store.savedAt < 2000;
  }

  canShow(view) {
    return this.editable && this.store.hasSource && Object.hasOwn(VIEWS, view);
  }

  ask(saves) {
    if (!this.editable) return;
    this.store.ask(saves);
    if (!this.store.hasSource) return;
    this.loading ??= this.store.request("reference").then(
      (reference) => {
        this.store.reference = reference;
        this.app.refresh();
      },
      () => {
        this.loading = null;
      },
    );
  }

  /** Goes from a piece in the inspector to where it is edited. */
  open({ component, design: id }) {
    const deck = this.store.source.components.find(({ name }) => name === component);
    if (!deck) return;
    const card = String(
      Math.max(
        0,
        deck.cards.findIndex((each) => each.id === id),
      ),
    );
    const view = deck.listed ? "cards" : ["sheet", "board"].includes(deck.kind) ? "sheets" : "design";
    this.app.settings.set({ view, open: "", [view === "sheets" ? "sheet" : "edited"]: component, card, table: "" });
  }

  show(view, catalogue) {
    const { failure, busy } = this.store;
    const history = this.store.hasSource ? this.store.source.history : null;
    const editable = this.editable;
    for (const node of [...this.links, this.tools]) node.hidden = !editable;
    document.body.classList.toggle("editing", editable && Object.hasOwn(VIEWS, view ?? ""));
    document.body.classList.toggle("editor", editable);
    for (const { node } of Object.values(this.views)) node.classList.toggle("waiting", !this.store.ready);
    for (const [way, button] of Object.entries(this.buttons)) {
      const label = history?.[way];
      button.ariaDisabled = !label;
      button.title = label ? `${capital(way)} ${label} (${button.dataset.keys})` : `Nothing to ${way}`;
    }
    say(this.#status, busy ? "Saving…" : find(".unsaved") ? "Not saved" : history?.undo ? "Saved" : "");
    // What is wrong with the game itself is in the banner already.
    const refused = Boolean(view && failure && !failure.problems.length);
    if (refused) this.#complain(failure, Number.POSITIVE_INFINITY);
    else if (this.#refused) this.#notice.hidden = true;
    this.#refused = refused;
    if (view && view !== "design" && editable) this.store.watchFace(null);
    this.start.show(!view);
    this.rules.show(editable && view === "rules", catalogue?.state);
  }

  async #step(way) {
    if (this.buttons[way].ariaDisabled === "true" && !this.store.busy) return;
    const { result } = await this.store.step(way);
    if (result) find("#news").textContent = `${way === "undo" ? "Undid" : "Redid"} ${result}.`;
  }

  #pressed(event) {
    const key = (event.ctrlKey || event.metaKey) && !event.altKey && event.key.toLowerCase();
    // What is typed there is not in a file yet, so the browser's own undo is the right one.
    if (this.tools.hidden || event.target.closest("dialog, #start, .unsaved, .typing")) return;
    if (key === "z" || key === "y") this.#step(key === "y" || event.shiftKey ? "redo" : "undo");
    else if (key !== "s") return;
    event.preventDefault();
  }

  #complain(error, seconds = 12) {
    const notice = this.#notice;
    const hide = () => {
      notice.hidden = true;
    };
    const close = html("button.quiet.square", { "aria-label": "Dismiss", onclick: hide }, icon("close"));
    const words = `${error.conflict ? error.message : capital(error.message)}.`;
    if (notice.hidden || notice.textContent !== words) notice.replaceChildren(html("p", {}, words), close);
    notice.hidden = false;
    clearTimeout(this.#hideNotice);
    if (Number.isFinite(seconds)) this.#hideNotice = setTimeout(hide, seconds * 1000);
  }
}
