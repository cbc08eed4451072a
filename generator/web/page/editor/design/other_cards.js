// Shows a few more of the deck's cards beside the canvas. The fullest and the barest are where a design breaks first.

import { Keyed, html, redraw } from "../../dom.js";
import { Face } from "../../face.js";
import { pieceOf, severityDot } from "../stage.js";

const MOST_SHOWN = 4;

const lengthOf = (card) => Object.values(card.values).join("").length;

/** @param {import("../types.js").EditorApp} app */
function otherCard({ pictures, settings }) {
  const [face, caption] = [new Face(pictures), html("span.caption")];
  const node = html("button.other", {}, face.node, caption);
  const show = ({ piece, side, label, index }) => {
    face.show(piece.faces[side]);
    const severity = piece.problems[0]?.severity;
    redraw(caption, [label, piece.name, severity], () => [
      severityDot(severity),
      html("span.label", {}, label || piece.name),
    ]);
    node.title = piece.name;
    node.onclick = () => settings.set({ card: String(index) });
  };
  return { node, show };
}

export class OtherCards {
  node = html("div.others");

  /** @param {import("../types.js").EditorApp} app */
  constructor(app) {
    this.cards = new Keyed(
      this.node,
      ({ place }) => place,
      () => otherCard(app),
    );
  }

  /** @param {import("../../types.js").Catalogue} catalogue */
  show(catalogue, deck, shown, side) {
    const alike = deck.cards.filter((card) => card.count && card[side] === shown[side]);
    const byLength = alike.toSorted((a, b) => lengthOf(b) - lengthOf(a));
    const faulty = catalogue.pieces.find((it) => it.component === deck.name && it.problems[0]?.severity === "error");
    const picks = [
      [byLength[0], "Fullest"],
      [byLength.at(-1), "Barest"],
      [alike.find(({ id }) => id === faulty?.design), ""],
      ...alike.slice(0, MOST_SHOWN).map((card) => [card, ""]),
    ];
    const chosen = new Map();
    for (const [card, label] of picks) {
      if (card && !chosen.has(card) && (label || card !== shown)) chosen.set(card, label);
    }
    const items = [...chosen]
      .slice(0, side === "back" || alike.length < 2 ? 0 : MOST_SHOWN)
      .map(([card, label], place) => ({
        place,
        label,
        index: deck.cards.indexOf(card),
        piece: pieceOf(catalogue, deck, card),
        side,
      }));
    this.cards.show(items.filter(({ piece }) => piece?.faces[side]));
  }
}
