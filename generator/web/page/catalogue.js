// The server's state in; its pieces and pages out, each with its problems and a memory of the state before.

import { errorsOf } from "./problems.js";

const RECENT = 5 * 60_000;

export const isRecent = (piece) => Date.now() - piece.changed < RECENT;

/** Pages dressed as one-faced pieces, so that the same tiles and inspector show them. */
export function pagesOf(key, title, pages) {
  return pages.map((front, index) => ({
    key: `${key}#${index + 1}`,
    slot: index,
    name: `Page ${index + 1}`,
    owner: title,
    count: 1,
    fields: {},
    faces: { front },
    problems: [],
  }));
}

/** Another language or ink arrives a few cards at a time. The old ones hold their places, and so the scroll. */
function padded(state, last) {
  const fresh = new Map(state.components.map(({ name, cards }) => [name, new Map(cards.map((it) => [it.id, it]))]));
  const components = last.components.map((old) => ({
    ...old,
    cards: old.cards.map((card) => fresh.get(old.name)?.get(card.id) ?? card),
  }));
  return { ...state, components, documents: state.documents.length ? state.documents : last.documents };
}

export class Catalogue {
  /** Old keys and their new ones: an id follows its card's name, and editing that must not lose the card. */
  renamed = new Map();
  changed = [];

  /** `earlier` is of the same game, if any. Unless it is of the `sameView` too, what differs from it is no edit. */
  constructor(answer, earlier, sameView) {
    const comparable = Boolean(sameView && earlier?.complete);
    const state = earlier?.everComplete && !comparable && !answer.settled ? padded(answer, earlier.state) : answer;
    this.state = state;
    const bare = !state.components.some(({ cards }) => cards.length) && !state.documents?.length;
    /** Broken from the start, so that there is nothing to show but why. */
    this.unread = bare && (state.stale || (state.settled && errorsOf(state.problems).length > 0));
    this.complete = comparable || (state.settled && !this.unread);
    this.everComplete = this.complete || earlier?.everComplete;
    this.slots = earlier?.slots ?? 0;
    this.components = state.components.map((component) => ({
      ...component,
      title: component.title || component.name,
      pieces: this.#pieces(component, earlier, comparable),
    }));
    this.pieces = this.components.flatMap((component) => component.pieces);
    this.byKey = new Map(this.pieces.map((piece) => [piece.key, piece]));
    for (const problem of state.problems) this.#pieceOf(problem)?.problems.push(problem);
  }

  /** A sheet or a board is its component's only piece, and its problems name no card. */
  #pieceOf({ component, card }) {
    if (card) return this.byKey.get(`${component}/${card}`);
    const pieces = this.components.find(({ name }) => name === component)?.pieces;
    return pieces?.length === 1 ? pieces[0] : undefined;
  }

  #pieces(component, earlier, comparable) {
    const before = earlier?.components.find(({ name }) => name === component.name)?.pieces ?? [];
    const ids = new Set(component.cards.map((card) => card.id));
    return component.cards.map((card, index) => {
      const key = `${component.name}/${card.id}`;
      const replaced = comparable && !ids.has(before[index]?.id) ? before[index] : undefined;
      const old = earlier?.byKey.get(key) ?? replaced;
      if (old && old.key !== key) this.renamed.set(old.key, key);
      const signature = JSON.stringify(card);
      const owner = component.title || component.name;
      const edited = comparable && signature !== old?.signature;
      const piece = {
        ...card,
        key,
        signature,
        owner,
        name: card.name || (component.cards.length > 1 ? card.id : owner),
        component: component.name,
        slot: old?.slot ?? ++this.slots,
        changed: edited ? Date.now() : (old?.changed ?? 0),
        problems: [],
      };
      if (edited) this.changed.push(piece);
      return piece;
    });
  }
}
