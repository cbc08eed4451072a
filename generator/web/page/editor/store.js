// Sends edits to the server one at a time, and holds what it last said about the game's files.

import { present } from "../dom.js";
import { Latest, post, viewOf } from "../server.js";
import { lastingMemory } from "../storage.js";

/** @typedef {{result?: any, error?: import("../server.js").Refusal}} Outcome */

export class Store {
  /** @type {import("./types.js").Source | null} */
  #source = null;
  /** @type {import("./types.js").Template | null} */
  template = null;
  /** @type {import("./types.js").FaceQuery | null} The face that `template` describes. */
  face = null;
  /** @type {import("../server.js").Refusal | null} Why there is no source. */
  failure = null;
  /** @type {import("./types.js").EditorReference} The schema, fonts, sizes and starters, which no edit changes. */
  reference;
  savedAt = 0;
  /** @type {{game: string, problems: import("../types.js").Problem[]} | null} What was doubtful in the file that a game was just started from. */
  imported = null;
  /** Called when an edit joins the queue. */
  started = () => {};
  #queue = [];
  #edits = 0;
  #saves = 0;
  #wantedFace = null;
  #game;

  /**
   * @param {import("../types.js").App} app
   * @param {(state: any, query: any) => void} receiveState
   * @param {(error: Error, seconds?: number) => void} complain
   */
  constructor(app, receiveState, complain) {
    this.app = app;
    this.receiveState = receiveState;
    this.complain = complain;
    this.sources = new Latest(
      async ({ game, face }) => ({ edits: this.#edits, ...(await this.request("source", { game, face })) }),
      (answer, error, query) => this.#receive(answer, error, query),
    );
  }

  get hasSource() {
    return this.#source !== null;
  }

  /** Whether the views have all that they need. */
  get ready() {
    return this.hasSource && Boolean(this.reference);
  }

  get source() {
    return present(this.#source);
  }

  get busy() {
    return this.#queue.length > 0;
  }

  /** The token comes in the address that the command printed, and is kept out of sight from then on. */
  keepToken() {
    const { settings } = this.app;
    this.token = settings.get("token") || lastingMemory.read("token") || this.token;
    if (settings.get("token")) {
      lastingMemory.write("token", this.token);
      queueMicrotask(() => settings.set({ token: "" }));
    }
    return this.token ?? "";
  }

  get #headers() {
    return { "X-Printplay-Token": this.keepToken() };
  }

  /** Anything but an edit. */
  request(route, body = {}) {
    return post(`/api/edit/${route}`, { game: this.app.settings.get("game") || null, ...body }, this.#headers);
  }

  sendFile(route, query, file) {
    return post(`/api/edit/${route}?${new URLSearchParams({ ...query, name: file.name })}`, file, this.#headers);
  }

  ask(saves = this.#saves) {
    this.#saves = saves;
    const game = this.app.settings.get("game") || null;
    if (game !== this.#game) [this.#source, this.template, this.failure] = [null, null, null];
    this.#game = game;
    if (!this.busy) this.sources.ask({ game, face: this.#wantedFace }, saves);
  }

  /** Asks for the template of `{deck, card, side}` along with the source. */
  watchFace(face) {
    this.#wantedFace = face;
    this.ask();
  }

  /**
   * Edits with one `control` replace each other while they wait, and are undone together.
   * An action that is built from the source can be given as a function, to see the edits before it.
   * @returns {Promise<Outcome>}
   */
  edit(action, control = "") {
    return this.#enqueue(control, () => {
      const seen = { ...this.source.versions, ...(this.template && { [this.template.file]: this.template.version }) };
      return this.request("apply", {
        action: typeof action === "function" ? action() : action,
        seen,
        control,
        ...this.#wanted(),
      });
    });
  }

  /** Like `edit`, for a button: a refusal is shown at the foot of the page. */
  async act(action, control = "") {
    return this.#told(await this.edit(action, control));
  }

  /** @param {"undo" | "redo"} way */
  async step(way) {
    return this.#told(await this.#enqueue("", () => this.request(way, this.#wanted())));
  }

  /** Gives the file's name in the game, or nothing if it was refused. */
  async upload(kind, file) {
    const query = { kind, game: this.#game ?? "" };
    return this.#told(await this.#enqueue("", () => this.sendFile("upload", query, file))).result;
  }

  #told(outcome) {
    if (outcome.error) this.complain(outcome.error);
    return outcome;
  }

  #wanted() {
    return { view: viewOf(this.app.settings), face: this.#wantedFace };
  }

  #enqueue(control, send) {
    return new Promise((resolve) => {
      const waiting = this.#queue.length > 1 && this.#queue.at(-1);
      if (control && waiting && waiting.control === control) {
        waiting.send = send;
        waiting.resolvers.push(resolve);
        return;
      }
      this.#queue.push({ control, send, resolvers: [resolve] });
      this.started();
      if (this.#queue.length === 1) this.#drain();
    });
  }

  async #drain() {
    while (this.busy) {
      const [{ send, resolvers }] = this.#queue;
      const { view, face } = this.#wanted();
      this.#edits += 1;
      const answer = await send().catch((error) => ({ error }));
      this.#queue.shift();
      this.#edits += 1;
      if (answer.source) [this.#source, this.template, this.face] = [answer.source, answer.template, face];
      this.savedAt = performance.now();
      if (answer.error) this.sources.forget();
      for (const note of answer.notes ?? []) this.complain(new Error(note), Number.POSITIVE_INFINITY);
      const more = this.busy;
      if (answer.state) this.receiveState(answer.state, view);
      else this.app.refresh();
      for (const resolve of resolvers) resolve({ result: answer.result, error: answer.error });
      if (!more) return;
    }
  }

  #receive(answer, error, { game, face }) {
    if (game !== this.#game || error?.unreachable) return;
    // What was asked for before an edit may be older than that edit's own answer.
    if (this.busy || (answer && answer.edits !== this.#edits)) {
      this.sources.forget();
      return this.ask();
    }
    this.failure = error;
    if (answer) [this.#source, this.template, this.face] = [answer.source, answer.template, face];
    this.app.refresh();
  }
}
