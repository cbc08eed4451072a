// The form of one card, with an input that suits each field's type.

import { find, html, redraw } from "../../dom.js";
import { Setting, button, tool } from "../form.js";
import { checkInput, colourInput, converted, listInput, numberInput, selectInput, textInput } from "../inputs/basic.js";
import { iconInput } from "../inputs/icons.js";
import { focusInput, pictureInput } from "../inputs/picture.js";
import { proseInput } from "../inputs/prose.js";
import { editField, privateFields } from "./field_dialog.js";

/** @typedef {import("../types.js").DeckField} DeckField */

const PROSE = /text|descr|effect|rule|abilit|body|flavou?r|quote|lore|note|prompt|question|answer/;
// A comma within brackets is part of the value, as in rgb(1, 2, 3).
const ITEM = /(?:\([^()]*\)|[^;,\n])+/g;

/** The fields to show. The id is there only for decks that write one. */
export const shownFields = ({ fields, cards }) =>
  fields.filter(({ name }) => name !== "id" || cards.some((card) => card.values.id && !card.inherited));

export const isNarrow = ({ type, many }) => !many && ["integer", "number", "boolean"].includes(type);

/** A spreadsheet's column of file names is text until the pictures are there. */
function isPicture({ name, type }, { cards }) {
  const values = cards.map((card) => card.values[name]).filter(Boolean);
  const named = values.length
    ? values.every((value) => /\.(png|jpe?g|webp|gif|svg)$/i.test(value))
    : /^(art|image|picture)$/.test(name);
  return type === "image" || (type === "text" && named);
}

