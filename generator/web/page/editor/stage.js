// Shows a card as it will print, with its problems, beside whatever is editing it.

import { Keyed, html, redraw, say } from "../dom.js";
import { Face } from "../face.js";
import { problemItem } from "../problems.js";

/**
 * The piece that a card is drawn as. Copies that differ are several, and the first stands for them.
 * @param {import("../types.js").Catalogue} catalogue
 */
export function pieceOf(catalogue, deck, card) {
  const pieces = catalogue.components.find(({ name }) => name === deck?.name)?.pieces;
  return pieces?.find(({ design }) => design === card?.id);
}

/** A problem of a card that is not drawn belongs to no piece. */
export const problemsOf = (catalogue, deck, card) =>
  pieceOf(catalogue, deck, card)?.problems ??
  catalogue.state.problems.filter((it) => it.card === card.id && (it.component ?? deck.name) === deck.name);

export const severityDot = (severity) =>
  severity && html(`span.dot.${severity}`, { role: "img", "aria-label": severity });

export class Stage {
  #faces = html("div.faces");
  #empty = html("p.muted");
  #problems = html("ul.problems");
  node = html("div.showcase", {}, html("div.room", {}, this.#faces, this.#empty), this.#problems);

  /** @param {import("../pictures.js").Pictures} pictures */
  constructor(pictures) {
    this.sides = new Keyed(
      this.#faces,
      ({ side }) => side,
      () => {
        const face = new Face(pictures);
        return { node: face.node, show: ({ side, picture, name }) => face.show(picture, `${name}, ${side}`) };
      },
    );
  }

  /** While a card that should print has no piece yet, the last picture stays. */
  show(piece, problems, printed = true, sides = ["front"]) {
    if (piece || !printed) {
      const shown = sides.filter((side) => piece?.faces[side]);
      this.#faces.style.setProperty("--sides", shown.length);
      this.sides.show(shown.map((side) => ({ side, picture: piece.faces[side], name: piece.name })));
    }
    say(this.#empty, printed ? "" : "With no copies, this is left out of the print.");
    redraw(this.#problems, problems, () => problems.slice(0, 4).map((problem) => problemItem(problem)));
  }
}
