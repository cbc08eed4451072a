// Starts the page and keeps it up to date. Every change goes through `show`, and each part redraws only what differs.

import { Catalogue } from "./catalogue.js";
import { find } from "./dom.js";
import { Frame } from "./frame.js";
import { Hand } from "./hand.js";
import { showGames } from "./home.js";
import { Inspector } from "./inspector.js";
import { Pictures } from "./pictures.js";
import { Pieces } from "./pieces.js";
import { Print } from "./print.js";
import { Problems } from "./problems.js";
import { Rules } from "./rules.js";
import { Selection } from "./selection.js";
import { Latest, get, listen, viewOf } from "./server.js";
import { Settings } from "./settings.js";
import { listenForKeys } from "./shortcuts.js";
import { Statistics } from "./statistics.js";
import { tabMemory } from "./storage.js";

const VIEWS = { pieces: Pieces, rules: Rules, statistics: Statistics, hand: Hand, print: Print, problems: Problems };

class Page {
  /** @type {Catalogue | null} */
  #catalogue = null;
  /** @type {Record<string, string> | null} The query that the catalogue answers. */
  #asked = null;
  #saves = 0;
  #connected = true;
  /** @type {string | null} */
  #place = null;
  #scrolls = new Map(tabMemory.read("scrolls"));
  /** @type {Element | null} What had the focus when its view was hidden to load another game. */
  #focusToRestore = null;

  /** `offer` is the answer of /api/games. `editing` is the editor's module, if editing is on. */
  constructor(offer, editing) {
    const settings = new Settings();
    const games = offer.current ? [] : offer.games;
    const refresh = () => this.show();
    /** @type {import("./types.js").App} */
    this.app = { settings, games, pictures: new Pictures(), selection: new Selection(settings), refresh };
    this.frame = new Frame(this.app);
    this.editor = editing && new editing.Editor(this.app, offer, (state, query) => this.#receive(state, null, query));
    const views = Object.entries(VIEWS).map(([name, View]) => [name, new View(this.app, this.editor)]);
    this.views = { ...Object.fromEntries(views), ...this.editor?.views };
    this.inspector = new Inspector(this.app, this.editor);
    this.states = new Latest(
      (query) => get("/api/state", query),
      (answer, error, query) => this.#receive(answer, error, query),
    );
    if (!this.editor) showGames(games);
    listenForKeys(this.app, this.views, this.inspector);
    settings.addEventListener("change", refresh);
    history.scrollRestoration = "manual";
    addEventListener("pagehide", () => {
      tabMemory.write("scrolls", [...this.#scrolls.set(this.#place, scrollY)]);
      this.#catalogue?.remember();
    });
    const saved = () => {
      this.#saves += 1;
      this.#ask();
    };
    const connected = (now) => {
      this.#connected = now;
      this.show();
    };
    listen(saved, connected, (old, next) => this.app.pictures.replace(old, next));
  }

  get #atHome() {
    const { games, settings } = this.app;
    return games.length > 0 && !games.some(({ name }) => name === settings.get("game"));
  }

  show() {
    this.#ask();
    const { settings, pictures } = this.app;
    const query = viewOf(settings);
    const current = JSON.stringify(query) === JSON.stringify(this.#asked);
    const catalogue = !this.#atHome && query.game === this.#asked?.game ? this.#catalogue : null;
    const usual = this.editor?.usualView ?? "pieces";
    const chosen = Object.hasOwn(this.views, settings.get("view")) ? settings.get("view") : usual;
    const mendable = this.editor?.canShow(chosen);
    const name = this.#atHome ? null : catalogue?.unread && !mendable ? "problems" : chosen;
    const view = catalogue && this.views[name];
    const place = `${query.game}/${view && name}`;
    const moved = place !== this.#place;
    if (moved) this.#scrolls.set(this.#place, scrollY);
    this.#place = place;
    const focused = this.#focusToRestore ?? document.activeElement ?? document.body;
    find(this.editor ? "#start" : "#shelf").hidden = !this.#atHome;
    find("#loading").hidden = this.#atHome || Boolean(view);
    for (const each of Object.values(this.views)) each.node.hidden = each !== view;
    this.frame.show(name, catalogue);
    this.frame.report(catalogue, this.#connected, !current);
    this.editor?.show(name, catalogue);
    view?.show(catalogue, current);
    this.inspector.show(view?.items ?? [], catalogue);
    if (moved) {
      scrollTo(0, this.#scrolls.get(place) ?? 0);
      this.#focusToRestore = name && !view ? focused : null;
      const target = focused.closest("[hidden]") ? (view?.focus?.stop ?? find("main")) : focused;
      if (target !== document.body) target.focus({ preventScroll: true });
    }
    pictures.review();
  }

  #ask() {
    if (this.#atHome) return;
    this.states.ask(viewOf(this.app.settings), this.#saves);
    this.editor?.ask(this.#saves);
  }

  #receive(answer, error, query) {
    const { settings, games, selection, pictures } = this.app;
    const earlier = query.game === this.#asked?.game ? this.#catalogue : null;
    const sameView = JSON.stringify(query) === JSON.stringify(this.#asked);
    // With no answer at all the server has gone, which the banner says, and its return asks again.
    if (error && (error.unreachable || !error.problems)) return;
    // An edit's own answer can overtake a state that was asked for before it.
    if (sameView && answer?.revision < earlier?.state.revision && this.editor?.justSaved) return;
    // An old address may name a language or a number of players that this game does not have.
    const doubtful = ["lang", "players", "ink", "paper", ...(games.length ? [] : ["game"])].filter((it) => query[it]);
    if (error && !error.problems.length && doubtful.length) {
      return settings.set(Object.fromEntries(doubtful.map((name) => [name, ""])));
    }
    const problems = error?.problems.length ? error.problems : [{ severity: "error", message: error?.message }];
    const state = answer ?? {
      components: [],
      ...earlier?.state,
      stale: true,
      settled: true,
      problems,
      problem_details: [],
    };
    this.#asked = query;
    this.#catalogue = new Catalogue(state, earlier, sameView);
    if (this.#catalogue.renamed.size) selection.follow(this.#catalogue.renamed);
    else this.show();
    this.frame.announce(this.#catalogue);
    pictures.retry();
  }
}

const offer = await get("/api/games");
new Page(offer, offer.editing ? await import("./editor/editor.js") : null).show();
