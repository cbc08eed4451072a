// Lists the pieces that pass the filters, by component, to select, flip and open.

import { Keyed, counted, find, say } from "./dom.js";
import { Filters } from "./filters.js";
import { Group } from "./group.js";
import { TileFocus } from "./tile_focus.js";

const NOUNS = { deck: "card", tokens: "token", sheet: "sheet", board: "board", standees: "standee" };

export const sizeOf = ({ width, height }) => `${+width.toFixed(1)} × ${+height.toFixed(1)} mm`;

function factsOf({ kind, pieces, per_player: each }) {
  const copies = pieces.reduce((sum, piece) => sum + piece.count, 0);
  const designs = pieces.length > 1 && pieces.length !== copies && counted(pieces.length, "design");
  const amount = counted(copies, NOUNS[kind] ?? "piece") + (each ? " for each player" : "");
  return [amount, designs, sizeOf(pieces[0].faces.front)].filter(Boolean).join(" · ");
}

export class Pieces {
  node = find("#pieces");
  items = [];
  #anchor = null;
  /** @type {string | null} */
  #filtered = null;

  /** @param {import("./types.js").App} app */
  constructor({ settings, pictures, selection, refresh }) {
    this.selection = selection;
    this.filters = new Filters(settings, refresh);
    this.groups = new Keyed(
      find(".groups", this.node),
      (group) => group.name,
      () => new Group(pictures, selection),
    );
    this.node.addEventListener("click", (event) => this.#clicked(event));
    this.node.addEventListener("keydown", (event) => this.#pressed(event));
    this.focus = new TileFocus(this.node, (open) => settings.set({ open }));
    find("[data-setting=q]").onkeydown = ({ key }) => key !== "Enter" || this.focus.tiles[0]?.focus();
  }

  /** @param {import("./types.js").Catalogue} catalogue */
  show(catalogue) {
    const passes = this.filters.test();
    const groups = catalogue.components
      .map((component) => ({ ...component, pieces: component.pieces.filter(passes) }))
      .filter((group) => group.pieces.length || group.unread)
      .map((group) => ({
        ...group,
        errors: group.unread ?? [],
        facts: group.unread ? "cannot be read" : factsOf(group),
      }));
    this.items = groups.flatMap((group) => group.pieces);
    this.focus.across(() => this.groups.show(groups));
    this.filters.show(catalogue, this.items.length);
    if (this.#filtered && this.#filtered !== this.filters.signature) scrollTo(0, 0);
    this.#filtered = this.filters.signature;
    const empty = find(".empty", this.node);
    empty.hidden = groups.length > 0;
    say(empty, this.filters.active ? "Nothing matches." : "This game has no pieces yet.");
  }

  #clicked(event) {
    const key = event.target.closest(".tile")?.dataset.key;
    if (!key) return;
    if (event.target.closest(".turn")) this.selection.turn(key);
    else if (event.target.closest(".pick") || event.shiftKey || event.ctrlKey || event.metaKey) this.#pick(key, event);
    else return;
    event.preventDefault();
  }

  #pressed(event) {
    const { key } = event.target.dataset;
    if (!key) return;
    if (event.key === " ") this.#pick(key, event);
    else if (event.key === "a" && (event.ctrlKey || event.metaKey)) this.selection.pick(this.items.map((it) => it.key));
    else return;
    event.preventDefault();
  }

  #pick(key, { shiftKey }) {
    const keys = this.items.map((piece) => piece.key);
    const ends = [keys.indexOf(key), keys.indexOf(shiftKey && keys.includes(this.#anchor) ? this.#anchor : key)];
    this.#anchor = key;
    this.selection.pick(keys.slice(Math.min(...ends), Math.max(...ends) + 1));
  }
}
