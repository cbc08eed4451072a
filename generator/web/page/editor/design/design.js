// The view that designs a side of a deck: its layers, the card itself, other cards, and the selected node's form.

import { capital, find, html, offer, present, redraw, say } from "../../dom.js";
import { problemItem } from "../../problems.js";
import { ComponentTabs, chosenOf } from "../components.js";
import { acceptDrops, button } from "../form.js";
import { choiceInput } from "../inputs/basic.js";
import { pieceOf } from "../stage.js";
import { Canvas } from "./canvas.js";
import { openGallery } from "./gallery.js";
import {
  apply,
  asBindings,
  boundsOf,
  frameAttributes,
  frameOf,
  invert,
  scaleOf,
  shifted,
  sizeAttributes,
  tidy,
} from "./geometry.js";
import { Layers } from "./layers.js";
import { Layout, NO_TEMPLATE } from "./layout.js";
import { addButtons, elementOf, fieldNode, panelLabel, pictureNode } from "./new_nodes.js";
import { OtherCards } from "./other_cards.js";
import { NodePanel } from "./panel.js";
import { Several } from "./several.js";

/** @type {import("../types.js").Matrix} */
const IDENTITY = [1, 0, 0, 1, 0, 0];
const STACKED_ONLY = { "data-grow": null, "data-width": null, "data-height": null, "data-min-height": null };

export class DesignView {
  items = [];
  /** @type {import("../types.js").Deck} */
  deck;
  layout = new Layout(NO_TEMPLATE);
  /** @type {number[]} The nodes that are selected. None is within another. */
  selection = [];
  /** @type {string | number | null} Which face of a die or side of a box is shown, as the server names it. */
  panelName = null;
  /** @type {{frame: import("./geometry.js").Frame} | null} Where the selected node has been put, until the server has said so too. */
  #placing = null;
  /** @type {import("../types.js").FaceQuery} */
  #face;
  /** @type {import("../../types.js").Picture | null} */
  #picture = null;
  #cards = html("select", { "aria-label": "Card shown" });
  #panels = html("select", { "aria-label": "Side shown" });
  #problems = html("ul.problems");
  #file = html("p.muted");

