// Keeps which pieces are selected, how many of each to print, and which are turned over.

export class Selection {
  #picked = new Set();
  #turned = new Set();
  #copies = new Map();

  constructor(settings) {
    this.settings = settings;
    settings.addEventListener("change", () => this.#read());
    this.#read();
  }

  picked(piece) {
    return this.#picked.has(piece.key);
  }

  turned(piece) {
    return this.#turned.has(piece.key) !== Boolean(this.settings.get("backs"));
  }

  /** Selects all of `keys`, or none of them if all were selected. */
  pick(keys) {
    const all = keys.every((key) => this.#picked.has(key));
    for (const key of keys) this.#picked[all ? "delete" : "add"](key);
    this.settings.set({ picked: [...this.#picked] });
  }

  /** How many of a selected piece to print. */
  copies(piece) {
    return this.#copies.get(piece.key) || 1;
  }

  setCopies(counts) {
    this.settings.set({ copies: [...new Map([...this.#copies, ...counts])].map((pair) => pair.join("=")) });
  }

  turn(key) {
    if (!this.#turned.delete(key)) this.#turned.add(key);
    this.settings.set({ turned: [...this.#turned] });
  }

  /** Carries the selection, and the inspector, over to cards whose ids have changed. */
  follow(renamed) {
    const moved = (name) => this.settings.all(name).map((key) => renamed.get(key) ?? key);
    const copies = [...this.#copies].map(([key, count]) => `${renamed.get(key) ?? key}=${count}`);
    this.settings.set({ picked: moved("picked"), turned: moved("turned"), open: moved("open"), copies });
  }

  #read() {
    this.#picked = new Set(this.settings.all("picked"));
    this.#turned = new Set(this.settings.all("turned"));
    const pairs = this.settings.all("copies").map((pair) => pair.split(/=(?=\d+$)/));
    this.#copies = new Map(pairs.map(([key, count]) => [key, Number(count)]));
  }
}
