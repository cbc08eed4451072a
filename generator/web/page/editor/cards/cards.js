// The view that edits a deck's cards, one at a time beside its picture, or all at once in a table.

import { counted, html, redraw } from "../../dom.js";
import { ComponentTabs, addComponent, chosenOf, componentSettings } from "../components.js";
import { acceptDrops, button, tool, withMoved } from "../form.js";
import { choiceInput } from "../inputs/basic.js";
import { Stage, pieceOf, problemsOf } from "../stage.js";
import { CardForm } from "./card_form.js";
import { CardList } from "./card_list.js";
import { editSet } from "./set_dialog.js";
import { CardTable } from "./table.js";

const CONVERTIBLE = {
  encoding: "This table is saved in an old encoding, which has no room for signs such as ♥.",
  workbook: "These cards are in a workbook. Writing to one could damage its formulas, so here it is read-only.",
  linked: "These cards are pulled from a linked sheet, and the next pull would replace what you change here.",
};
const KINDS = [
  ["deck", "Deck"],
  ["tokens", "Tokens"],
  ["standees", "Standees"],
];

export class CardsView {
  items = [];
  /** @type {import("../types.js").Deck} */
  deck;
  index = 0;
  /** @type {{deck: string, setting: string, index: number, id: string, count: number} | null} The chosen card as it was last shown, by which it is found again when others come or go above it. */
  #last = null;
  #notices = html("div.notices");
  #body = html("div.panes");
  #empty = html("div.empty", {}, html("p", {}, "This game has no deck yet."));

  /** @param {import("../types.js").EditorApp} app */
  constructor(app) {
    this.app = app;
    const { settings } = app;
    this.tabs = new ComponentTabs(settings);
    this.list = new CardList(this);
    this.form = new CardForm(this);
    this.table = new CardTable(this);
    this.stage = new Stage(app.pictures);
    acceptDrops(this.stage.node, (file) => this.form.dropPicture(file));
    this.mode = choiceInput([
      ["", "Card"],
      ["1", "Table"],
    ])((table) => settings.set({ table }));
    const chosen = () => (settings.get("table") ? this.table.selectedCards : [this.index]);
    this.deckTools = html(
      "div.cluster",
      {},
      button("plus", "Add card", () => this.add()),
      tool("copy", "Duplicate card", () => this.duplicate(chosen())),
      tool("trash", "Delete card", () => this.delete(chosen())),
      this.mode.node,
      button("sliders", "Settings", () => componentSettings(app, this.deck)),
    );
    const add = button("plus", "Deck", () => addComponent(app, KINDS), ".quiet");
    add.ariaLabel = "Add a deck or tokens";
    const bar = html("div.bar", {}, this.tabs.node, add, html("span.spring"), this.deckTools);
    this.#body.append(this.list.node, this.table.node, this.stage.node, this.form.node);
    this.node = html(
      "section.workspace",
      { id: "cards", "aria-label": "Cards", hidden: true },
      bar,
      this.#notices,
      this.#body,
      this.#empty,
    );
  }

  get card() {
    return this.deck.cards[this.index];
  }

  select(index) {
    this.#last = null;
    this.app.settings.set({ card: String(index) });
  }

  async add() {
    const { result, error } = await this.#act({ type: "add-card", after: this.index });
    if (error) return;
    this.select(result);
    if (this.app.settings.get("table")) this.table.goTo(result);
    else this.form.focusName();
  }

  async duplicate(cards) {
    const { result, error } = await this.#act({ type: "duplicate-cards", cards });
    if (!error) this.select(result);
  }

  delete(cards) {
    return this.#act({ type: "delete-cards", cards });
  }

  move(from, to) {
    if (to < 0 || to >= this.deck.cards.length || this.app.store.busy) return;
    return this.reorder(withMoved([...this.deck.cards.keys()], from, to));
  }

  async reorder(order) {
    const index = order.indexOf(this.index);
    const outcome = await this.#act({ type: "reorder-cards", order });
    if (!outcome.error) this.select(index);
    return outcome;
  }

