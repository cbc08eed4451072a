// Runs the search box and the filters, and tests pieces against them.

import { isRecent } from "./catalogue.js";
import { counted, find, html, icon, offer, redraw, say } from "./dom.js";

const CLEAR = { q: "", component: "", where: [], faulty: "", changed: "" };
const LONGEST_VALUE = 40;

/** Case, accents, quotes and the kind of dash do not count. */
export const folded = (text) =>
  text
    .replace(/['"`´ʼ‘’‚“”„«»\u00ad]/g, "")
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/[‐‑–—−]/g, "-")
    .toLowerCase();

const searched = new WeakMap();

/** @param {import("./types.js").Piece} piece */
function textOf(piece) {
  if (!searched.has(piece)) {
    const printed = Object.values(piece.faces).map((face) => face.text);
    const words = [piece.name, piece.id, piece.owner, piece.component, ...Object.values(piece.fields), ...printed];
    searched.set(piece, folded(words.join("\n")));
  }
  return searched.get(piece);
}

/** A list can be found by any of its items. */
function valuesOf(piece, field) {
  const text = Object.hasOwn(piece.fields, field) ? piece.fields[field] : "";
  const items = Object.hasOwn(piece.lists ?? {}, field) ? piece.lists[field] : [text];
  return text && items.every((item) => item.length <= LONGEST_VALUE) ? items : [];
}

const split = (condition) => [condition.split("=", 1)[0], condition.slice(condition.indexOf("=") + 1)];

export class Filters {
  constructor(settings, refresh) {
    this.settings = settings;
    const [button, panel] = [find("#filter"), find("#filters")];
    button.onclick = () => {
      button.ariaExpanded = panel.hidden;
      panel.hidden = !panel.hidden;
      refresh();
    };
    find("#field").oninput = refresh;
    find("#value").oninput = ({ target }) => {
      const field = find("#field").value;
      const others = settings.all("where").filter((condition) => split(condition)[0] !== field);
      settings.set({ where: [...others, target.value && `${field}=${target.value}`] });
    };
    find("#found > button").onclick = () => this.#drop(CLEAR);
  }

  get active() {
    return Object.keys(CLEAR).some((name) => this.settings.get(name));
  }

  /** Changes whenever the test does. */
  get signature() {
    return JSON.stringify(Object.keys(CLEAR).map((name) => this.settings.all(name)));
  }

  test() {
    const { settings } = this;
    const words = folded(settings.get("q")).split(/\s+/).filter(Boolean);
    const conditions = settings.all("where").map(split);
    const [component, faulty, changed] = ["component", "faulty", "changed"].map((name) => settings.get(name));
    return (piece) =>
      (!component || piece.component === component) &&
      (!faulty || piece.problems.length > 0) &&
      (!changed || isRecent(piece)) &&
      conditions.every(([field, value]) => valuesOf(piece, field).includes(value)) &&
      words.every((word) => textOf(piece).includes(word));
  }

  /** @param {import("./types.js").Catalogue} catalogue */
  show(catalogue, found) {
    const { settings } = this;
    const component = settings.get("component");
    const titles = catalogue.components.filter(({ pieces }) => pieces.length).map(({ name, title }) => [name, title]);
    offer(find("[data-setting=component]"), [["", "All components"], ...titles], component);
    if (!find("#filters").hidden) {
      this.#offerFields(catalogue.pieces.filter((piece) => !component || piece.component === component));
    }
    const where = settings.all("where");
    const chips = [
      component && [new Map(titles).get(component) ?? component, { component: "" }],
      ...where.map((one) => [split(one).join(": "), { where: where.filter((other) => other !== one) }]),
      settings.get("faulty") && ["Has problems", { faulty: "" }],
      settings.get("changed") && ["Recently changed", { changed: "" }],
    ].filter(Boolean);
    find("#found").hidden = !this.active;
    say(find("#found [role=status]"), `${found} of ${counted(catalogue.pieces.length, "design")}`);
    redraw(find("#found .chips"), chips, () => chips.map(([label, undo]) => this.#chip(label, undo)));
  }

  #chip(label, undo) {
    const chip = html("button.chip", { "aria-label": `Remove the filter ${label}` }, label, icon("close"));
    chip.onclick = () => this.#drop(undo);
    return chip;
  }

  /** The button that asked for this is about to go, so the focus needs somewhere else to be. */
  #drop(changes) {
    find("#filter").focus();
    this.settings.set(changes);
  }

  #offerFields(pieces) {
    const names = [...new Set(pieces.flatMap((piece) => Object.keys(piece.fields)))];
    const fields = names.filter((name) => pieces.some((piece) => valuesOf(piece, name).length));
    const [field, value] = [find("#field"), find("#value")];
    offer(
      field,
      fields.map((name) => [name, name]),
      field.value,
    );
    field.hidden = value.hidden = !fields.length;
    const counts = new Map();
    for (const piece of pieces) {
      for (const each of new Set(valuesOf(piece, field.value))) counts.set(each, (counts.get(each) ?? 0) + 1);
    }
    const values = [...counts.keys()].sort(new Intl.Collator("en", { numeric: true }).compare);
    const chosen = new Map(this.settings.all("where").map(split)).get(field.value);
    offer(value, [["", "Any value"], ...values.map((each) => [each, `${each} (${counts.get(each)})`])], chosen);
  }
}
