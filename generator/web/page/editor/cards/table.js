// Edits a whole deck as a spreadsheet does. One text box lies over the active cell, and takes all keys and pastes.

import { Keyed, html, icon, redraw } from "../../dom.js";
import { button, tool } from "../form.js";
import { severityDot } from "../stage.js";
import { isNarrow, isProse, optionsOf, shownFields } from "./card_form.js";
import { severities } from "./card_list.js";
import { readBlock, writeBlock } from "./clipboard.js";
import { editField } from "./field_dialog.js";

const MOVES = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-12, 0],
  PageDown: [12, 0],
};
const HELP =
  "Type to replace, Enter to edit. Select several cells to change them all. Paste a block from a spreadsheet.";
const collator = new Intl.Collator(undefined, { numeric: true });

const textOf = (value) => (Array.isArray(value) ? value.join("; ") : String(value ?? ""));
const between = (a, b) => Array.from({ length: Math.abs(a - b) + 1 }, (_, step) => Math.min(a, b) + step);

function tableRow() {
  const node = html("tr");
  const show = ({ index, texts, severity, count }) => {
    node.classList.toggle("left-out", !count);
    redraw(node, [index, texts, severity], () => [
      html("th", { scope: "row" }, severityDot(severity), index + 1),
      ...texts.map((text) => html("td", { dir: "auto" }, text)),
    ]);
  };
  return { node, show };
}

export class CardTable {
  #head = html("tr");
  #body = html("tbody");
  #box = html("textarea.cell", { rows: 1, spellcheck: "false", "aria-describedby": "table-help" });
  #sorted = html("span.cluster", { hidden: true });
  #fields = [];
  /** The index of the card on each row. Sorting changes only this, and holds still while cells are edited. */
  #order = [];
  /** @type {string | null} */
  #orderOf = null;
  /** @type {{name: string, way: number} | null} */
  #sort = null;
  #active = [0, 0];
  #anchor = [0, 0];
  #marked = [];

