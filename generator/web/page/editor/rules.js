// Edits the rules as Markdown, beside their pages.

import { find, html, offer, redraw } from "../dom.js";
import { folded } from "../filters.js";
import { Setting, acceptDrops, button, fileButton, tool } from "./form.js";
import { setText } from "./inputs/basic.js";
import { markupTools, togglePrefix, typeInto } from "./inputs/prose.js";

/** @returns {import("./types.js").InputMaker} */
function markdownInput(store) {
  return (commit) => {
    const area = html("textarea", { "data-main": "", dir: "auto", oninput: () => commit(area.value) });
    const insert = (text) => typeInto(area, area.selectionStart, area.selectionEnd, `\n\n${text}\n\n`);
    const addPicture = async (file) => {
      const name = await store.upload("picture", file);
      if (name) insert(`![](${name})`);
    };
    acceptDrops(area, addPicture);
    const cards = html("select", { "aria-label": "Insert a card" });
    cards.onfocus = cards.onpointerenter = () => {
      const decks = store.source.components.filter(({ listed }) => listed);
      const pairs = decks.flatMap((deck) =>
        deck.cards.slice(0, 200).map(({ id, name }) => [`${deck.name}/${id}`, name || id]),
      );
      offer(cards, [["", "Show a card…"], ...pairs], "");
    };
    offer(cards, [["", "Show a card…"]], "");
    cards.onchange = () => {
      insert(`{{ figure(${JSON.stringify(cards.value)}) }}`);
      cards.selectedIndex = 0;
    };
    const heading = tool("heading", "Heading", () => togglePrefix(area, "## "));
    const tools = html(
      "div.tools",
      {},
      heading,
      ...markupTools(area, store),
      fileButton("Picture", "image/*", addPicture, ".quiet"),
      cards,
    );
    return { node: html("div.prose.markdown", {}, area, tools), display: (text) => setText(area, text ?? "") };
  };
}

const wordsOf = (text) => folded(text.replace(/\{.*?}+/g, " ")).match(/[\p{L}\d]+/gu) ?? [];

export class RulesEditor {
  #files = html("select", { "aria-label": "File" });
  #holder = html("div.holder");
  #about = html("div");
  /** @type {{key: string, setting: Setting} | null} */
  #shown = null;
  /** The pages of the document that is being edited, each with the key of its tile. */
  #pages = [];
  #followed = null;

  /** @param {import("./types.js").EditorApp} app */
  constructor(app) {
    this.app = app;
    this.#files.onchange = () => app.settings.set({ text: this.#files.value });
    const add = async () => {
      const { result } = await app.store.act({ type: "add-rules" });
      if (result) app.settings.set({ text: result });
    };
    this.add = button("plus", "Add house rules", add, ".quiet");
    this.top = html("div.cluster", {}, this.#files, this.add);
    this.node = html("div.writing", { hidden: true }, this.top, this.#about, this.#holder);
    this.first = html(
      "div.empty",
      { hidden: true },
      html("p", {}, "This game has no rules yet."),
      button("plus", "Write the rules", add, ".primary"),
    );
    for (const type of ["click", "keyup"]) this.#holder.addEventListener(type, () => this.#followCaret());
    find("#rules").prepend(this.node, this.first);
  }

  show(visible, state) {
    const { store, settings } = this.app;
    const documents = visible && state && store.hasSource ? store.source.documents : [];
    this.node.hidden = !documents.length;
    this.first.hidden = !visible || !store.hasSource || documents.some(({ document }) => document === "rules");
    find("#rules").classList.toggle("written", documents.length > 0);
    if (!documents.length) return;
    const chosen =
      documents.find(({ file }) => file === settings.get("text")) ?? documents.find(({ own }) => own) ?? documents[0];
    const pages = state.documents.find(({ name }) => name === chosen.document)?.pages ?? [];
    this.#pages = pages.map(({ text }, index) => ({ text, key: `${chosen.document}#${index + 1}` }));
    requestAnimationFrame(() => this.#followCaret());
    offer(
      this.#files,
      documents.map(({ file }) => [file, file]),
      chosen.file,
    );
    this.#files.hidden = documents.length < 2;
    this.add.hidden = documents.some(({ own }) => own);
    this.top.hidden = this.#files.hidden && this.add.hidden;
    redraw(this.#about, chosen.own, (own) => [
      !own && html("p.aside", {}, `From ${store.source.base}. Your first change copies it into your game.`),
    ]);
    if (this.#shown?.key !== `${store.source.folder}/${chosen.file}`) {
      const save = (text, control) => store.edit({ type: "set-document", file: chosen.file, text }, control);
      this.#shown = {
        key: `${store.source.folder}/${chosen.file}`,
        setting: new Setting("Markdown", markdownInput(store), save),
      };
      this.#holder.replaceChildren(this.#shown.setting.node);
    }
    this.#shown.setting.show(
      chosen.text,
      state.problems
        .filter(({ file }) => file === chosen.file)
        .slice(0, 2)
        .map((it) => ({ ...it, message: `line ${it.line}: ${it.message}` })),
    );
  }

  /** Scrolls to the page that has the words of the caret's line. */
  #followCaret() {
    const area = find("textarea:focus", this.#holder);
    if (!area || getComputedStyle(this.node).position !== "sticky") return;
    const line = area.value.slice(area.value.slice(0, area.selectionStart).lastIndexOf("\n") + 1).split("\n")[0];
    const words = wordsOf(line).slice(0, 5);
    const page = words.length > 1 && this.#pages.find(({ text }) => wordsOf(text).join(" ").includes(words.join(" ")));
    if (!page || page.key === this.#followed) return;
    this.#followed = page.key;
    find(`#rules .tile[data-key="${CSS.escape(page.key)}"]`)?.scrollIntoView({ block: "start" });
  }
}