  /** @param {import("../types.js").EditorApp} app */
  constructor(app) {
    this.app = app;
    const { settings } = app;
    this.tabs = new ComponentTabs(settings);
    this.canvas = new Canvas(this);
    this.layers = new Layers(this);
    this.panel = new NodePanel(this);
    this.side = choiceInput([
      ["", "Front"],
      ["back", "Back"],
    ])((side) => settings.set({ side }));
    this.#cards.onchange = () => settings.set({ card: this.#cards.value });
    this.#panels.onchange = () => settings.set({ panel: this.#panels.value });
    this.others = new OtherCards(app);
    this.several = new Several(this);
    acceptDrops(this.canvas.node, (file, event) => this.addPicture(file, this.canvas.pointOf(event)));
    this.adders = html("div.cluster", { role: "group", "aria-label": "Add" }, ...addButtons(this));
    this.looks = button("layers", "Looks", () => this.openGallery());
    this.bar = html(
      "div.bar",
      {},
      this.tabs.node,
      this.side.node,
      this.#panels,
      this.looks,
      html("span.spring"),
      this.adders,
    );
    const room = html(
      "div.room",
      { onpointerdown: ({ target }) => target === room && this.select(null) },
      this.canvas.node,
    );
    this.body = html(
      "div.panes",
      {},
      html("div.pane.list-pane", {}, this.layers.node, this.#file),
      html("div.showcase", {}, room, this.#problems),
      html("div.pane.others-pane", {}, this.#cards, this.others.node),
      this.panel.node,
    );
    this.bare = html(
      "div.empty",
      {},
      html("p"),
      button("layers", "Choose a look", () => this.openGallery(), ".primary"),
    );
    this.node = html(
      "section.workspace",
      { id: "design", "aria-label": "Design", hidden: true },
      this.bar,
      this.body,
      this.bare,
    );
  }

  /** The one that was selected last, or else -1. */
  get selected() {
    return this.selection.at(-1) ?? -1;
  }

  get frame() {
    const place = this.layout.placeOf(this.selected);
    return this.#placing?.frame ?? (place && frameOf(place));
  }

  /** @param {import("../../types.js").Catalogue} catalogue */
  show(catalogue) {
    const { store, settings } = this.app;
    if (!store.ready) return;
    const decks = store.source.components.filter(({ cards }) => cards.length);
    const deck = chosenOf(settings, decks);
    this.deck = deck;
    this.tabs.show(decks, deck);
    const solid = ["die", "box"].includes(deck?.kind);
    this.side.node.hidden = solid;
    this.#panels.hidden = !solid;
    const [side, index] = [settings.get("side") === "back" && !solid ? "back" : "front", this.#cardIndex()];
    const card = deck?.cards[index];
    this.side.display(side === "back" ? side : "");
    this.bar.hidden = this.bare.lastChild.hidden = !deck;
    this.body.hidden = this.adders.hidden = !card?.[side];
    // A look for cards would leave out a sheet's blocks.
    this.looks.hidden = !deck?.listed && deck?.kind !== "box";
    this.bare.hidden = Boolean(card?.[side]);
    say(
      this.bare.firstChild,
      deck ? "These have no back yet." : "There is nothing to design yet. Add a deck under Cards.",
    );
    if (!deck) return;
    this.#face = { deck: deck.name, card: index, side, panel: solid ? settings.number("panel", 0, 0, 99) : 0 };
    store.watchFace(this.#face);
    if (!card[side]) return;
    const template = store.face?.deck === deck.name && store.face?.side === side ? store.template : null;
    if (template?.name !== this.layout.template.name || !this.selection.every((at) => template?.nodes[at]))
      this.selection = [];
    if ((template ?? NO_TEMPLATE) !== this.layout.template) this.layout = new Layout(template ?? NO_TEMPLATE);
    const piece = pieceOf(catalogue, deck, card);
    const picture = solid ? template?.picture : piece?.faces[side];
    this.#picture = picture ?? this.#picture;
    this.canvas.show(picture, `${piece?.name}, ${side}`);
    const panels = template?.panels ?? [];
    this.panelName = panels[this.#face.panel % panels.length] ?? null;
    offer(
      this.#panels,
      panels.map((name, at) => [String(at), capital(panelLabel(name))]),
      settings.get("panel"),
    );
    this.#cards.hidden = deck.cards.length < 2;
    this.layers.show();
    this.panel.show();
    say(
      this.#file,
      !template ? "" : template.own ? template.file : `${template.name} is copied into your game at its first change.`,
    );
    const problems = (piece?.problems ?? []).filter((it) => (it.side ?? side) === side).slice(0, 2);
    redraw(this.#problems, problems, () => problems.map((problem) => problemItem(problem)));
    offer(
      this.#cards,
      deck.cards.flatMap((each, at) => (each.count ? [[String(at), each.name || each.id]] : [])),
      String(index),
    );
    this.others.show(catalogue, deck, card, side);
    if (template && settings.get("placing")) this.#placeField(settings.get("placing"));
  }

  /** For a field that the card form found on no template. It goes after the last text, which is usually in a stack. */
  #placeField(name) {
    const field = this.deck.fields.find((each) => each.name === name);
    const last = this.layout.nodes.findLastIndex(({ words }) => words?.filter === "prose");
    this.selection = last < 0 ? [] : [last];
    this.app.settings.set({ placing: "" });
    if (field) this.add(fieldNode(field, this.deck));
  }

  /** A card with no copies is not drawn, so the first that is stands in. */
  #cardIndex() {
    const cards = this.deck?.cards ?? [];
    const index = this.app.settings.number("card", 0, 0, cards.length - 1);
    return cards[index]?.count
      ? index
      : Math.max(
          0,
          cards.findIndex(({ count }) => count),
        );
  }

  openGallery() {
    openGallery(this.app, this.#face, this.deck.cards[this.#face.card][this.#face.side]);
  }

  /** @param {number | number[] | null} chosen */
  select(chosen) {
    const selection = [chosen ?? []].flat();
    if (String(selection) !== String(this.selection)) {
      // What is saved only when its box is left must go to the node that it was typed for.
      find(":focus", this.panel.node)?.blur();
      this.#placing = null;
    }
    this.selection = selection;
    this.app.refresh();
  }

  /** Adds it to the selection, or takes it out. */
  toggle(index) {
    const { layout, selection } = this;
    const apart = selection.filter((each) => !layout.isWithin(each, index) && !layout.isWithin(index, each));
    this.select(selection.includes(index) ? apart : [...apart, index]);
  }

  /** Text that is to be readable on a background follows its colour. */
  change(change, control = "", node = this.selected) {
    const { layout } = this;
    const [changes, fill] = [{ [node]: change }, change.attributes?.fill];
    if (fill && fill.source !== "plain" && layout.isBackdrop(node)) {
      for (const text of layout.readableOn(layout.parentOf(node)))
        changes[text] = { attributes: { fill: { ...fill, legible: true } } };
    }
    return this.app.store.edit({ type: "change-nodes", template: layout.template.name, changes }, control);
  }

  /** Saves a new frame for the selected node. In a stack, only its size counts. */
  async place(frame, control = "") {
    const { layout, selected } = this;
    const [node, place, stack] = [layout.nodes[selected], present(layout.placeOf(selected)), layout.stackOf(selected)];
    let attributes = frameAttributes(node, place, frame, Boolean(this.#placing));
    if (stack !== null) {
      const sides = ["width", "height"].filter((side) => Math.abs(frame[side] - frameOf(place)[side]) > 0.01);
      const along = layout.nodes[stack].attributes["data-stack"].value === "row" ? "width" : "height";
      attributes = sizeAttributes(node, Object.fromEntries(sides.map((side) => [side, frame[side]])));
      if (sides.includes(along) && node.element)
        Object.assign(attributes, { "data-grow": null, [`data-min-${along}`]: null });
    }
    const placing = { frame };
    this.#placing = placing;
    const saved = this.change({ attributes }, control);
    this.app.refresh();
    const outcome = await saved;
    if (this.#placing === placing) this.#placing = null;
    if (outcome.error && !control.startsWith("setting")) this.app.store.complain(outcome.error);
    this.app.refresh();
    return outcome;
  }

  nudge([across, down], millimetres) {
    const { layout, selected, frame } = this;
    const [by, control] = [[across * millimetres, down * millimetres], `nudge-${this.selection}`];
    if (this.selection.length > 1) this.several.shift(by, control);
    else if (layout.stackOf(selected) !== null) this.shift(across + down);
    else if (layout.abilitiesOf(selected).move)
      this.place(shifted(frame, present(layout.placeOf(selected)).parent, by), control);
  }

  /** Changes places with its neighbour, which in a stack moves it and elsewhere changes what covers what. */
  shift(step) {
    const parent = this.layout.parentOf(this.selected);
    const siblings = this.layout.childrenOf(parent);
    const at = siblings.indexOf(this.selected);
    if (siblings[at + step] !== undefined)
      this.move(this.selected, parent, siblings[step < 0 ? at - 1 : at + 2] ?? null);
  }

  move(index, parent, before) {
    const { layout } = this;
    const [node, place] = [layout.nodes[index], layout.placeOf(index)];
    const leaves = layout.stackOf(index) !== null && !layout.isStack(parent) && parent !== layout.parentOf(index);
    const joins = layout.stackOf(index) === null && layout.isStack(parent);
    let attributes = joins && node.element ? asBindings({ "data-box": null, transform: null }) : {};
    if (leaves && place && node.element) attributes = this.#freed(node, place, parent);
    return this.#restructure({ type: "move-node", node: index, parent, before, change: { attributes } });
  }

  /** What leaves a stack stays where the stack had put it. */
  #freed(node, place, parent) {
    const [left, top, right, bottom] = boundsOf(frameOf(place), place.parent);
    const [[x, y], [farX, farY]] = [
      [left, top],
      [right, bottom],
    ].map((corner) => apply(invert(this.#matrixOf(parent)), corner));
    const [width, height] = [farX - x, farY - y];
    if (["rect", "image", "use"].includes(node.kind))
      return asBindings({ ...STACKED_ONLY, "data-backdrop": null, x, y, width, height });
    if (node.kind === "text" || node.attributes["data-stack"]) {
      return asBindings({
        ...STACKED_ONLY,
        "data-box": [x, y, width + 0.1, height + 0.1].map((it) => tidy(it)).join(" "),
      });
    }
    return asBindings({ ...STACKED_ONLY, transform: `translate(${tidy(x - place.box[0])} ${tidy(y - place.box[1])})` });
  }

  /** From the units within a group, or within the drawing itself, to the card's millimetres. */
  #matrixOf(parent) {
    const { layout } = this;
    const inner = layout.childrenOf(parent).map(layout.placeOf).find(Boolean);
    if (inner && !layout.isStack(parent)) return inner.parent;
    const [, , width] =
      layout.nodes[layout.template.canvas]?.attributes.viewBox?.value
        .trim()
        .split(/[\s,]+/)
        .map(Number) ?? [];
    const scale = width && this.#picture ? this.#picture.width / width : 1;
    return (
      layout.placeOf(parent)?.matrix ?? /** @type {import("../types.js").Matrix} */ (IDENTITY.map((it) => it * scale))
    );
  }

  /** Into the selected stack, after the selected child of one, or else in the middle of the card. */
  add(node, /** @type {number[] | null} */ spot = null) {
    const { layout, selected } = this;
    if (!layout.nodes.length || !this.#picture) return;
    const { width, height } = this.#picture;
    const stack = spot || selected < 0 ? null : layout.isStack(selected) ? selected : layout.stackOf(selected);
    const siblings = layout.childrenOf(stack);
    const before =
      stack !== null && siblings.includes(selected) ? (siblings[siblings.indexOf(selected) + 1] ?? null) : null;
    const matrix = this.#matrixOf(stack);
    const middle = stack === null ? apply(invert(matrix), spot ?? [width / 2, height / 2]) : null;
    const shrink =
      Math.min(1, width / 63.5, height / 63.5) *
      (stack !== null && ["use", "ellipse", "polygon"].includes(node.tag) ? 0.5 : 1);
    // A box's sides differ in size, so what is put on one would not fit the rest.
    const condition = this.deck.kind === "box" && stack === null ? { panel: this.panelName } : null;
    return this.addElement({ condition, ...elementOf(node, middle, scaleOf(matrix), shrink) }, stack, before);
  }

  async addElement(element, parent, before) {
    await this.#restructure({ type: "add-node", element, parent, before });
    if (element.words?.before) this.panel.focusFirst();
    else this.canvas.node.focus();
  }

  async addPicture(file, /** @type {number[] | null} */ spot = null) {
    const name = await this.app.store.upload("picture", file);
    if (name) this.add(pictureNode(name), spot);
  }

  duplicate() {
    const changes = {
      ...Object.fromEntries(this.selection.map((index) => [index, {}])),
      ...this.several.changes(() => [2, 2]),
    };
    return this.#restructure({ type: "copy-nodes", changes });
  }

  delete() {
    return this.#restructure({ type: "delete-nodes", nodes: this.selection });
  }

  /** The keys that the canvas and the layer list share. Says whether it took this one. */
  pressed({ key, ctrlKey, metaKey }) {
    if (key === "Delete" || key === "Backspace") this.delete();
    else if (key === "d" && (ctrlKey || metaKey)) this.duplicate();
    else if (key === "Escape") this.select(this.layout.parentOf(this.selected));
    else if (key === "Enter") this.panel.focusFirst();
    else return false;
    return true;
  }

  /** Nodes go by their index, which this changes. So one such edit must be answered before another is made. */
  async #restructure(action) {
    if (this.restructuring) return;
    this.restructuring = this.node.ariaBusy = true;
    const { result, error } = await this.app.store.act({ ...action, template: this.layout.template.name });
    this.restructuring = this.node.ariaBusy = false;
    if (!error) this.select(result);
  }
}
