// Which pieces are selected and which are turned over, kept among the settings.

export class Marks {
  #picked = new Set();
  #turned = new Set();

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

  turn(key) {
    if (!this.#turned.delete(key)) this.#turned.add(key);
    this.settings.set({ turned: [...this.#turned] });
  }

  /** Carries the marks, and the inspector, over to cards whose ids have changed. */
  follow(renamed) {
    const moved = (name) => this.settings.all(name).map((key) => renamed.get(key) ?? key);
    this.settings.set({ picked: moved("picked"), turned: moved("turned"), open: moved("open") });
  }

  #read() {
    this.#picked = new Set(this.settings.all("picked"));
    this.#turned = new Set(this.settings.all("turned"));
  }
}
