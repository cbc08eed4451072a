// Keeps all that the reader has chosen in the address's hash, so that a reload, a bookmark and Back all work.

import { findAll } from "./dom.js";
import { lastingMemory } from "./storage.js";

const PLACES = ["game", "view"];

export class Settings extends EventTarget {
  #values = new URLSearchParams(location.hash.slice(1));
  #writing = 0;
  #closing = false;

  constructor() {
    super();
    addEventListener("popstate", () => {
      clearTimeout(this.#writing);
      // What was chosen while a piece was open stays chosen.
      if (this.#closing) this.#write();
      this.#closing = false;
      this.#values = new URLSearchParams(location.hash.slice(1));
      this.dispatchEvent(new Event("change"));
    });
    addEventListener("beforeunload", () => this.#write());
    for (const control of findAll("[data-setting]")) this.#bind(control);
  }

  get(name) {
    return this.#values.get(name) ?? "";
  }

  all(name) {
    return this.#values.getAll(name);
  }

  /** A whole number within its bounds, whatever was typed in the address. */
  number(name, usual, least, most) {
    const value = Number.parseInt(this.get(name), 10);
    return Number.isNaN(value) ? usual : Math.min(most, Math.max(least, value));
  }

  /** The one chosen here, or else on any earlier visit. */
  get paper() {
    return this.get("paper") || lastingMemory.read("paper") || "";
  }

  get handSize() {
    return this.number("hand", 5, 1, 100);
  }

  get size() {
    return this.number("size", 0, -3, 6);
  }

  /** The address that `changes` would lead to. An empty value removes its setting, and a list repeats it. */
  link(changes) {
    const values = new URLSearchParams(this.#values);
    for (const [name, value] of Object.entries(changes)) {
      values.delete(name);
      for (const each of [value].flat()) if (each) values.append(name, each);
    }
    return `#${values}`;
  }

  set(changes) {
    const link = this.link(changes);
    if ("paper" in changes) lastingMemory.write("paper", changes.paper);
    const opens = !this.get("open") && String(changes.open ?? "") !== "";
    if (opens || PLACES.some((name) => name in changes && changes[name] !== this.get(name))) {
      this.#write();
      history.pushState({ opens }, "", link);
    }
    this.#values = new URLSearchParams(link.slice(1));
    // Browsers ignore or refuse a page that rewrites its address at the rate of a held key.
    clearTimeout(this.#writing);
    this.#writing = setTimeout(() => this.#write(), 100);
    this.dispatchEvent(new Event("change"));
  }

  /** Opening a piece is a step that Back undoes, so closing it takes that step off again. */
  closePiece() {
    if (history.state?.opens) {
      this.#closing = true;
      this.set({ open: "" });
      clearTimeout(this.#writing);
      history.back();
    } else this.set({ open: "" });
  }

  toggle(name) {
    this.set({ [name]: this.get(name) ? "" : "1" });
  }

  /** Makes each control show its setting. Selects that the game fills are left to whoever fills them. */
  reflect() {
    for (const control of findAll("[data-setting]")) {
      const value = this.get(control.dataset.setting);
      if (control.matches("button")) control.setAttribute("aria-pressed", Boolean(value));
      else if (control.type === "checkbox") control.checked = Boolean(value);
      else if (control.matches("select")) {
        if (control.options[0]?.value === "") control.value = value;
      } else if (control.value !== value && !control.matches("[type=number]:focus")) {
        control.value = value || control.defaultValue;
      }
    }
  }

  #write() {
    history.replaceState(history.state, "", `#${this.#values}`);
  }

  #bind(control) {
    const name = control.dataset.setting;
    if (control.matches("button, [type=checkbox]")) control.addEventListener("click", () => this.toggle(name));
    else control.addEventListener("input", () => this.set({ [name]: control.value }));
  }
}
