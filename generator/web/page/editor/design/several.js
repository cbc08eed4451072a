// Moves and lines up several selected things at once. Those in a stack are placed by it, and stay where they are.

import { counted, html, icon } from "../../dom.js";
import { tool } from "../form.js";
import { boundsOf, frameAttributes, frameOf, shifted } from "./geometry.js";

/** Each is the axis, and the share of the way along it. */
const EDGES = { left: [0, 0], centre: [0, 0.5], right: [0, 1], top: [1, 0], middle: [1, 0.5], bottom: [1, 1] };

export class Several {
  /** Millimetres across and down that no edit has been sent for yet. */
  #owed = [0, 0];

  /** @param {import("./design.js").DesignView} view */
  constructor(view) {
    this.view = view;
  }

  get #places() {
    const { layout, selection } = this.view;
    return selection.filter((index) => layout.abilitiesOf(index).move).flatMap((index) => layout.placeOf(index) ?? []);
  }

  /** A change for each that can move. `shiftOf` gives the millimetres across and down for its place. */
  changes(shiftOf) {
    const change = (place) => {
      const frame = shifted(frameOf(place), place.parent, shiftOf(place));
      return [place.node, { attributes: frameAttributes(this.view.layout.nodes[place.node], place, frame) }];
    };
    return Object.fromEntries(this.#places.map(change));
  }

  shift(by, control = "") {
    this.#owed = this.#owed.map((owed, axis) => owed + by[axis]);
    this.#save(control, () => {
      const owed = this.#owed;
      this.#owed = [0, 0];
      return this.changes(() => owed);
    });
  }

  /** @param {number[]} edge */
  align([axis, share]) {
    this.#save("", () => {
      const ends = (place) => boundsOf(frameOf(place), place.parent).filter((_, at) => at % 2 === axis);
      const mark = (all) => Math.min(...all) + share * (Math.max(...all) - Math.min(...all));
      const line = mark(this.#places.flatMap(ends));
      return this.changes((place) => [0, 0].with(axis, line - mark(ends(place))));
    });
  }

  /** What the panel shows in place of one thing's form. */
  form() {
    const { view } = this;
    const aligners = Object.entries(EDGES).map(([name, edge]) =>
      tool(`align-${name}`, `Align ${name}`, () => this.align(edge)),
    );
    const stuck = view.selection.length - this.#places.length;
    return [
      html(
        "header",
        {},
        icon("layers"),
        html("h2", {}, counted(view.selection.length, "thing")),
        html("span.spring"),
        tool("copy", "Duplicate them", () => view.duplicate()),
        tool("trash", "Delete them", () => view.delete()),
      ),
      html("section", {}, html("h3", {}, "Line them up"), html("div.cluster", {}, ...aligners)),
      stuck > 0 && html("p.muted", {}, `A stack or the template places ${stuck} of them, which will stay put.`),
    ];
  }

  /** The changes are worked out when their turn comes, from where the edits before them left things. */
  #save(control, changes) {
    const { app, layout } = this.view;
    app.store.act(() => ({ type: "change-nodes", template: layout.template.name, changes: changes() }), control);
  }
}