  #act(action) {
    return this.app.store.act({ ...action, deck: this.deck.name });
  }

  /** @param {import("../../types.js").Catalogue} catalogue */
  show(catalogue) {
    const { store, settings } = this.app;
    if (!store.ready) return;
    const decks = store.source.components.filter(({ listed }) => listed);
    this.deck = chosenOf(settings, decks);
    this.tabs.show(decks, this.deck);
    const [deck, asTable] = [this.deck, Boolean(settings.get("table"))];
    this.#empty.hidden = Boolean(deck);
    this.deckTools.hidden = !deck;
    this.#body.hidden = !deck?.cards.length;
    for (const node of [...this.deckTools.children].slice(0, -1)) node.hidden = this.#body.hidden;
    const another = !this.#body.hidden && this.#follow();
    this.#showNotices(catalogue);
    if (this.#body.hidden) return;
    this.mode.display(settings.get("table"));
    this.#body.classList.toggle("tabular", asTable);
    this.list.node.hidden = this.form.node.hidden = asTable;
    this.table.node.hidden = !asTable;
    const problems = problemsOf(catalogue, deck, this.card);
    const inForm = (problem) => !asTable && deck.fields.some(({ name }) => name === problem.field);
    this.stage.show(
      pieceOf(catalogue, deck, this.card),
      problems.filter((it) => !inForm(it)),
      this.card.count > 0,
    );
    if (another) this.form.reset();
    if (asTable) return this.table.show(catalogue);
    this.list.show(catalogue);
    const unused = catalogue.state.problems.filter(({ code }) => code === "unused-field");
    this.form.show(problems, unused);
  }

  /** Settles which card is chosen, and says whether it is another than before. */
  #follow() {
    const [{ settings }, { cards, name }, last] = [this.app, this.deck, this.#last];
    let index = settings.number("card", 0, 0, cards.length - 1);
    const unmoved = last?.deck === name && last.setting === settings.get("card");
    const found = unmoved ? cards.findIndex(({ id }) => id === last.id) : -1;
    // Ids follow names, so a card that is being renamed must not be taken for a namesake.
    const renamed = unmoved && cards.length === last.count && (found < 0 || this.form.saving);
    if (unmoved) index = renamed || found < 0 ? Math.min(last.index, cards.length - 1) : found;
    this.index = index;
    this.#last = { deck: name, setting: settings.get("card"), index, id: cards[index].id, count: cards.length };
    return !unmoved || (found < 0 && !renamed);
  }

  #showNotices(catalogue) {
    const { deck, app } = this;
    const isTable = (file) => /\.[ct]sv$/i.test(file) && deck?.files.includes(file);
    const old = catalogue.state.problems.some(({ code, file }) => code === "guessed-encoding" && isTable(file));
    const locked = deck?.cards.find((card) => CONVERTIBLE[card.locked])?.locked ?? (old ? "encoding" : null);
    const total = deck?.cards.reduce((sum, card) => sum + card.count, 0);
    const expected = deck && app.store.source.settings[deck.path[0]]?.[deck.name]?.expect;
    const wrong =
      expected !== undefined &&
      expected !== total &&
      catalogue.state.problems.some(({ code }) => code === "wrong-total");
    const expect = () => app.store.act({ type: "set", path: [...deck.path, "expect"], value: total });
    const notice = (words, ...fixes) => html("div.notice.calm", {}, html("p", {}, words), ...fixes);
    const { imported } = app.store;
    const doubts = imported?.game === app.settings.get("game") ? imported.problems.slice(0, 6) : [];
    const dismiss = () => {
      app.store.imported = null;
      app.refresh();
    };
    const inFile = doubts.map(({ message }) => `Your spreadsheet: ${message}.`).join("\n");
    const [empty, inSet] = [deck?.cards.length === 0, deck?.cards[this.index]?.locked === "combination"];
    const cause =
      empty &&
      catalogue.components.find(({ name }) => name === deck.name)?.unread?.find(({ code }) => code !== "no-cards");
    const separate = () => this.#act({ type: "separate-combinations", card: this.index });
    redraw(this.#notices, [inFile, deck?.name, locked, wrong && [total, expected], empty, cause, inSet], () => [
      inSet &&
        notice(
          "This card is one of a set, which has a card for every combination of some lists.",
          button(null, "Change the set", () => editSet(this)),
          button(null, "Make its cards separate", separate),
        ),
      inFile && notice(inFile, button(null, "Dismiss", dismiss)),
      locked &&
        notice(
          CONVERTIBLE[locked],
          button(null, "Convert to a CSV file", () => this.#act({ type: "convert-deck" })),
        ),
      wrong &&
        notice(
          `The deck has ${counted(total, "card")}, but expects ${expected}.`,
          button(null, `Expect ${total}`, expect),
        ),
      empty &&
        notice(
          cause ? `This deck’s cards cannot be read: ${cause.message}.` : "This deck has no cards yet.",
          button("plus", "Add the first card", () => this.add()),
        ),
    ]);
  }
}
