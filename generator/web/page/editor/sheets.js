// The view that edits a score sheet's blocks, beside its picture.

import { Keyed, capital, find, html, say } from "../dom.js";
import { ComponentTabs, addComponent, chosenOf, componentSettings } from "./components.js";
import { button, openDialog, tool, withMoved } from "./form.js";
import { SchemaInputs, valueAt } from "./inputs/schema.js";
import { Stage, pieceOf } from "./stage.js";

/** Every block has these, and most need none of them. */
const COMMON = ["name", "colour", "beside", "panel"];

export class SheetsView {
  items = [];
  /** @type {import("./types.js").Deck} */
  #sheet;
  #open = 0;
  #list = html("div.blocks");
  #blockless = html("p.aside", {}, "This has no blocks. Whatever is on it is drawn by its template, under Design.");

  /** @param {import("./types.js").EditorApp} app */
  constructor(app) {
    this.app = app;
    this.tabs = new ComponentTabs(app.settings, "sheet");
    this.stage = new Stage(app.pictures);
    this.blocks = new Keyed(
      this.#list,
      ({ key }) => key,
      (item) => this.#blockPart(item),
    );
    const add = () => addComponent(app, [["sheet", "Sheet"]]);
    this.tools = button("sliders", "Settings", () => componentSettings(app, this.#sheet));
    const form = html(
      "div.pane.form-pane",
      {},
      this.#blockless,
      this.#list,
      button("plus", "Add a block", () => this.#chooseBlock()),
    );
    this.body = html("div.panes", {}, this.stage.node, form);
    this.empty = html(
      "div.empty",
      {},
      html(
        "p",
        {},
        "Score pads, player mats and roll-and-write sheets are made of blocks: tables, tracks, grids and more.",
      ),
      button("plus", "Add a sheet", add, ".primary"),
    );
    const another = button("plus", "Sheet", add, ".quiet");
    another.ariaLabel = "Add another sheet";
    this.bar = html("div.bar", {}, this.tabs.node, another, html("span.spring"), this.tools);
    this.node = html(
      "section.workspace",
      { id: "sheets", "aria-label": "Sheets", hidden: true },
      this.bar,
      this.body,
      this.empty,
    );
  }

  get #blocks() {
    return valueAt(this.app.store.source.settings, [...this.#sheet.path, "blocks"]) ?? [];
  }

  /** @param {import("../types.js").Catalogue} catalogue */
  show(catalogue) {
    const { store, settings } = this.app;
    if (!store.ready) return;
    const sheets = store.source.components.filter(({ kind }) => ["sheet", "board"].includes(kind));
    const sheet = chosenOf(settings, sheets, "sheet");
    this.#sheet = sheet;
    this.tabs.show(sheets, sheet);
    this.body.hidden = this.bar.hidden = !sheet;
    this.empty.hidden = Boolean(sheet);
    if (!sheet) return;
    this.#blockless.hidden = this.#blocks.length > 0;
    const piece = pieceOf(catalogue, sheet, sheet.cards[0]);
    const general = catalogue.state.problems.filter(
      (it) => it.severity === "error" && !it.component && it.file === "game.toml",
    );
    this.stage.show(piece, [...general, ...(piece?.problems ?? [])], sheet.cards[0]?.count > 0, ["front", "back"]);
    this.blocks.show(
      this.#blocks.map((block, index) => ({ block, index, key: `${sheet.name}/${index}/${block.type}` })),
    );
  }

  async #setBlocks(changed, open) {
    const path = [...this.#sheet.path, "blocks"];
    const { error } = await this.app.store.act(() => ({ type: "set", path, value: changed() }));
    if (error) return;
    this.#open = open;
    this.app.refresh();
    const head = this.#list.children[open] && find(".title", this.#list.children[open]);
    head?.focus();
    head?.scrollIntoView({ block: "start" });
  }

  #chooseBlock() {
    const choices = this.app.store.reference.blocks.map(({ type, description, example }) => {
      const onclick = () => {
        dialog.close();
        this.#setBlocks(() => [...this.#blocks, example], this.#blocks.length);
      };
      return html("button.option", { onclick }, html("b", {}, capital(type)), html("span.muted", {}, description));
    });
    const dialog = openDialog("Add a block", ".wide", html("div.options", {}, ...choices));
  }

  #blockPart({ block, index }) {
    const { store, refresh } = this.app;
    const inputs = new SchemaInputs(store);
    const schema = inputs.definitions[capital(String(block.type))] ?? { properties: {} };
    const path = () => [...this.#sheet.path, "blocks", index];
    const own = Object.keys(schema.properties).filter((key) => key !== "type" && !COMMON.includes(key));
    const [main, more] = [inputs.settings(schema, path, own), inputs.settings(schema, path, COMMON)];
    const body = html(
      "div.fields",
      {},
      ...main.nodes,
      html("details", {}, html("summary", {}, "Colour and place"), html("div.fields", {}, ...more.nodes)),
    );
    const about = html("span.muted", { dir: "auto" });
    const toggle = () => {
      this.#open = this.#open === index ? -1 : index;
      refresh();
    };
    const title = html("button.title", { onclick: toggle }, html("b", {}, capital(String(block.type))), about);
    const move = (by) => () => this.#setBlocks(() => withMoved(this.#blocks, index, index + by), index + by);
    const copy = () =>
      this.#setBlocks(() => this.#blocks.toSpliced(index + 1, 0, { ...this.#blocks[index], name: null }), index + 1);
    const [up, down] = [tool("up", "Move the block up", move(-1)), tool("downward", "Move the block down", move(1))];
    const remove = tool("trash", "Delete the block", () => this.#setBlocks(() => this.#blocks.toSpliced(index, 1), -1));
    const show = ({ block: now }) => {
      say(about, String(now.title ?? now.name ?? now.text ?? ""));
      title.ariaExpanded = this.#open === index;
      body.hidden = this.#open !== index;
      [up.disabled, down.disabled] = [index === 0, index === this.#blocks.length - 1];
      main.show();
      more.show();
    };
    return {
      node: html(
        "section.block",
        {},
        html("header", {}, title, up, down, tool("copy", "Duplicate the block", copy), remove),
        body,
      ),
      show,
    };
  }
}
