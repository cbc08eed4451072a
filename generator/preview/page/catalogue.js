// The server's state in; its pieces and pages out, each with its problems and a memory of the state before.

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

export class Catalogue {
  /** Old keys and their new ones: an id follows its card's name, and editing that must not lose the card. */
  renamed = new Map();
  changed = [];

  /** Changes are only noted if `comparable`: another language or ink changes every picture, but is no edit. */
  constructor(state, earlier, comparable) {
    this.state = state;
    this.slots = earlier?.slots ?? 0;
    this.components = (state.components ?? []).map((component) => ({
      ...component,
      title: component.title || component.name,
      pieces: this.#pieces(component, earlier, comparable),
    }));
    this.pieces = this.components.flatMap((component) => component.pieces);
    this.byKey = new Map(this.pieces.map((piece) => [piece.key, piece]));
    for (const problem of state.problems) this.pieceOf(problem)?.problems.push(problem);
  }

  pieceOf({ component, card }) {
    if (component && card) return this.byKey.get(`${component}/${card}`);
    const pieces = this.pieces.filter((piece) => (card ? piece.id === card : piece.component === component));
    return pieces.length === 1 ? pieces[0] : undefined;
  }

  #pieces(component, earlier, comparable) {
    const before = earlier?.components.find(({ name }) => name === component.name)?.pieces ?? [];
    const ids = new Set(component.cards.map((card) => card.id));
    return component.cards.map((card, index) => {
      const key = `${component.name}/${card.id}`;
      const old = earlier?.byKey.get(key) ?? (ids.has(before[index]?.id) ? undefined : before[index]);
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
