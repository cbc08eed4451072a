// Offers the choices of printing, and shows the imposed pages of each file with its advice and its download.

import { pagesOf } from "./catalogue.js";
import { Keyed, capital, counted, find, html, icon, offer, redraw, say } from "./dom.js";
import { Group } from "./group.js";
import { errorsFirst, problemItem } from "./problems.js";
import { TileFocus } from "./tile_focus.js";
import { Latest, download, post, viewOf, withoutBlanks } from "./server.js";

/** Cannot be a component's name. */
export const SELECTED = "*";

const GUIDE = "print-guide.pdf";
const BACKS = { "": "As the game says", interleaved: "After each page", after: "At the end", reversed: "Reversed" };

/** Downloads that differ in what they hold get names that differ. */
export function downloadName(game, order, paper, file) {
  const { lang, ink, layout, players, only, cards, booklet, draft, ...others } = order;
  const rare = [cards, others.flip, others.marks, others.bleed, others.backs, others.landscape];
  const hash = [...JSON.stringify(rare)].reduce((sum, char) => (sum * 31 + char.charCodeAt(0)) % 36 ** 4, 0);
  const words = [
    ...[game, file?.replace(/\.pdf$/, ""), only?.[0], cards && "selected", lang, paper, layout],
    ...[ink === "low" ? "low-ink" : ink, players && `${players}-players`, booklet && "booklet", draft && "draft"],
    rare.some((choice) => choice !== undefined) && hash.toString(36),
  ];
  return `${[...new Set(words.filter(Boolean))].join("-")}.${file ? "pdf" : "zip"}`;
}

function fileRow(save, editor) {
  const [title, facts, advice, hint] = [html("b"), html("span"), html("p.muted"), html("p.saves")];
  const button = html("button", {}, icon("down"), "PDF");
  const show = (file) => {
    const { saving } = file;
    const how = capital(saving ? file.advice.replace(` (${saving.text})`, "") : file.advice);
    say(title, file.name);
    say(facts, file.stock);
    say(advice, file.stock.endsWith(how) ? "" : how);
    redraw(hint, [saving, editor?.editable], () =>
      saving ? savingHint(saving, editor?.editable && editor.store) : [],
    );
    button.ariaLabel = `Download the PDF ${file.name}`;
    button.onclick = () => save(file.name, button);
  };
  return { node: html("li", {}, title, facts, advice, button, hint), show };
}

function savingHint({ path, value, sheets, text }, store) {
  const way = value === true ? "Printed up to the paper’s edges" : `At the size ${value}`;
  const fix =
    store && html("button.quiet.small", { onclick: () => store.act({ type: "set", path, value }) }, "Change it");
  return [
    html(
      "span",
      { title: store ? null : `In game.toml, ${text}` },
      `${way}, it would save ${counted(sheets, "sheet")}. `,
    ),
    fix,
  ];
}

function copiesRow(selection) {
  const [name, input] = [html("span", { dir: "auto" }), html("input", { type: "number", min: 1, max: 999 })];
  const show = (piece) => {
    say(name, piece.name);
    input.ariaLabel = `Copies of ${piece.name}`;
    if (input !== document.activeElement) input.value = selection.copies(piece);
    input.oninput = () => input.value && input.validity.valid && selection.setCopies([[piece.key, input.value]]);
  };
  return { node: html("label.inline", {}, name, input), show };
}

export class Print {
  node = find("#print");
  items = [];
  #files = [];
  #settled = null;
  /** @type {string | null} */
  #laid = null;
  /** @type {string | null} */
  #askedAgain = null;
  #problems = [];
  #status = find(".panel [role=status]");

  /** @param {import("./types.js").App} app */
  constructor({ settings, pictures, selection, refresh, games }, editor) {
    this.settings = settings;
    this.selection = selection;
    this.games = games;
    const save = (name, button) => this.#save(name, button);
    this.groups = new Keyed(
      find(".groups", this.node),
      (file) => file.name,
      () => new Group(pictures),
    );
    this.rows = new Keyed(
      find("#downloads ul"),
      (file) => file.name,
      () => fileRow(save, editor),
    );
    this.focus = new TileFocus(this.node, (open) => settings.set({ open }));
    this.copies = new Keyed(
      find("#copies div"),
      (piece) => piece.slot,
      () => copiesRow(selection),
    );
    // Another window may have pushed these pages out of the server's memory.
    this.node.addEventListener("picturemissing", () => {
      if (this.#askedAgain === this.#laid) return;
      this.#askedAgain = this.#laid;
      this.pages.forget();
      refresh();
    });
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
      const ofOneGame = ["lang", "players", "part", "picked", "copies", "turned", "component", "where", "q", "deck"];
      settings.set({ ...Object.fromEntries(ofOneGame.map((name) => [name, ""])), game: target.value });
    };
  }

