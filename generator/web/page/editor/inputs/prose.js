// A card's text, with buttons and completion for bold, icons, values and keywords.

import { html } from "../../dom.js";
import { Latest } from "../../server.js";
import { tool } from "../form.js";
import { setText } from "./basic.js";
import { iconImage, pickIcon } from "./icons.js";

const MOST_OFFERED = 8;

let made = 0;

/** Replaces a stretch of a textarea as if it had been typed, and selects part of the new text. */
export function typeInto(area, start, end, text, select = [text.length, text.length]) {
  area.focus();
  area.setRangeText(text, start, end);
  area.setSelectionRange(start + select[0], start + select[1]);
  area.dispatchEvent(new Event("input"));
}

/** Puts `mark` around the selection, or takes it off again. Stars count only where they touch their text. */
export function toggleMark(area, mark) {
  const { value } = area;
  let [start, end] = [area.selectionStart, area.selectionEnd];
  while (start < end && /\s/.test(value[start])) start += 1;
  while (start < end && /\s/.test(value[end - 1])) end -= 1;
  const [words, size] = [value.slice(start, end), mark.length];
  const stars = Math.min(start - value.slice(0, start).search(/\**$/), value.slice(end).search(/[^*]|$/));
  if (size === 1 ? stars % 2 : stars >= 2) typeInto(area, start - size, end + size, words, [0, words.length]);
  else typeInto(area, start, end, mark + words + mark, [size, size + words.length]);
}

/** Starts the caret's line with `prefix`, or takes that off again. */
export function togglePrefix(area, prefix) {
  const [caret, start] = [area.selectionStart, area.value.slice(0, area.selectionStart).lastIndexOf("\n") + 1];
  const had = area.value.startsWith(prefix, start);
  const place = Math.max(0, caret - start + (had ? -prefix.length : prefix.length));
  typeInto(area, start, start + (had ? prefix.length : 0), had ? "" : prefix, [place, place]);
}

/** The buttons that card text and the rules share. */
export function markupTools(area, store) {
  area.addEventListener("keydown", (event) => {
    const mark = (event.ctrlKey || event.metaKey) && { b: "**", i: "*" }[event.key];
    if (!mark) return;
    event.preventDefault();
    toggleMark(area, mark);
  });
  const addIcon = (name) => typeInto(area, area.selectionStart, area.selectionEnd, `{${name}}`);
  return [
    tool("bold", "Bold (Ctrl+B)", () => toggleMark(area, "**")),
    tool("italic", "Italic (Ctrl+I)", () => toggleMark(area, "*")),
    tool("list", "List item", () => togglePrefix(area, "- ")),
    tool("star", "Insert an icon", () => pickIcon(store, addIcon)),
  ];
}

class Completions {
  node = html("ul.completions", { role: "listbox", hidden: true, id: `completions-${++made}` });
  #options = [];
  #active = 0;

  constructor(area) {
    this.area = area;
    area.setAttribute("aria-controls", this.node.id);
    area.addEventListener("blur", () => this.offer([]));
    area.addEventListener("keydown", (event) => this.#pressed(event));
  }

  /** Each option is `{label, text, start}`: the text takes the place of all from `start` to the caret. */
  offer(options) {
    [this.#options, this.#active] = [options.slice(0, MOST_OFFERED), 0];
    const rows = this.#options.map((option, index) => {
      const onmousedown = (event) => {
        event.preventDefault();
        this.#accept(option);
      };
      const attributes = { role: "option", id: `${this.node.id}-${index}`, onmousedown };
      return html(
        "li",
        attributes,
        option.picture && iconImage(option.picture),
        option.label,
        html("span.muted", {}, option.about),
      );
    });
    this.node.replaceChildren(...rows);
    this.node.hidden = !rows.length;
    this.#mark();
  }

  #mark() {
    for (const [index, row] of [...this.node.children].entries()) row.ariaSelected = index === this.#active;
    this.area.setAttribute("aria-activedescendant", this.node.children[this.#active]?.id ?? "");
  }

  #accept({ text, start }) {
    const blank = /(?<= )\d(?= |$)/.exec(text);
    typeInto(this.area, start, this.area.selectionStart, text, blank ? [blank.index, blank.index + 1] : undefined);
    this.offer([]);
  }

  #pressed(event) {
    const [count, step] = [this.#options.length, { ArrowDown: 1, ArrowUp: -1 }[event.key]];
    if (!count) return;
    if (step) this.#active = (this.#active + step + count) % count;
    else if (event.key === "Enter" || event.key === "Tab") this.#accept(this.#options[this.#active]);
    else if (event.key === "Escape") this.offer([]);
    else return;
    this.#mark();
    event.preventDefault();
  }
}

/**
 * @param {import("../store.js").Store} store
 * @param {import("../types.js").DeckField[]} fields Those whose values the text can quote.
 * @returns {import("../types.js").InputMaker}
 */
export function proseInput(store, fields) {
  return (commit) => {
    const area = html("textarea", { rows: 3, dir: "auto", "data-main": "", "aria-autocomplete": "list" });
    const completions = new Completions(area);
    const values = (start) =>
      fields.map(({ name }) => ({ label: `card.${name}`, about: "its value", text: `{card.${name}}`, start }));
    const keywords = (start) =>
      Object.keys(store.source.settings.keywords ?? {}).map((phrase) => {
        const text = phrase.replace(/\{\w+}/g, "1");
        return { label: text, about: "keyword", text, start };
      });
    const typed = (pattern) => pattern.exec(area.value.slice(0, area.selectionStart));
    const complete = (icons = []) => {
      const [brace, word] = [typed(/\{([\w.-]*)$/), typed(/(?<![\p{L}{.])\p{Lu}\p{L}+$/u)];
      if (brace) {
        const named = icons.map(({ name, picture }) => ({
          label: name,
          picture,
          about: "icon",
          text: `{${name}}`,
          start: brace.index,
        }));
        const options = [...values(brace.index).slice(0, brace[1] ? 99 : 3), ...named];
        completions.offer(
          /^\d+$/.test(brace[1]) ? [] : options.filter(({ label }) => label.includes(brace[1].toLowerCase())),
        );
      } else
        completions.offer(
          word ? keywords(word.index).filter(({ text }) => text.startsWith(word[0]) && text !== word[0]) : [],
        );
      return brace;
    };
    const found = new Latest(
      (query) => store.request("icons", query),
      (answer) => area === document.activeElement && complete(answer?.icons),
    );
    area.addEventListener("input", () => {
      commit(area.value || null);
      const brace = complete();
      if (brace && !brace[1].includes(".")) found.ask({ words: brace[1], most: MOST_OFFERED }, Symbol());
    });
    const menu = (name, label, options, otherwise) =>
      tool(name, label, () => {
        area.focus();
        const offered = options(area.selectionStart);
        if (offered.length) completions.offer(offered);
        else store.complain(new Error(otherwise));
      });
    const tools = [
      ...markupTools(area, store),
      menu("hash", "Insert one of the card’s values", values, "this deck has no other fields"),
      menu("key", "Insert a keyword", keywords, "the game has no keywords yet; add them under Game"),
    ];
    const node = html("div.prose", {}, area, html("div.tools", {}, ...tools), completions.node);
    return { node, display: (value) => setText(area, String(value ?? "")) };
  };
}