  /** @param {import("./cards.js").CardsView} view */
  constructor(view) {
    this.view = view;
    this.rows = new Keyed(this.#body, ({ index }) => index, tableRow);
    const box = this.#box;
    this.#sorted.append(
      button(null, "Keep this order", () => this.#keepOrder()),
      button(null, "Unsort", () => this.#sortBy(null), ".quiet"),
    );
    const scroller = html("div.scroller", {}, html("table", {}, html("thead", {}, this.#head), this.#body), box);
    this.node = html(
      "div.pane.table-pane",
      {},
      scroller,
      html("div.row", {}, html("p.muted", { id: "table-help" }, HELP), this.#sorted),
    );
    this.#body.onmousedown = (event) => this.#pointed(event, event.shiftKey);
    this.#body.onmouseover = (event) =>
      event.buttons === 1 && box === document.activeElement && !this.#typing && this.#pointed(event, true);
    this.#body.ondblclick = () => this.#startTyping(this.#text(...this.#active));
    box.onkeydown = (event) => event.isComposing || this.#pressed(event);
    box.oninput = () => this.#startTyping(box.value);
    box.onblur = () => document.hasFocus() && this.#finishTyping();
    box.onpaste = (event) => this.#typing || this.#paste(event);
    box.oncopy = box.oncut = (event) => this.#typing || this.#copy(event);
  }

  get #typing() {
    return this.#box.classList.contains("typing");
  }

  get selectedCards() {
    return between(this.#active[0], this.#anchor[0]).map((row) => this.#order[row]);
  }

  goTo(index) {
    this.#moveTo(this.#order.indexOf(index), 0);
    this.#box.focus();
  }

  show(catalogue) {
    const { deck, app, index: chosen } = this.view;
    this.#fields = shownFields(deck).filter(({ type }) => type);
    if (this.#orderOf !== `${deck.name}/${deck.cards.length}`) {
      if (!this.#orderOf?.startsWith(`${deck.name}/`)) this.#sort = null;
      this.#orderOf = `${deck.name}/${deck.cards.length}`;
      this.#order = this.#sortedOrder();
    }
    redraw(this.#head, [this.#fields, this.#sort], () => [
      html("td"),
      ...this.#fields.map((field) => this.#heading(field)),
      html(
        "td",
        {},
        tool("plus", "Add a field", () => editField(app.store, this.view.deck, null)),
      ),
    ]);
    this.#sorted.hidden = !this.#sort;
    const faults = severities(catalogue, deck);
    const texts = (card) => this.#fields.map(({ name }) => textOf(card.values[name]));
    this.rows.show(
      this.#order.map((index) => {
        const card = deck.cards[index];
        return { index, texts: texts(card), severity: faults.get(card.id), count: card.count };
      }),
    );
    const [row, column] = [this.#order.indexOf(chosen), Math.min(this.#active[1], this.#fields.length - 1)];
    if (row !== this.#active[0] || column !== this.#active[1] || this.#anchor[0] >= this.#order.length) {
      this.#active = this.#anchor = [row, column];
    }
    this.#mark();
  }

  #heading(field) {
    const { name } = field;
    const way = this.#sort && this.#sort.name === name ? this.#sort.way : 0;
    const sort = () => this.#sortBy(way < 0 ? null : { name, way: way ? -1 : 1 });
    const width = isNarrow(field) ? "narrow" : isProse(field, this.view.deck) ? "broad" : "usual";
    return html(
      `th.${width}`,
      { scope: "col", "aria-sort": way ? (way > 0 ? "ascending" : "descending") : null },
      html(
        "button.sort",
        { onclick: sort, title: "Sort" },
        name === "count" ? "Copies" : field.label,
        way !== 0 && icon(way > 0 ? "up" : "downward"),
      ),
      !["name", "count", "id"].includes(name) &&
        tool("sliders", `Change the field ${field.label}`, () => editField(this.view.app.store, this.view.deck, field)),
    );
  }

  #sortedOrder() {
    const { cards } = this.view.deck;
    if (!this.#sort) return [...cards.keys()];
    const { name, way } = this.#sort;
    const texts = cards.map(({ values, count }) => textOf(name === "count" ? count : values[name]));
    const compare = (a, b) =>
      a && b ? way * (Number(a) - Number(b) || collator.compare(a, b)) : Number(!a) - Number(!b);
    return [...cards.keys()].sort((a, b) => compare(texts[a], texts[b]));
  }

  #sortBy(sort) {
    this.#sort = sort;
    this.#order = this.#sortedOrder();
    this.view.app.refresh();
    this.#box.focus({ preventScroll: true });
  }

  async #keepOrder() {
    const { error } = await this.view.reorder(this.#order);
    if (!error) this.#sortBy(null);
  }

  #cell = (row, column) => this.#body.rows[row]?.cells[column + 1];

  #text = (row, column) => this.#cell(row, column)?.textContent ?? "";

  #selection() {
    const columns = between(this.#active[1], this.#anchor[1]);
    return between(this.#active[0], this.#anchor[0]).map((row) => columns.map((column) => [row, column]));
  }

  #mark() {
    for (const cell of this.#marked) cell?.classList.remove("selected");
    this.#marked = this.#selection().flatMap((row) => row.map(([down, across]) => this.#cell(down, across)));
    for (const cell of this.#marked) cell?.classList.add("selected");
    const [cell, field] = [this.#cell(...this.#active), this.#fields[this.#active[1]]];
    const { offsetLeft, offsetTop, offsetWidth, offsetHeight } = cell;
    Object.assign(this.#box.style, {
      left: `${offsetLeft}px`,
      top: `${offsetTop}px`,
      width: `${offsetWidth}px`,
      minHeight: `${offsetHeight}px`,
    });
    this.#box.ariaLabel = `${field.label} of ${this.view.card.name || this.view.card.id}: ${cell.textContent || "blank"}`;
  }

  #moveTo(row, column, extending = false) {
    const within = (value, count) => Math.max(0, Math.min(count - 1, value));
    this.#active = [within(row, this.#order.length), within(column, this.#fields.length)];
    if (!extending) this.#anchor = this.#active;
    this.view.select(this.#order[this.#active[0]]);
    this.#cell(...this.#active).scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  #pointed(event, extending) {
    const cell = event.target.closest("td, th");
    if (!cell) return;
    event.preventDefault();
    this.#finishTyping();
    const row = cell.parentElement.sectionRowIndex;
    if (cell.matches("th")) this.#anchor = [extending ? this.#anchor[0] : row, this.#fields.length - 1];
    this.#moveTo(row, cell.cellIndex - 1, extending || cell.matches("th"));
    this.#box.focus({ preventScroll: true });
  }

  #startTyping(text) {
    if (this.#box.value !== text) this.#box.value = text;
    this.#box.classList.add("typing");
  }

  #stopTyping() {
    this.#box.value = "";
    this.#box.classList.remove("typing", "unsaved");
  }

  /** What could not be saved goes back into its cell's box. */
  async #finishTyping() {
    if (!this.#typing) return;
    const [text, [row, column]] = [this.#box.value, this.#active];
    this.#stopTyping();
    const { error } = await this.#fill(() => text);
    if (!error || this.#typing) return;
    this.#moveTo(row, column);
    this.#startTyping(text);
    this.#box.classList.add("unsaved");
  }

  #fill(textAt) {
    return this.#write(
      this.#selection().flatMap((cells) => cells.map(([row, column]) => [row, column, textAt(row, column)])),
    );
  }

  /** A row past the last is a new card. The start of a choice stands for all of it. */
  #write(cells) {
    const { app, deck } = this.view;
    const [changes, added] = [{}, {}];
    for (const [row, column, typed] of cells.filter(([, column]) => column < this.#fields.length)) {
      const field = this.#fields[column];
      const meant =
        typed &&
        optionsOf(field, app.store.source)?.filter(([value]) => value.toLowerCase().startsWith(typed.toLowerCase()));
      const text = meant?.length === 1 ? meant[0][0] : typed;
      const [group, key] = row < this.#order.length ? [changes, this.#order[row]] : [added, row];
      if (text !== this.#text(row, column)) group[key] = { ...group[key], [field.name]: text };
    }
    return app.store.act({ type: "set-cards", deck: deck.name, changes, added: Object.values(added) });
  }

  #copy(event) {
    event.preventDefault();
    const rows = this.#selection().map((cells) => cells.map(([row, column]) => this.#text(row, column)));
    event.clipboardData.setData("text/plain", writeBlock(rows));
    if (event.type === "cut") this.#fill(() => "");
  }

  #paste(event) {
    event.preventDefault();
    const block = readBlock(event.clipboardData.getData("text/plain"));
    if (block.length === 1 && block[0].length === 1) return this.#fill(() => block[0][0]);
    const [[[top, left]]] = this.#selection();
    // A block copied with its headings goes by them.
    const named = block[0].map((heading) =>
      this.#fields.findIndex((it) =>
        [it.name, it.label.toLowerCase(), it.name === "count" && "copies"].includes(heading.trim().toLowerCase()),
      ),
    );
    const headed = block.length > 1 && named.length > 1 && !named.includes(-1);
    const rows = block.slice(Number(headed));
    const beyond = headed ? 0 : left + Math.max(...rows.map((row) => row.length)) - this.#fields.length;
    if (beyond > 0)
      return this.view.app.store.complain(
        new Error("the block is wider than the table from here; add a field, or paste further left"),
      );
    this.#write(
      rows.flatMap((cells, down) =>
        cells.map((text, across) => [top + down, headed ? named[across] : left + across, text]),
      ),
    );
  }

  #pressed(event) {
    const { key, shiftKey, altKey } = event;
    const [[row, column], command] = [this.#active, event.ctrlKey || event.metaKey];
    const next = column + (shiftKey ? -1 : 1);
    if (key === "Tab") {
      this.#finishTyping();
      if (next < 0 || next >= this.#fields.length) return;
      this.#moveTo(row, next);
    } else if (this.#typing) {
      if (key === "Escape") this.#stopTyping();
      else if (key === "Enter" && !shiftKey && !altKey) {
        this.#finishTyping();
        this.#moveTo(row + 1, column);
      } else return;
    } else if (MOVES[key]) {
      const [down, across] = MOVES[key].map((step) => (command ? step * 1e6 : step));
      this.#moveTo(row + down, column + across, shiftKey);
    } else if (key === "Home" || key === "End") this.#moveTo(row, key === "Home" ? 0 : 1e6, shiftKey);
    else if (key === "Enter" || key === "F2") this.#startTyping(this.#text(row, column));
    else if (key === "Delete" || key === "Backspace") this.#fill(() => "");
    else if (command && key === "d") this.#fill((_, across) => this.#text(Math.min(row, this.#anchor[0]), across));
    else if (command && key === "a") {
      this.#anchor = [this.#order.length - 1, this.#fields.length - 1];
      this.#moveTo(0, 0, true);
    } else return;
    event.preventDefault();
  }
}
