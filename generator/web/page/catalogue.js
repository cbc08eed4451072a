// Turns the server's state into pieces and pages, each with its problems and what became of it since the last.

import { errorsFirst, errorsOf } from "./problems.js";
import { tabMemory } from "./storage.js";

const RECENT = 5 * 60_000;
const MOST_COMPARED = 40_000;

/** @param {import("./types.js").Piece} piece */
export const isRecent = (piece) => Date.now() - (piece.changed ?? 0) < RECENT;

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

/** Pairs each new card with the vanished one that it most resembles, since an id changes with its card's name. */
function predecessors(cards, before) {
  const [ids, oldIds] = [new Set(cards.map(({ id }) => id)), new Set(before.map(({ id }) => id))];
  const fresh = [...cards.entries()].filter(([, card]) => !oldIds.has(card.id));
  const gone = [...before.entries()].filter(([, piece]) => !ids.has(piece.id));
  const pairs = fresh.length * gone.length > MOST_COMPARED ? [] : fresh.flatMap((now) => gone.map((was) => [now, was]));
  const scored = pairs.map(([[index, card], [oldIndex, old]]) => {
    const fields = Object.entries(card.fields).filter(([name, text]) => old.fields[name] === text).length;
    const words = card.id.split("-").filter((word) => old.id.split("-").includes(word)).length;
    return { card, old, likeness: fields + words + (index === oldIndex ? 0.5 : 0) };
  });
  const [found, taken] = [new Map(), new Set()];
  for (const { card, old, likeness } of scored.sort((a, b) => b.likeness - a.likeness)) {
    if (!likeness || found.has(card) || taken.has(old)) continue;
    found.set(card, old);
    taken.add(old);
  }
  return found;
}

export class Catalogue {
  /** Old keys and their new ones: an id follows its card's name, and editing that must not lose the card. */
  renamed = new Map();
  changed = [];
  /** When each card was last changed, from before a reload. */
  #remembered;

  /** `earlier` is of the same game, if any. Unless it is of the `sameView` too, what differs from it is no edit. */
  constructor(answer, earlier, sameView) {
    for (const [index, problem] of answer.problems.entries()) Object.assign(problem, answer.problem_details?.[index]);
    answer.problems = answer.problems.filter((problem) => !problem.repeat);
    const comparable = Boolean(sameView && earlier?.complete);
    const state = earlier?.everComplete && !comparable && !answer.settled ? padded(answer, earlier.state) : answer;
    this.state = state;
    const bare = !state.components.some(({ cards }) => cards.length) && !state.documents?.length;
    /** Broken from the start, so that there is nothing to show but why. */
    this.unread = bare && (state.stale || (state.settled && errorsOf(state.problems).length > 0));
    this.complete = comparable || (state.settled && !this.unread);
    this.everComplete = this.complete || earlier?.everComplete;
    this.slots = earlier?.slots ?? 0;
    this.#remembered = new Map(earlier?.everComplete ? [] : tabMemory.read(`changed:${state.game?.name}`));
    this.components = state.components.map((component) => ({
      ...component,
      title: component.title || component.name,
      pieces: this.#pieces(component, earlier, comparable),
    }));
    /** @type {import("./types.js").Piece[]} */
    this.pieces = this.components.flatMap((component) => component.pieces);
    this.byKey = new Map(this.pieces.map((piece) => [piece.key, piece]));
    for (const problem of errorsFirst(state.problems)) {
      const pieces = problem.cards?.map((key) => this.byKey.get(key)) ?? [this.#pieceOf(problem)];
      for (const piece of pieces) piece?.problems.push(problem);
    }
  }

  remember() {
    const recent = this.pieces.filter(isRecent).map(({ key, changed }) => [key, changed]);
    tabMemory.write(`changed:${this.state.game?.name}`, recent);
  }

  /** A sheet or a board is its component's only piece, and its problems name no card. */
  #pieceOf({ component, card }) {
    const own = card && this.byKey.get(`${component}/${card}`);
    if (own) return own;
    const pieces = this.components.find(({ name }) => name === component)?.pieces;
    if (card) return pieces?.find(({ design }) => design === card);
    return pieces?.length === 1 ? pieces[0] : undefined;
  }

  #pieces(component, earlier, comparable) {
    const before = earlier?.components.find(({ name }) => name === component.name)?.pieces ?? [];
    const replaced = predecessors(component.cards, comparable ? before : []);
    return component.cards.map((card) => {
      const key = `${component.name}/${card.id}`;
      const old = earlier?.byKey.get(key) ?? replaced.get(card);
      if (old && old.key !== key) this.renamed.set(old.key, key);
      const signature = JSON.stringify([card.name, card.count, card.fields, card.faces]);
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
        changed: edited ? Date.now() : (old?.changed ?? this.#remembered.get(key) ?? 0),
        problems: [],
      };
      if (edited) this.changed.push(piece);
      return piece;
    });
  }
}
