// Shows pieces as a grid of tiles under a heading.

import { Keyed, html, redraw, say } from "./dom.js";
import { problemItem } from "./problems.js";
import { Tile, shownWidth } from "./tile.js";

// The grid is cut into bands of whole rows, which the browser skips while they are off screen. Skipping tile by tile
// is not enough: merely deciding what to skip among a thousand takes longer than a frame.
const ROWS_IN_BAND = 4;

export class Group {
  #title = html("h2", { dir: "auto" });
  #facts = html("span.muted");
  /** An empty row with the bands' own columns, whose one cell changes size whenever they do. */
  #ruler = html("div.grid", { "aria-hidden": true }, html("div"));
  #list = html("div", { role: "listbox" });
  #errors = html("ul.problems");
  #pieces = [];
  #columns = 6;
  #measured = false;
  node = html("section.group", {}, html("header", {}, this.#title, this.#facts), this.#errors, this.#ruler, this.#list);

  /** @param {import("./selection.js").Selection} [selection] */
  constructor(pictures, selection) {
    this.tiles = new Keyed(
      this.#list,
      (piece) => piece.slot,
      () => new Tile(pictures, selection),
    );
    if (selection) this.#list.ariaMultiSelectable = true;
    new ResizeObserver(([{ contentRect }]) => contentRect.width && this.#measure(contentRect.width)).observe(
      this.#ruler.firstChild,
    );
  }

  /** `errors` stand in place of pieces that could not be read. */
  show({ title, facts, pieces, errors = [] }) {
    redraw(this.#errors, errors, () => errors.map((problem) => problemItem(problem)));
    say(this.#title, title);
    say(this.#facts, facts);
    this.#list.ariaLabel = title;
    this.#pieces = pieces;
    if (pieces.length) this.node.style.setProperty("--mm", shownWidth(pieces[0].faces.front));
    this.#deal();
    // Measured at once, so that the page has its full height before its scroll is restored.
    const cell = this.#measured ? 0 : this.#ruler.firstChild.offsetWidth;
    if (cell) this.#measure(cell);
  }

  #measure(cell) {
    this.#measured = this.#pieces.length > 0;
    const { width = 1, height = 1 } = this.#pieces[0]?.faces.front ?? {};
    this.node.style.setProperty("--row", `${Math.round((cell * height) / width) + 24}px`);
    this.#columns = getComputedStyle(this.#ruler).gridTemplateColumns.split(" ").length;
    this.#deal();
  }

  #deal() {
    const bands = this.#list.children;
    const inBand = this.#columns * ROWS_IN_BAND;
    const needed = Math.ceil(this.#pieces.length / inBand);
    while (bands.length < needed) this.#list.append(html("div.grid.band", { role: "none" }));
    this.tiles.show(this.#pieces, (index) => bands[Math.floor(index / inBand)]);
    while (bands.length > needed) this.#list.lastChild.remove();
    for (const band of bands) band.style.setProperty("--rows", Math.ceil(band.childElementCount / this.#columns));
  }
}
