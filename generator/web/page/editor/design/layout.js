// A template's nodes with their places on one card, and the questions that the canvas and the layer list ask of them.

import { capital } from "../../dom.js";
import { abilities, contains } from "./geometry.js";

const NAMES = {
  ...{
    rect: "Rectangle",
    ellipse: "Ellipse",
    circle: "Circle",
    line: "Line",
    path: "Shape",
    polygon: "Shape",
    polyline: "Line",
  },
  ...{
    text: "Text",
    flowRoot: "Text",
    image: "Picture",
    use: "Icon",
    icon: "Icon",
    g: "Group",
    a: "Group",
    svg: "Drawing",
  },
  ...{ if: "Only if", for: "For each", block: "Block", with: "Block", code: "Worked out" },
};
const PICTURES = {
  Text: "text",
  Picture: "picture",
  Icon: "star",
  Group: "layers",
  Rectangle: "square",
  Ellipse: "circle",
  Circle: "circle",
};

/** @type {import("../types.js").Template} Stands in until the server has described the real one. */
export const NO_TEMPLATE = {
  name: "",
  file: "",
  own: false,
  version: "",
  canvas: 0,
  nodes: [],
  places: [],
  general: false,
};

export class Layout {
  /** @param {import("../types.js").Template} template */
  constructor(template) {
    this.template = template;
    this.nodes = template.nodes;
    this.places = template.places;
  }

  placeOf = (index) => this.places.find(({ node }) => node === index);

  /** The children of the canvas are those of null, along with whatever else is at the top. */
  childrenOf(index) {
    const { canvas } = this.template;
    const parents = index === null ? [null, canvas] : [index];
    return [...this.nodes.keys()].filter((each) => each !== canvas && parents.includes(this.nodes[each].parent));
  }

  parentOf(index) {
    const parent = this.nodes[index]?.parent ?? null;
    return parent === this.template.canvas ? null : parent;
  }

  ancestorsOf(index) {
    const parent = this.parentOf(index);
    return parent === null ? [] : [parent, ...this.ancestorsOf(parent)];
  }

  isStack = (index) => Boolean(this.nodes[index]?.attributes["data-stack"]);

  isBackdrop = (index) => Boolean(this.nodes[index].attributes["data-backdrop"]);

  isGroup = (index) => ["g", "a", "svg"].includes(this.nodes[index].kind);

  /** The stack that places it, through any Jinja that is in between. */
  stackOf(index) {
    const holder = this.ancestorsOf(index).find((each) => this.nodes[each].element);
    return this.isStack(holder) ? holder : null;
  }

  /** None if it is not drawn on this card. */
  abilitiesOf(index) {
    const place = this.placeOf(index);
    return place
      ? abilities(this.nodes[index], place, this.stackOf(index) !== null)
      : { move: false, resize: false, rotate: false, keepsShape: false };
  }

  /** Whether it is `group`, or within it. */
  isWithin = (index, group) => index === group || this.ancestorsOf(index).includes(group);

  /** The topmost thing at a point of the card. A backdrop stands for its stack, and a bare outline comes last. */
  nodeAt(point) {
    const hits = this.places
      .filter((place) => place.node !== this.template.canvas && contains(place, point))
      .map(({ node }) => node);
    const solid = hits.findLast(
      (index) => (this.isStack(index) || !this.isGroup(index)) && this.nodes[index].attributes.fill?.value !== "none",
    );
    const hit = solid ?? hits.at(-1) ?? null;
    return hit !== null && this.isBackdrop(hit) ? this.stackOf(hit) : hit;
  }

  /** The texts that are coloured to be readable on this stack's background. */
  readableOn(stack) {
    const ground = (index) => this.ancestorsOf(index).find((each) => this.childrenOf(each).some(this.isBackdrop));
    return [...this.nodes.keys()].filter((each) => this.nodes[each].attributes.fill?.legible && ground(each) === stack);
  }

  /** A stack has no name, so it goes by the first things that it shows. */
  #contents(index) {
    const inside = [...this.nodes.keys()].filter((each) => this.isWithin(each, index));
    const shown = inside
      .filter((each) => ["text", "image", "use"].includes(this.nodes[each].kind))
      .map((each) => this.describe(each)[2]);
    return [...new Set(shown.filter(Boolean))].slice(0, 3).join(", ").toLowerCase();
  }

  /** `[picture, kind, what it shows]` */
  describe(index) {
    const { kind, attributes, words, code, element } = this.nodes[index];
    const stack = attributes["data-stack"]?.value;
    if (stack) return [stack === "row" ? "row" : "column", stack === "row" ? "Row" : "Column", this.#contents(index)];
    const bound = attributes.href ?? attributes["data-icon"];
    const named = (name) => capital(name.replaceAll("_", " "));
    const shows = words?.name
      ? named(words.name)
      : bound?.source === "card"
        ? named(bound.value)
        : (words?.before ?? bound?.value ?? (attributes.fill?.source === "computed" ? "" : attributes.fill?.value));
    const first = kind === "rect" && Number(attributes.x?.value) < 0 && this.childrenOf(null)[0] === index;
    const name = this.isBackdrop(index) || first ? "Background" : NAMES[kind];
    const about = attributes.label?.value || shows || code.replace(/^\{[{%]-?\s*(if|for)?|-?[%}]}$/g, "").trim();
    const said = about.replace(/^c\.(\w+)( \| \w+)?$/, (_, part) => named(part));
    return [!element && kind !== "icon" ? "code" : (PICTURES[NAMES[kind]] ?? "shape"), name, said.slice(0, 60)];
  }
}
