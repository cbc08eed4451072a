// Shows a piece or a page as a tile: its face, its name and its first problem.

import { isRecent } from "./catalogue.js";
import { counted, html, icon, redraw } from "./dom.js";
import { Face } from "./face.js";
import { problemItem } from "./problems.js";

/** Pieces keep their relative sizes, except that a board is brought down and a token up so that both can be read. */
export function shownWidth({ width, bleed = 0 }) {
  const whole = width + 2 * bleed;
  return whole > 100 ? 100 * (whole / 100) ** 0.6 : Math.max(whole, 42);
}

export class Tile {
  #handles = null;
  #words = html("div.words");

  /** `selection` says whether a piece is picked or turned. Pages have none, as they can be neither. */
  constructor(pictures, selection) {
    this.selection = selection;
    this.face = new Face(pictures);
    this.node = html("div.tile", { role: "option", tabindex: -1 }, this.face.node, this.#words);
    if (selection) this.node.addEventListener("pointerenter", () => this.#addHandles());
  }

  /** @param {import("./types.js").Piece} piece */
  show(piece) {
    const { node } = this;
    const { front, back } = piece.faces;
    const turned = Boolean(back && this.selection?.turned(piece));
    const picked = this.selection?.picked(piece);
    this.face.show(turned ? back : front);
    if (node.dataset.key !== piece.key) node.dataset.key = piece.key;
    if (picked !== undefined && node.ariaSelected !== String(picked)) node.ariaSelected = picked;
    if (picked) this.#addHandles();
    node.classList.toggle("two-sided", Boolean(back));
    redraw(this.#words, [piece.name, piece.count, turned, isRecent(piece), piece.problems], () => words(piece, turned));
  }

  /** Handles for the pointer; the keyboard has Space and F. A thousand tiles are lighter without them until needed. */
  #addHandles() {
    this.#handles ??= this.node.appendChild(
      html(
        "div.handles",
        { "aria-hidden": true },
        html("span.pick", { title: "Select (Space)" }, icon("tick")),
        html("span.turn", { title: "Flip (F)" }, icon("flip")),
      ),
    );
  }
}

function words(piece, turned) {
  const [first, ...others] = piece.problems;
  // The message need not name the card that it sits under.
  const message = first?.message.replace(`card "${piece.name}": `, "");
  return [
    html(
      "div.caption",
      {},
      isRecent(piece) && html("span.recent", { title: "Recently changed" }, html("span.unseen", {}, "Changed: ")),
      html("span.label", { dir: "auto" }, piece.name),
      turned && html("span.muted", {}, "back"),
      piece.count !== 1 && html("span.count", {}, `×${piece.count}`),
    ),
    first && html("ul.problems", {}, problemItem({ ...first, message })),
    others.length > 0 && html("p.muted", {}, `and ${counted(others.length, "more problem")}`),
  ];
}
