// The choices of printing in; the imposed pages out, each file with its advice and its download.

import { pagesOf } from "./catalogue.js";
import { Keyed, capital, counted, find, html, icon, offer, redraw, say } from "./dom.js";
import { Group } from "./group.js";
import { problemItem } from "./problems.js";
import { Roving } from "./roving.js";
import { Latest, download, post, viewOf, withoutBlanks } from "./server.js";

/** Cannot be a component's name. */
export const SELECTED = "*";

const BACKS = { "": "As the game says", interleaved: "After each page", after: "At the end", reversed: "Reversed" };

function fileRow(save) {
  const [title, facts, advice] = [html("b"), html("span.muted"), html("p")];
  const button = html("button", {}, icon("down"), "PDF");
  const show = (file) => {
    say(title, file.name);
    say(facts, file.facts);
    say(advice, capital(file.advice));
    button.ariaLabel = `Download the PDF ${file.name}`;
    button.onclick = () => save(file.name, button);
  };
  return { node: html("li", {}, title, facts, advice, button), show };
}

export class Print {
  node = find("#print");
  items = [];
  #files = [];
  #settled = null;
  #laid = null;
  #status = find(".panel [role=status]");

  constructor({ settings, pictures, marks, refresh, games }) {
    Object.assign(this, { settings, marks, games });
    const save = (name, button) => this.#save(name, button);
    this.groups = new Keyed(find(".groups", this.node), (file) => file.name, () => new Group(pictures));
    this.rows = new Keyed(find("#downloads ul"), (file) => file.name, () => fileRow(save));
    this.roving = new Roving(this.node, (open) => settings.set({ open }));
    this.pages = new Latest(
      (order) => post("/api/pages", order),
      (answer, error, order) => {
        this.#receive(answer, error, order);
        refresh();
        pictures.retry();
      },
    );
    find("#layouts").oninput = ({ target }) => settings.set({ layout: target.value });
    find("#anyway").onclick = () => {
      find("#download").focus();
      settings.set({ draft: "1" });
    };
    find("#download").onclick = () => save(this.#files.length === 1 ? this.#files[0].name : null, find("#download"));
    find("#print-game select").oninput = ({ target }) => {
      const ofOneGame = ["lang", "players", "part", "picked", "turned", "component", "where", "q", "deck"];
      settings.set({ ...Object.fromEntries(ofOneGame.map((name) => [name, ""])), game: target.value });
    };
  }

  show(catalogue, current) {
    const { state } = catalogue;
    const picked = catalogue.pieces.filter((piece) => this.marks.picked(piece));
    this.#offerChoices(catalogue, picked);
    if (this.game !== state.game.name) this.#lay([]);
    this.game = state.game.name;
    this.order = this.#order(picked);
    // A save is announced many times over while its faces are drawn, and the pages need asking for only once.
    if (state.settled) this.#settled = state;
    if (current) this.pages.ask(this.order, this.#settled);
    this.node.ariaBusy = this.pages.busy || !current;
    if (this.node.ariaBusy === "true") say(this.#status, "Laying out the pages…");
  }

  #order(picked) {
    const { settings } = this;
    const part = find("[data-setting=part]").value;
    const choices = withoutBlanks({
      ...viewOf(settings),
      paper: settings.get("paper"),
      layout: settings.get("layout"),
      flip: settings.get("flip"),
      marks: settings.get("marks"),
      bleed: settings.get("gap"),
      backs: settings.get("order"),
      booklet: Boolean(settings.get("booklet")),
      draft: Boolean(settings.get("draft")),
      only: part && part !== SELECTED && [part],
      cards: part === SELECTED && picked.map((piece) => piece.key),
    });
    return settings.get("page") ? { ...choices, landscape: settings.get("page") === "landscape" } : choices;
  }

  #offerChoices({ state, components }, picked) {
    const { print, game, documents } = state;
    const fill = (name, pairs, usual) => offer(find(`[data-setting=${name}]`), pairs, this.settings.get(name) || usual);
    find("#print-game").hidden = !this.games.length;
    offer(find("#print-game select"), this.games.map(({ name, title }) => [name, title]), this.settings.get("game"));
    const papers = [...new Set([...print.papers, print.paper, this.settings.get("paper")])].filter(Boolean);
    fill("paper", papers.map((paper) => [paper, capital(paper)]), print.paper);
    fill("flip", [["long", "Long edge"], ["short", "Short edge"]], print.flip);
    fill("page", [["portrait", "Portrait"], ["landscape", "Landscape"]], print.landscape ? "landscape" : "portrait");
    fill("order", Object.entries(BACKS));
    const bleeds = [...new Set([0, 1, 2, 3, print.bleed])];
    fill("gap", bleeds.map((mm) => [`${mm}mm`, mm ? `${+mm.toFixed(2)} mm` : "None"]), `${print.bleed}mm`);
    fill("marks", print.markings.map(({ name }) => [name, capital(name)]), print.marks);
    const { least = 1, most = 0 } = game.players ?? {};
    const counts = Array.from({ length: Math.min(most - least + 1, 100) }, (_, step) => String(least + step));
    fill("players", [["", "Any number"], ...counts.map((count) => [count, count])]);
    const parts = [...components, ...documents].map(({ name, title }) => [name, title || capital(name)]);
    const selected = picked.length ? [[SELECTED, `The ${picked.length} selected`]] : [];
    fill("part", [["", "The whole game"], ...selected, ...parts]);
    redraw(find("#layouts"), print.layouts, (layouts) =>
      layouts.map(({ name, about }) =>
        html(
          "label.choice",
          {},
          html("input", { type: "radio", name: "layout", value: name }),
          html("b", {}, capital(name)),
          html("span.muted", {}, capital(about)),
        ),
      ),
    );
    const layout = this.settings.get("layout") || print.layout;
    for (const radio of find("#layouts").querySelectorAll("input")) radio.checked = radio.value === layout;
  }

  #lay(files) {
    this.#files = files.map(({ name, advice, pages }) => ({
      name,
      advice,
      title: name,
      facts: counted(pages.length, "page"),
      pieces: pagesOf(name, name, pages),
    }));
    this.items = this.#files.flatMap((file) => file.pieces);
    this.rows.show(this.#files);
    this.roving.across(() => this.groups.show(this.#files));
    find("#downloads").hidden = !files.length;
  }

  /** After a broken save the last good pages stay, but other choices than theirs must not seem to have been met. */
  #receive(answer, error, order) {
    const key = JSON.stringify(order);
    if (answer || key !== this.#laid) this.#lay(answer?.files ?? []);
    this.#laid = key;
    this.#list((answer ?? error).problems ?? [], error);
    for (const button of this.node.querySelectorAll("#download, #downloads button")) button.ariaDisabled = !answer;
    find("#anyway").hidden = order.draft || !error?.problems?.some((problem) => problem.card);
    say(find("#download span"), this.#files.length === 1 ? "Download the PDF" : "Download all as a zip");
    const summary = `${counted(this.items.length, "page")} in ${counted(this.#files.length, "file")}`;
    say(this.#status, answer ? summary : "Fix the errors to print.");
  }

  #list(problems, error) {
    const shown = error && !problems.length ? [{ severity: "error", message: error.message }] : problems.slice(0, 5);
    redraw(find(".files > .problems"), [shown, problems.length], () => [
      ...shown.map((problem) => problemItem(problem)),
      problems.length > shown.length && html("li.muted", {}, `and ${problems.length - shown.length} more`),
    ]);
  }

  async #save(file, button) {
    if (button.ariaDisabled === "true") return;
    button.ariaDisabled = true;
    const name = file ? `${this.game}-${file}` : `${this.game}.zip`;
    say(this.#status, `Making ${name}…`);
    try {
      await download("/api/pdf", { ...this.order, file }, name);
      say(this.#status, `Downloaded ${name}`);
    } catch (error) {
      this.#list(error.problems ?? [], error);
      say(this.#status, `Could not make ${name}: ${error.message}`);
    }
    button.ariaDisabled = false;
  }
}
