// Draws what surrounds a view: the masthead, the tools, the selection and the banner.

import { capital, counted, find, findAll, html, offer, redraw, say } from "./dom.js";
import { SELECTED } from "./print.js";
import { errorsOf, placeOf, problemItem } from "./problems.js";
import { playersOf } from "./home.js";

const GONE = ["The preview has stopped.", "Run printplay preview again; on the same port, this page carries on."];
const STALE = ["The last save has an error.", "You are looking at the last good view, until you save a fix."];
const LACKING = ["Part of the game cannot be read.", "It appears when you save a fix."];
const BROKEN = ["The game cannot be read.", "It appears when you save a fix."];
const WITH_TOOLS = ["pieces", "rules", "statistics", "hand", "print"];

export class Frame {
  #update = "";
  #size = null;
  #anchored = false;

  /** @param {import("./types.js").App} app */
  constructor({ settings, selection, games }) {
    this.settings = settings;
    this.selection = selection;
    find("#home").hidden = !games.length;
    find("#skip").onclick = () => (find("main > :not([hidden]) .tile[tabindex='0']") ?? find("main")).focus();
    find("#fold").onclick = ({ currentTarget: button }) => (button.ariaExpanded = button.ariaExpanded !== "true");
    find("#selection .primary").onclick = () => settings.set({ view: "print", part: SELECTED });
    find("#selection .quiet").onclick = () => {
      settings.set({ picked: [], copies: [] });
      find("main").focus({ preventScroll: true });
    };
    // The tools wrap, and a tile that takes the focus must stop clear of them.
    const [root, tools] = [document.documentElement, find("#tools")];
    new ResizeObserver(() => (root.style.scrollPaddingTop = `${tools.offsetHeight + 8}px`)).observe(tools);
  }

  /** `view` is null on the shelf, and `catalogue` until the game has come. */
  show(view, catalogue) {
    const { settings } = this;
    const game = catalogue?.state.game;
    find("#masthead").hidden = !view;
    find("#tools").hidden = !view || !game || !WITH_TOOLS.includes(view);
    document.title = view && game ? `${game.title} · ${capital(view)} · printplay` : "printplay";
    say(find("#title"), game?.title ?? "printplay");
    const { least, most } = game?.players ?? {};
    const players = playersOf(most && most !== least ? `${least}-${most}` : least && String(least));
    say(find("#about"), [players, game?.version && `version ${game.version}`].filter(Boolean).join(" · "));
    for (const link of findAll("nav a")) {
      link.href = settings.link({ view: link.dataset.view, open: "" });
      link.ariaCurrent = link.dataset.view === view ? "page" : null;
    }
    for (const tool of findAll("[data-for]")) {
      tool.classList.toggle("elsewhere", !tool.dataset.for.split(" ").includes(view));
    }
    settings.reflect();
    const { print } = catalogue?.state ?? {};
    const papers = [...new Set([...(print?.papers ?? []), print?.paper, settings.paper])].filter(Boolean);
    for (const select of findAll("[data-setting=paper]")) {
      offer(
        select,
        papers.map((paper) => [paper, capital(paper)]),
        settings.paper || print?.paper,
      );
    }
    const languages = (game?.languages ?? []).map(({ code, name }) => [code, capital(name)]);
    offer(find("[data-setting=lang]"), languages, settings.get("lang") || game?.language);
    find("[data-setting=lang]").hidden = languages.length < 2;
    find("#tools").classList.toggle("elsewhere", view === "statistics" && languages.length < 2);
    const { body } = document;
    for (const guide of ["trim", "bleed", "safe"]) body.classList.toggle(`with-${guide}`, Boolean(settings.get(guide)));
    if (body.dataset.vision !== settings.get("vision")) body.dataset.vision = settings.get("vision");
    this.#zoom(settings.size);
    const problems = catalogue?.state.problems ?? [];
    const tally = find("#tally");
    tally.hidden = !problems.length;
    tally.classList.toggle("error", errorsOf(problems).length > 0);
    say(tally, String(problems.length));
    // The tally scrolls away, and the card at fault may be out of sight too.
    const [faults, errors] = [find("#faults"), errorsOf(problems).length];
    faults.hidden = !errors || catalogue.state.stale || ["problems", "print"].includes(view);
    faults.href = settings.link({ view: "problems" });
    say(faults, `${counted(errors, "error")} to fix before printing`);
    const picked = catalogue?.pieces.filter((piece) => this.selection.picked(piece)).length;
    find("#selection").hidden = !picked || view !== "pieces";
    say(find("#selection b"), `${picked} selected`);
  }

  /** Every tile moves to another row, so the one being looked at is brought back to where it was on the screen. */
  #zoom(size) {
    if (size === this.#size) return;
    this.#size = size;
    const top = (tile) => tile.getBoundingClientRect().top;
    const near = [...findAll("main > :not([hidden]) .tile:has(> .near)")];
    const inSight = near.filter((tile) => top(tile) > -100 && top(tile) < innerHeight);
    const anchor = inSight.find((tile) => tile === document.activeElement) ?? inSight[0];
    if (anchor && scrollY > 0 && !this.#anchored) {
      const before = top(anchor);
      this.#anchored = true;
      const restore = () => {
        scrollBy(0, top(anchor) - before);
        this.#anchored = false;
      };
      // The rows are dealt again at the end of the coming frame.
      requestAnimationFrame(() => requestAnimationFrame(restore));
    }
    document.body.style.setProperty("--zoom", String(1.22 ** size));
  }

  /** The banner floats, so that a broken save moves nothing on the page. */
  report(catalogue, connected, waiting) {
    const state = catalogue?.state;
    const lacking = state?.components.some(({ unread }) => unread?.some(({ code }) => code !== "no-cards"));
    const broken = state?.stale || catalogue?.unread || lacking;
    const words = connected ? broken && (catalogue.unread ? BROKEN : state.stale ? STALE : LACKING) : GONE;
    const errors = connected && broken ? errorsOf(state.problems) : [];
    errors.sort((a, b) => Number(b.stopping ?? false) - Number(a.stopping ?? false));
    const shown = catalogue?.unread ? [] : errors.slice(0, 1);
    const more = shown.length && errors.length - 1;
    redraw(find("#banner"), [words, errors], () => [
      words && html("p", {}, html("b", {}, words[0]), " ", words[1]),
      shown.length > 0 && html("ul.problems", {}, ...shown.map((problem) => problemItem(problem))),
      more > 0 && html("p", {}, `Problems lists ${counted(more, "more error")}.`),
    ]);
    const cause = errors.length ? ` ${placeOf(errors[0])}: ${errors[0].message}` : "";
    say(find("#outdated"), words ? words[0] + cause : "");
    const status = !connected ? "Stopped" : broken ? "Broken" : waiting || !state?.settled ? "Drawing" : "Live";
    say(find("#live"), status);
    find("#live").className = status.toLowerCase();
  }

  /** Tells a screen reader what a save did. */
  announce({ changed, state }) {
    const what = changed.length === 1 ? changed[0].name : counted(changed.length, "piece");
    if (changed.length) this.#update = `Updated ${what}. `;
    if (!state.settled) return;
    if (this.#update) find("#news").textContent = `${this.#update}${counted(state.problems.length, "problem")}.`;
    this.#update = "";
  }
}