export function isProse({ name, type, many, choices }, { cards }) {
  const long = (card) => /[\n*{]|.{50}/.test(card.values[name] ?? "");
  return (
    type === "text" && !many && !choices && !["name", "id"].includes(name) && (PROSE.test(name) || cards.some(long))
  );
}

/** What a choice or a reference can be, as `[value, label]`. */
export function optionsOf({ type, choices, decks }, source) {
  if (type !== "reference") return choices?.map((choice) => [choice, choice]);
  const cards = source.components.filter(({ name }) => decks.includes(name)).flatMap((deck) => deck.cards);
  return cards.map(({ id, name, values }) => [values.id || !name ? id : name, name || id, id]);
}

/**
 * @param {DeckField} field
 * @returns {import("../types.js").InputMaker}
 */
function singleInput(field, deck, store) {
  const { name, type, min, max } = field;
  const placeholder = name === "count" ? "1" : String(field.default ?? "");
  const used = () => [...new Set(deck.cards.flatMap(({ values }) => values[name] || []))];
  const options = optionsOf(field, store.source);
  if (options) {
    const known = (value) =>
      options.find((names) => names.some((it) => it.toLowerCase() === String(value).toLowerCase()));
    const select = selectInput([[null, placeholder && `Usual (${placeholder})`], ...options]);
    return converted(
      select,
      (value) => known(value)?.[0] ?? (value || null),
      (value) => value,
    );
  }
  if (type === "integer" || type === "number") {
    const number = numberInput({ min, max, step: type === "integer" ? 1 : "any", placeholder });
    return converted(
      number,
      (value) => value?.replace?.(/^(\d+),(\d{1,2})$/, "$1.$2"),
      (value) => (value === null ? null : String(value)),
    );
  }
  if (type === "boolean") return checkInput(field.default === true);
  if (type === "colour") return colourInput({ placeholder, swatches: used });
  if (type === "icon") return iconInput(store);
  if (isPicture(field, deck)) return pictureInput(store);
  if (isProse(field, deck))
    return proseInput(
      store,
      deck.fields.filter(
        (it) => ![name, "id", "count"].includes(it.name) && !["image", "colour", "icon"].includes(it.type),
      ),
    );
  return textInput({
    placeholder,
    lazy: name === "id",
    suggestions: ["name", "id"].includes(name) ? [] : used().slice(0, 30),
  });
}

function inputFor(field, deck, store) {
  if (!field.type)
    return () => ({
      node: html("p.muted", {}, "This holds tables, which only a text editor can change."),
      display() {},
    });
  const single = singleInput(field, deck, store);
  const split = (value) => (typeof value === "string" ? value.match(ITEM)?.map((item) => item.trim()) : value);
  return field.many ? converted(listInput(single, field.label.toLowerCase()), split, (items) => items) : single;
}

export class CardForm {
  #fields = html("fieldset.fields.columns");
  #about = html("div");
  /** @type {string | null} */
  #shape = null;
  #parts = [];
  saving = 0;

  /** @param {import("./cards.js").CardsView} view */
  constructor(view) {
    this.view = view;
    const add = button("plus", "Add a field", () => editField(view.app.store, view.deck, null), ".quiet");
    this.node = html("div.pane.form-pane", {}, this.#about, this.#fields, add);
  }

  reset() {
    this.#shape = null;
  }

  focusName() {
    find("input", this.#fields)?.select();
  }

  async dropPicture(file) {
    const { app, deck } = this.view;
    const name = await app.store.upload("picture", file);
    if (!name) return;
    const control = `drop-${name}`;
    const field = { type: "save-field", deck: deck.name, heading: "Art", declaration: { type: "image" } };
    const key =
      deck.fields.find((each) => isPicture(each, deck) && !each.many)?.name ??
      (await app.store.act(field, control)).result;
    const { error } = key ? await this.#save(key, name, control) : { error: null };
    if (error) app.store.complain(error);
  }

  /** `unused` are the warnings about fields that no template shows. */
  show(problems, unused) {
    const { deck, card, app } = this.view;
    const focuses = deck.fields.map(({ focus }) => focus);
    const fields = shownFields(deck).filter(({ name }) => !focuses.includes(name));
    const shape = JSON.stringify(fields);
    if (shape !== this.#shape) {
      this.#parts = fields.flatMap((field) => this.#partsOf(field));
      this.#fields.replaceChildren(...this.#parts.map(({ setting }) => setting.node));
    }
    this.#shape = shape;
    this.#fields.disabled = Boolean(card.locked);
    for (const { show } of this.#parts) show(card, problems, unused);
    redraw(this.#about, card.inherited, () => [
      card.inherited &&
        html("p.aside", {}, `From ${app.store.source.base}. What you change is saved in your own game.`),
    ]);
  }

  async #save(name, value, control = "") {
    const { deck, index, app } = this.view;
    this.saving += 1;
    const outcome = await app.store.edit(
      { type: "set-cards", deck: deck.name, changes: { [index]: { [name]: value ?? "" } } },
      control,
    );
    this.saving -= 1;
    return outcome;
  }

  /** @param {DeckField} field */
  #partsOf(field) {
    const { view } = this;
    const { name } = field;
    const label = name === "count" ? "Copies" : field.label;
    const setting = new Setting(label, inputFor(field, view.deck, view.app.store), (value, control) =>
      this.#save(name, value, control),
    );
    setting.node.classList.add(name === "name" ? "two-thirds" : isNarrow(field) ? "third" : "full");
    if (field.type === "text" && !field.many && !isProse(field, view.deck) && !isPicture(field, view.deck))
      setting.node.classList.replace("full", "two-thirds");
    const changed = html("span.tag", {}, "changed");
    const place = () => view.app.settings.set({ view: "design", side: "", placing: name });
    const unplaced = button(null, "Put it on the card", place, ".quiet.small");
    const unprinted = html("span.tag", {}, "not printed");
    setting.extra.append(changed, unprinted);
    setting.node.append(unplaced);
    if (!["name", "count", "id"].includes(name)) {
      setting.extra.append(
        tool("sliders", `Change the field ${label}`, () => editField(view.app.store, view.deck, field)),
      );
    }
    const show = (card, problems, unused) => {
      const names = (message, word) => message.includes(`"${word}"`);
      const isUnused = unused.some(({ message }) => names(message, name) && names(message, view.deck.name));
      unplaced.hidden = !isUnused || ["boolean", "colour"].includes(field.type);
      unprinted.hidden = !privateFields(view.app.store, view.deck).includes(name);
      changed.hidden = !card.patched.includes(name);
      setting.show(
        card.values[name],
        problems.filter((problem) => problem.field === name),
      );
    };
    return [{ setting, show }, ...(field.focus && !field.many ? [this.#focusPart(field)] : [])];
  }

  #focusPart({ name, focus }) {
    const { view } = this;
    const save = (value, control) =>
      view.app.store.edit({ type: "set-focus", deck: view.deck.name, card: view.index, field: focus, value }, control);
    const setting = new Setting(
      "Position",
      focusInput(view.app.store),
      save,
      "Drag the ring to the part that must stay in view.",
    );
    setting.node.classList.add("full");
    const show = ({ values }) => {
      setting.node.hidden = !values[name];
      setting.show({ picture: values[name], focus: values[focus] });
    };
    return { setting, show };
  }
}
