// Deals a hand from a deck, in which every copy is as likely as any other.

import { Keyed, counted, find, offer, say } from "./dom.js";
import { TileFocus } from "./tile_focus.js";
import { tabMemory } from "./storage.js";
import { Tile, shownWidth } from "./tile.js";

export class Hand {
  node = find("#hand");
  items = [];
  /** Each copy's place in the shuffled deck. It outlasts a save, so the hand shows an edit instead of changing. */
  #places = new Map();
  #drawn = 0;
  /** @type {string | null} The game, deck and size that the hand was dealt for. */
  #dealtFor = null;
  #remembered = tabMemory.read("hand");

  /** @param {import("./types.js").App} app */
  constructor({ settings, pictures, selection, refresh }) {
    this.settings = settings;
    this.refresh = refresh;
    const turning = { turned: (piece) => selection.turned(piece), picked: () => undefined };
    this.fan = find(".fan", this.node);
    Object.assign(this.fan, { role: "listbox", ariaLabel: "Your hand" });
    this.tiles = new Keyed(
      this.fan,
      (card) => card.copy,
      () => new Tile(pictures, turning),
    );
    this.focus = new TileFocus(this.node, (open) => settings.set({ open }));
    find("#deal").onclick = () => this.deal();
    find("#draw").onclick = () => {
      this.#drawn += 1;
      refresh();
    };
  }

  deal() {
    this.#remembered = null;
    this.#places.clear();
    this.#drawn = 0;
    this.refresh();
  }

  /** @param {import("./types.js").Catalogue} catalogue */
  show({ components, state }) {
    const decks = components.filter(({ kind, pieces }) => ["deck", "tokens"].includes(kind) && pieces.length);
    const select = find("[data-setting=deck]");
    offer(
      select,
      decks.map(({ name, title }) => [name, title]),
      this.settings.get("deck"),
    );
    const dealtFor = JSON.stringify([state.game?.name, select.value, this.settings.handSize]);
    if (dealtFor !== this.#dealtFor) this.#drawn = this.#remembered?.dealtFor === dealtFor ? this.#remembered.drawn : 0;
    this.#dealtFor = dealtFor;
    const pile = this.#shuffled(decks.find(({ name }) => name === select.value)?.pieces ?? []);
    const held = pile.slice(0, this.settings.handSize + this.#drawn);
    if (state.settled) this.#remembered = null;
    const places = held.map(({ piece, number, copy }) => [`${piece.key}:${number}`, this.#places.get(copy)]);
    tabMemory.write("hand", { dealtFor, drawn: this.#drawn, places });
    this.items = [...new Set(held.map(({ piece }) => piece))];
    if (held.length) this.fan.style.setProperty("--mm", shownWidth(held[0].piece.faces.front));
    this.fan.style.setProperty("--held", held.length);
    this.fan.classList.toggle("fanned", held.length <= 8);
    const cards = held.map(({ piece, copy }) => ({ ...piece, copy, count: 1, problems: [] }));
    this.focus.across(() => this.tiles.show(cards));
    for (const [at, tile] of [...this.fan.children].entries()) {
      tile.style.setProperty("--from-middle", at - (held.length - 1) / 2);
    }
    find("#draw").ariaDisabled = held.length === pile.length;
    const report = `${counted(held.length, "card")} in hand, ${pile.length - held.length} left`;
    say(find("[role=status]", this.node), pile.length ? report : "This game has no deck to deal from.");
  }

  #shuffled(pieces) {
    const pile = pieces.flatMap((piece) =>
      Array.from({ length: piece.count }, (_, number) => ({ piece, number, copy: `${piece.slot}:${number}` })),
    );
    // After a reload, the cards that were in the hand go on top again.
    const held = new Map(this.#remembered?.dealtFor === this.#dealtFor ? this.#remembered.places : []);
    for (const { piece, number, copy } of pile) {
      if (!this.#places.has(copy)) this.#places.set(copy, held.get(`${piece.key}:${number}`) - 1 || Math.random());
    }
    return pile.sort((a, b) => this.#places.get(a.copy) - this.#places.get(b.copy));
  }
}
