// Lists a deck's cards, to choose one and to reorder them.

import { Keyed, counted, find, html, redraw, say } from "../../dom.js";
import { folded } from "../../filters.js";
import { dragToReorder } from "../form.js";
import { severityDot } from "../stage.js";

/** The severity of each faulty card's worst problem, by id. */
export function severities(catalogue, deck) {
  const pieces = catalogue.components.find(({ name }) => name === deck.name)?.pieces ?? [];
  return new Map(
    pieces.filter((piece) => piece.problems.length).map((piece) => [piece.design, piece.problems[0].severity]),
  );
}

function row() {
  const node = html("li", { role: "option", draggable: "true" });
  const show = ({ index, card, severity, chosen }) => {
    node.dataset.index = index;
    node.tabIndex = chosen ? 0 : -1;
    node.ariaSelected = chosen;
    node.classList.toggle("left-out", !card.count);
    redraw(node, [card.name || card.id, card.count, severity, card.patched.length > 0], ([name, count, , patched]) => [
      html("span.label", { dir: "auto" }, name),
      patched && html("span.tag", {}, "changed"),
      severityDot(severity),
      count !== 1 && html("span.muted", {}, `×${count}`),
    ]);
  };
  return { node, show };
}

export class CardList {
  #search = html("input", { type: "search", placeholder: "Find a card", "aria-label": "Find a card" });
  #list = html("ul.rows-of", { role: "listbox", "aria-label": "Cards", "data-own-keys": "" });
  #total = html("p.muted");
  #shown = [];
  #scrolledTo = null;
  node = html("div.pane.list-pane", {}, this.#search, this.#list, this.#total);

  /** @param {import("./cards.js").CardsView} view */
  constructor(view) {
    this.view = view;
    this.rows = new Keyed(this.#list, ({ index }) => index, row);
    const indexOf = (node) => Number(node.closest("li").dataset.index);
    this.#search.oninput = () => view.app.refresh();
    this.#search.onkeydown = ({ key }) => key !== "Enter" || !this.#shown.length || this.#choose(this.#shown[0]);
    this.#list.onclick = ({ target }) => target !== this.#list && this.#choose(indexOf(target));
    this.#list.onkeydown = (event) => this.#pressed(event);
    dragToReorder(this.#list, (dragged, target, where) => {
      const [from, to] = [indexOf(dragged), indexOf(target) + Number(where === "below")];
      view.move(from, to > from ? to - 1 : to);
    });
  }

  show(catalogue) {
    const { deck, index: chosen } = this.view;
    const [faults, words] = [severities(catalogue, deck), folded(this.#search.value)];
    const matches = (card) => !words || folded(Object.values(card.values).join(" ")).includes(words);
    const rows = deck.cards.map((card, index) => ({
      index,
      card,
      severity: faults.get(card.id),
      chosen: index === chosen,
    }));
    const shown = rows.filter(({ card }) => matches(card));
    const focused = this.#list.contains(document.activeElement);
    this.#shown = shown.map(({ index }) => index);
    this.rows.show(shown);
    const copies = deck.cards.reduce((sum, card) => sum + card.count, 0);
    say(this.#total, `${counted(deck.cards.length, "design")}, ${counted(copies, "card")} in all`);
    const node = find("[aria-selected=true]", this.#list);
    if (focused) node?.focus({ preventScroll: true });
    if (this.#scrolledTo !== node) node?.scrollIntoView({ block: "nearest" });
    this.#scrolledTo = node;
  }

  #choose(index) {
    this.view.select(index);
    find("[aria-selected=true]", this.#list)?.focus();
  }

  #pressed(event) {
    const { view } = this;
    const [at, step] = [this.#shown.indexOf(view.index), { ArrowUp: -1, ArrowDown: 1 }[event.key]];
    if (step && event.altKey) view.move(view.index, view.index + step);
    else if (step) this.#choose(this.#shown[at + step] ?? view.index);
    else if (event.key === "Home" || event.key === "End") this.#choose(this.#shown.at(event.key === "Home" ? 0 : -1));
    else if (event.key === "Enter") view.form.focusName();
    else if (event.key === "Delete") view.delete([view.index]);
    else if (event.key === "d" && (event.ctrlKey || event.metaKey)) view.duplicate([view.index]);
    else return;
    event.preventDefault();
  }
}
