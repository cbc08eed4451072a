// Lists a template's nodes in the order that they are drawn, to select and to rearrange.

import { find, html, icon, redraw } from "../../dom.js";
import { dragToReorder } from "../form.js";
import { addsToSelection } from "./canvas.js";

export class Layers {
  node = html("ul.rows-of.layers", {
    role: "tree",
    "aria-label": "Layers",
    "aria-multiselectable": true,
    "data-own-keys": "",
  });
  #order = [];
  /** @type {number | null} */
  #scrolledTo = null;

  /** @param {import("./design.js").DesignView} view */
  constructor(view) {
    this.view = view;
    const indexOf = (node) => Number(node.closest("li").dataset.index);
    this.node.onclick = (event) =>
      event.target !== this.node && view[addsToSelection(event) ? "toggle" : "select"](indexOf(event.target));
    this.node.onkeydown = (event) => this.#pressed(event);
    dragToReorder(this.node, (dragged, target, where) => {
      const [{ layout }, index] = [view, indexOf(target)];
      const [parent, inner] = [layout.parentOf(index), layout.childrenOf(index)];
      const siblings = layout.childrenOf(parent);
      if (where === "above") view.move(indexOf(dragged), parent, index);
      else if (where === "inside") view.move(indexOf(dragged), index, null);
      else if (inner.length) view.move(indexOf(dragged), index, inner[0]);
      else view.move(indexOf(dragged), parent, siblings[siblings.indexOf(index) + 1] ?? null);
    });
  }

  show() {
    const { layout, selected } = this.view;
    const walk = (index, depth) =>
      layout.childrenOf(index).flatMap((child) => [[child, depth], ...walk(child, depth + 1)]);
    const isDrawn = (index) => !layout.nodes[index].element || Boolean(layout.placeOf(index));
    const rows = walk(null, 0).map(([index, depth]) => [
      index,
      depth,
      layout.describe(index),
      isDrawn(index),
      layout.isGroup(index),
    ]);
    const focused = this.node.contains(document.activeElement);
    this.#order = rows.map(([index]) => index);
    redraw(this.node, rows, () =>
      rows.map(([index, depth, [picture, kind, about], drawn, group]) => {
        const title = drawn ? null : "Not shown on this card";
        const attributes = { role: "treeitem", "aria-level": depth + 1, "data-index": index, draggable: "true", title };
        const words =
          ["Text", "Icon", "Picture"].includes(kind) && about
            ? [html("span.unseen", {}, `${kind}: `), about]
            : [kind, " ", html("span.muted", {}, about)];
        const row = html("li", attributes, icon(picture), html("span.label", { dir: "auto" }, ...words));
        row.classList.toggle("left-out", !drawn);
        row.classList.toggle("container", group);
        row.style.setProperty("--depth", depth);
        return row;
      }),
    );
    for (const [at, row] of [...this.node.children].entries()) {
      row.ariaSelected = this.view.selection.includes(this.#order[at]);
      row.tabIndex = this.#order[at] === (selected < 0 ? this.#order[0] : selected) ? 0 : -1;
    }
    const row = find("[tabindex='0']", this.node);
    if (focused) row?.focus({ preventScroll: true });
    if (selected !== this.#scrolledTo && selected >= 0) row?.scrollIntoView({ block: "nearest" });
    this.#scrolledTo = selected;
  }

  #pressed(event) {
    const [{ view }, step] = [this, { ArrowUp: -1, ArrowDown: 1 }[event.key]];
    if (view.selected < 0 && (step || event.key === "Enter")) view.select(this.#order[0]);
    else if (step && event.altKey) view.shift(step);
    else if (step) {
      const next = this.#order[this.#order.indexOf(view.selected) + step] ?? view.selected;
      if (!event.shiftKey) view.select(next);
      else if (next !== view.selected) view.toggle(view.selection.includes(next) ? view.selected : next);
    } else if (view.selected < 0 || !view.pressed(event)) return;
    event.preventDefault();
  }
}
