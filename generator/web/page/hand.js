// A deck in; a hand dealt from it out, every copy being as likely as any other.

import { Keyed, counted, find, offer, say } from "./dom.js";
import { Roving } from "./roving.js";
import { Tile, shownWidth } from "./tile.js";

export class Hand {
  node = find("#hand");
  items = [];
  /** Each copy's place in the shuffled deck. It outlasts a save, so the hand shows an edit instead of changing. */
  #places = new Map();
  #drawn = 0;

  constructor({ settings, pictures, marks, refresh }) {
    Object.assign(this, { settings, refresh });
    const turning = { turned: (piece) => marks.turned(piece), picked: () => undefined };
    this.fan = find(".fan", this.node);
    Object.assign(this.fan, { role: "listbox", ariaLabel: "Your hand" });
    this.tiles = new Keyed(this.fan, (card) => card.copy, () => new Tile(pictures, turning));
    this.roving = new Roving(this.node, (open) => settings.set({ open }));
    find("#deal").onclick = () => this.deal();
    find("#draw").onclick = () => {
      this.#drawn += 1;
      refresh();
    };
  }

  deal() {
    this.#places.clear();
    this.#drawn = 0;
    this.refresh();
  }

  show({ components }) {
    const decks = components.filter(({ kind, pieces }) => ["deck", "tokens"].includes(kind) && pieces.length);
    const select = find("[data-setting=deck]");
    offer(select, decks.map(({ name, title }) => [name, title]), this.settings.get("deck"));
    const pile = this.#shuffled(decks.find(({ name }) => name === select.value)?.pieces ?? []);
    const held = pile.slice(0, this.settings.handSize + this.#drawn);
    this.items = [...new Set(held.map(({ piece }) => piece))];
    if (held.length) this.fan.style.setProperty("--mm", shownWidth(held[0].piece.faces.front));
    this.fan.style.setProperty("--held", held.length);
    this.fan.classList.toggle("fanned", held.length <= 8);
    const cards = held.map(({ piece, copy }) => ({ ...piece, copy, count: 1, problems: [] }));
    this.roving.across(() => this.tiles.show(cards));
    [...this.fan.children].forEach((tile, at) => tile.style.setProperty("--from-middle", at - (held.length - 1) / 2));
    find("#draw").ariaDisabled = held.length === pile.length;
    const report = `${counted(held.length, "card")} in hand, ${pile.length - held.length} left`;
    say(find("[role=status]", this.node), pile.length ? report : "This game has no deck to deal from.");
  }

  #shuffled(pieces) {
    const pile = pieces.flatMap((piece) =>
      Array.from({ length: piece.count }, (_, number) => ({ piece, copy: `${piece.slot}:${number}` })),
    );
    for (const { copy } of pile) if (!this.#places.has(copy)) this.#places.set(copy, Math.random());
    return pile.sort((a, b) => this.#places.get(a.copy) - this.#places.get(b.copy));
  }
}