  /** @param {import("./types.js").Catalogue} catalogue */
  show(catalogue, current) {
    const { state } = catalogue;
    const picked = catalogue.pieces.filter((piece) => this.selection.picked(piece));
    this.#offerChoices(catalogue, picked);
    if (this.game !== state.game.name) this.#lay([]);
    this.game = state.game.name;
    this.paper = state.print.paper;
    const ofSelected = find("[data-setting=part]").value === SELECTED;
    find("#copies").hidden = !ofSelected;
    this.copies.show(ofSelected ? picked : []);
    find("#copies button").onclick = () => this.selection.setCopies(picked.map(({ key, count }) => [key, count]));
    this.order = this.#order(picked);
    // A save is announced many times over while its faces are drawn, and the pages need asking for only once.
    if (state.settled) this.#settled = state.revision;
    if (current) this.pages.ask(this.order, this.#settled);
    this.node.ariaBusy = this.pages.busy || !current;
    if (this.node.ariaBusy === "true") say(this.#status, "Laying out the pages…");
  }

  #order(picked) {
    const { settings } = this;
    const part = find("[data-setting=part]").value;
    const choices = withoutBlanks({
      ...viewOf(settings),
      layout: settings.get("layout"),
      flip: settings.get("flip"),
      marks: settings.get("marks"),
      bleed: settings.get("gap"),
      backs: settings.get("order"),
      booklet: Boolean(settings.get("booklet")),
      draft: Boolean(settings.get("draft")),
      only: part && part !== SELECTED && [part],
      cards: part === SELECTED && picked.map((piece) => `${piece.key}=${this.selection.copies(piece)}`),
    });
    return settings.get("page") ? { ...choices, landscape: settings.get("page") === "landscape" } : choices;
  }

  #offerChoices({ state, components }, picked) {
    const { print, game, documents } = state;
    const fill = (name, pairs, usual) => offer(find(`[data-setting=${name}]`), pairs, this.settings.get(name) || usual);
    find("#print-game").hidden = !this.games.length;
    offer(
      find("#print-game select"),
      this.games.map(({ name, title }) => [name, title]),
      this.settings.get("game"),
    );
    fill(
      "flip",
      [
        ["long", "Long edge"],
        ["short", "Short edge"],
      ],
      print.flip,
    );
    fill(
      "page",
      [
        ["portrait", "Portrait"],
        ["landscape", "Landscape"],
      ],
      print.landscape ? "landscape" : "portrait",
    );
    fill("order", Object.entries(BACKS));
    const bleeds = [...new Set([0, 1, 2, 3, print.bleed])];
    fill(
      "gap",
      bleeds.map((mm) => [`${mm}mm`, mm ? `${+mm.toFixed(2)} mm` : "None"]),
      `${print.bleed}mm`,
    );
    fill(
      "marks",
      print.markings.map(({ name }) => [name, capital(name)]),
      print.marks,
    );
    const { least = 1, most = 0 } = game.players ?? {};
    const counts = Array.from({ length: Math.min(most - least + 1, 100) }, (_, step) => String(least + step));
    fill("players", [["", "Any number"], ...counts.map((count) => [count, count])]);
    find("#print-players").hidden = !counts.length || !components.some((it) => it.by_players && it.pieces.length);
    const parts = [...components.filter(({ pieces }) => pieces.length), ...documents].map(({ name, title }) => [
      name,
      title || capital(name),
    ]);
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
    const guideFirst = files.toSorted((a, b) => Number(b.name === GUIDE) - Number(a.name === GUIDE));
    this.#files = guideFirst.map(({ name, advice, saving, pages, stock, sheets }) => ({
      name,
      advice,
      saving,
      stock: `${counted(sheets, "sheet")} · ${stock}`,
      title: name,
      facts: counted(pages.length, "page"),
      pieces: pagesOf(name, name, pages),
    }));
    this.items = this.#files.flatMap((file) => file.pieces);
    this.rows.show(this.#files);
    this.focus.across(() => this.groups.show(this.#files));
    find("#downloads").hidden = !files.length;
  }

  /** After a broken save the last good pages stay, but other choices than theirs must not seem to have been met. */
  #receive(answer, error, order) {
    const key = JSON.stringify(order);
    if (answer || key !== this.#laid) this.#lay(answer?.files ?? []);
    this.#laid = key;
    this.#problems = (answer ?? error).problems ?? [];
    this.#list(this.#problems, error);
    for (const button of this.node.querySelectorAll("#download, #downloads button")) button.ariaDisabled = !answer;
    find("#anyway").hidden = order.draft || !error?.problems?.some((problem) => problem.card);
    say(find("#download span"), this.#files.length === 1 ? "Download the PDF" : "Download all as a zip");
    const summary = `${counted(this.items.length, "page")} in ${counted(this.#files.length, "file")}`;
    say(this.#status, answer ? summary : "Fix the errors to print.");
  }

  #list(problems, error) {
    const shown =
      error && !problems.length ? [{ severity: "error", message: error.message }] : errorsFirst(problems).slice(0, 5);
    redraw(find(".files > .problems"), [shown, problems.length], () => [
      ...shown.map((problem) => problemItem(problem)),
      problems.length > shown.length && html("li.muted", {}, `and ${problems.length - shown.length} more`),
    ]);
  }

  async #save(file, button) {
    if (button.ariaDisabled === "true") return;
    button.ariaDisabled = true;
    const name = downloadName(this.game, this.order, this.paper, file);
    say(this.#status, `Making ${name}…`);
    try {
      await download("/api/pdf", { ...this.order, file }, name);
      this.#list(this.#problems, null);
      say(this.#status, `Downloaded ${name}`);
    } catch (/** @type {any} */ error) {
      this.#list(error.problems ?? [], error);
      say(this.#status, `Could not make ${name}: ${error.message}`);
    }
    button.ariaDisabled = false;
  }
}
