// Gives a container of tiles one tab stop, which the arrow keys move.

const centre = (box) => (box.left + box.right) / 2;

/** The tile nearest in column, in the first row at least `reach` pixels further on (`step` 1) or back (-1). */
function inRow(tiles, from, step, reach) {
  const start = tiles[from].getBoundingClientRect();
  let best = { tile: tiles[from], box: start };
  for (let index = from + step; tiles[index]; index += step) {
    const box = tiles[index].getBoundingClientRect();
    const newRow = Math.abs(box.top - best.box.top) > 1;
    if (newRow && Math.abs(best.box.top - start.top) >= reach) break;
    const nearer = Math.abs(centre(box) - centre(start)) < Math.abs(centre(best.box) - centre(start));
    if (newRow || nearer) best = { tile: tiles[index], box };
  }
  return best.tile;
}

const MOVES = {
  ArrowLeft: (tiles, at) => tiles[at - 1],
  ArrowRight: (tiles, at) => tiles[at + 1],
  ArrowUp: (tiles, at) => inRow(tiles, at, -1, 2),
  ArrowDown: (tiles, at) => inRow(tiles, at, 1, 2),
  PageUp: (tiles, at) => inRow(tiles, at, -1, innerHeight * 0.6),
  PageDown: (tiles, at) => inRow(tiles, at, 1, innerHeight * 0.6),
  Home: (tiles) => tiles[0],
  End: (tiles) => tiles.at(-1),
};

export class TileFocus {
  /** @type {HTMLElement | null} */
  stop = null;

  /** `open` gets the key of a tile that is clicked, or on which Enter is pressed. */
  constructor(node, open) {
    this.node = node;
    node.addEventListener("focusin", ({ target }) => target.matches(".tile") && this.#rest(target));
    node.addEventListener("click", (event) => {
      const tile = event.target.closest(".tile");
      if (tile && !event.defaultPrevented) open(tile.dataset.key);
    });
    node.addEventListener("keydown", (event) => {
      const { key, target } = event;
      if (!target.matches(".tile") || event.altKey || event.metaKey) return;
      if (key === "Enter") open(target.dataset.key);
      else if (key in MOVES) {
        const tiles = this.tiles;
        const next = MOVES[key](tiles, tiles.indexOf(target));
        next?.focus({ preventScroll: true });
        next?.scrollIntoView({ block: "nearest" });
      } else return;
      event.preventDefault();
    });
  }

  get tiles() {
    return [...this.node.querySelectorAll(".tile")];
  }

  /** Runs `update`, and hands the tab stop, and the focus if it had it, to a neighbour of a tile that has gone. */
  across(update) {
    const focused = this.stop === document.activeElement;
    const place = focused ? this.tiles.indexOf(this.stop) : 0;
    update();
    if (this.stop?.isConnected) return;
    const tiles = this.tiles;
    this.#rest(tiles[place] ?? tiles.at(-1));
    if (focused) this.stop?.focus({ preventScroll: true });
  }

  #rest(tile) {
    if (this.stop) this.stop.tabIndex = -1;
    this.stop = tile ?? null;
    if (tile) tile.tabIndex = 0;
  }
}
