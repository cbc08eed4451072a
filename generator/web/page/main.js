// Saves and settings in; the page out. Every change goes through `show`, and each part redraws only what differs.

import { Catalogue } from "./catalogue.js";
import { find } from "./dom.js";
import { Frame } from "./frame.js";
import { Hand } from "./hand.js";
import { Inspector } from "./inspector.js";
import { Marks } from "./marks.js";
import { Pictures } from "./pictures.js";
import { Pieces } from "./pieces.js";
import { Print } from "./print.js";
import { Problems } from "./problems.js";
import { Rules } from "./rules.js";
import { Latest, get, listen, viewOf } from "./server.js";
import { Settings } from "./settings.js";
import { stock } from "./shelf.js";
import { listenForKeys } from "./shortcuts.js";
import { Statistics } from "./statistics.js";

const VIEWS = { pieces: Pieces, rules: Rules, statistics: Statistics, hand: Hand, print: Print, problems: Problems };

class Preview {
  #catalogue = null;
  /** The query that the catalogue answers. */
  #asked = null;
  #saves = 0;
  #connected = true;
  #place = null;
  #scrolls = new Map();

  /** `games` are those to choose from: none, if the preview was started on one. */
  constructor(games) {
    const settings = new Settings();
    const desk = { settings, games, pictures: new Pictures(), marks: new Marks(settings), refresh: () => this.show() };
    Object.assign(this, desk);
    this.frame = new Frame(desk);
    this.views = Object.fromEntries(Object.entries(VIEWS).map(([name, View]) => [name, new View(desk)]));
    this.inspector = new Inspector(desk);
    this.states = new Latest((query) => get("/api/state", query), (...answer) => this.#receive(...answer));
    stock(games);
    listenForKeys(desk, this.views, this.inspector);
    settings.addEventListener("change", desk.refresh);
    const saved = () => {
      this.#saves += 1;
      this.#ask();
    };
    listen(saved, (connected) => {
      this.#connected = connected;
      this.show();
    });
  }

  get #onShelf() {
    return this.games.length > 0 && !this.games.some(({ name }) => name === this.settings.get("game"));
  }

  show() {
    this.#ask();
    const query = viewOf(this.settings);
    const current = JSON.stringify(query) === JSON.stringify(this.#asked);
    const catalogue = !this.#onShelf && query.game === this.#asked?.game ? this.#catalogue : null;
    const chosen = Object.hasOwn(VIEWS, this.settings.get("view")) ? this.settings.get("view") : "pieces";
    const name = this.#onShelf ? null : catalogue?.unread ? "problems" : chosen;
    const view = catalogue && this.views[name];
    const place = `${query.game}/${view && name}`;
    const moved = place !== this.#place;
    if (moved) this.#scrolls.set(this.#place, scrollY);
    this.#place = place;
    const focused = document.activeElement;
    find("#shelf").hidden = !this.#onShelf;
    for (const each of Object.values(this.views)) each.node.hidden = each !== view;
    this.frame.show(name, catalogue);
    this.frame.report(catalogue, this.#connected, !current);
    view?.show(catalogue, current);
    this.inspector.show(view?.items ?? [], catalogue);
    if (moved) scrollTo(0, this.#scrolls.get(place) ?? 0);
    if (moved && focused.closest("[hidden]")) (view?.roving?.stop ?? find("main")).focus({ preventScroll: true });
    this.pictures.review();
  }

  #ask() {
    if (!this.#onShelf) this.states.ask(viewOf(this.settings), this.#saves);
  }

  #receive(answer, error, query) {
    const earlier = query.game === this.#asked?.game ? this.#catalogue : null;
    const sameView = JSON.stringify(query) === JSON.stringify(this.#asked);
    // With no answer at all the server has gone, which the banner says, and its return asks again.
    if (error && (error.unreachable || !error.problems)) return;
    // An old address may name a language or a number of players that this game does not have.
    if (error && !error.problems.length && Object.keys(query).some((name) => name !== "game" || !this.games.length)) {
      return this.settings.set({ lang: "", players: "", ink: "", game: this.games.length ? query.game : "" });
    }
    const problems = error?.problems.length ? error.problems : [{ severity: "error", message: error?.message }];
    const state = answer ?? { components: [], ...earlier?.state, stale: true, settled: true, problems };
    this.#asked = query;
    this.#catalogue = new Catalogue(state, earlier, sameView);
    if (this.#catalogue.renamed.size) this.marks.follow(this.#catalogue.renamed);
    else this.show();
    this.frame.announce(this.#catalogue);
    this.pictures.retry();
  }
}

const { current, games } = await get("/api/games");
new Preview(current ? [] : games).show();
