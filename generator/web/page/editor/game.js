// The view that edits what the whole game shares: its details, its theme, its keywords and its list of components.

import { Keyed, capital, html, redraw } from "../dom.js";
import { Face } from "../face.js";
import { addComponent, componentSettings } from "./components.js";
import { Setting, button, draftSetting, fileButton, openForm, tool } from "./form.js";
import { colourInput, selectInput, textInput } from "./inputs/basic.js";
import { SchemaInputs, labelOf } from "./inputs/schema.js";

const THEME = {
  accent: ["Accent", "Edges, backs, headings, and whatever has no colour of its own"],
  paper: ["Paper", "The ground under text"],
  ink: ["Ink", "The colour of text"],
  title_font: ["Title font", ""],
  font: ["Text font", ""],
  sheet_look: ["Look of sheets", ""],
};
const KINDS = [
  ["deck", "Deck"],
  ["tokens", "Tokens"],
  ["sheet", "Sheet"],
  ["die", "Die"],
  ["box", "Box"],
];

const section = (title, ...content) => html("section.card", { "aria-label": title }, html("h2", {}, title), ...content);

export class GameView {
  items = [];
  #form = html("div.pane.form-pane.sections");
  #samples = html("div.samples");
  #parts = null;
  #builtFor = null;
  node = html(
    "section.workspace",
    { id: "game", "aria-label": "Game", hidden: true },
    html("div.panes", {}, this.#form, this.#samples),
  );

  /** @param {import("./types.js").EditorApp} app */
  constructor(app) {
    this.app = app;
    this.faces = new Keyed(
      this.#samples,
      ({ key }) => key,
      () => {
        const face = new Face(app.pictures);
        return { node: face.node, show: ({ picture, name }) => face.show(picture, name) };
      },
    );
  }

  /** @param {import("../types.js").Catalogue} catalogue */
  show(catalogue) {
    const { source, reference } = this.app.store;
    if (!source || !reference) return;
    const builtFor = JSON.stringify([
      source.folder,
      source.fonts,
      Object.keys(source.theme).filter((key) => !THEME[key]),
    ]);
    if (builtFor !== this.#builtFor) this.#build();
    this.#builtFor = builtFor;
    for (const show of this.#parts) show();
    const samples = catalogue.components.flatMap(({ name, pieces }) =>
      [
        [pieces[0], "front"],
        [pieces[0], "back"],
        [pieces[1], "front"],
      ].map(([piece, side], index) => ({ key: `${name}/${index}`, name: piece?.name, picture: piece?.faces[side] })),
    );
    const page = { key: "rules", name: "The rules", picture: catalogue.state.documents[0]?.pages[0] };
    this.faces.show([...samples.filter(({ picture }) => picture).slice(0, 8), ...(page.picture ? [page] : [])]);
  }

  #build() {
    const { store } = this.app;
    const inputs = new SchemaInputs(store);
    const details = inputs.settings(store.reference.schema, () => [], ["title", "players", "version", "credits"]);
    const print = inputs.settings(inputs.definitions.PrintTable, () => ["print"]);
    const [theme, keywords, components] = [this.#theme(inputs), this.#keywords(inputs), this.#components()];
    this.#parts = [details.show, print.show, theme.show, keywords.show, components.show];
    this.#form.replaceChildren(
      section(
        "Details",
        html("div.fields.halves", {}, ...details.nodes),
        html("p.muted", {}, "Saved in ", html("code", {}, store.source.folder)),
      ),
      section("Theme", ...theme.nodes),
      section("Keywords", ...keywords.nodes),
      section("Components", ...components.nodes),
      section("Usual print settings", html("div.fields.halves", {}, ...print.nodes)),
    );
  }

  #theme(inputs) {
    const { store } = this.app;
    const { source, reference } = store;
    const inputOf = (key, value) => {
      if (key.endsWith("font")) return selectInput(source.fonts.map((font) => [font, font]));
      if (key === "sheet_look")
        return selectInput([[null, "Usual"], ...reference.sheet_looks.map((look) => [look, capital(look)])]);
      if (typeof value === "string" && CSS.supports("color", value)) return colourInput();
      if (Array.isArray(value)) return inputs.input({ type: "array", items: {} }, key);
      if (typeof value === "object") return inputs.input({ type: "object" }, key);
      return inputs.input(typeof value === "boolean" ? { type: "boolean" } : {}, key);
    };
    const settings = Object.keys({ ...THEME, ...source.theme }).map((key) => {
      const own = !THEME[key];
      // A key of the user's own would vanish with its input if it were taken out when blank.
      const save = (value, control) =>
        store.edit({ type: "set", path: ["theme", key], value: own ? (value ?? "") : value }, control);
      const setting = new Setting(
        THEME[key]?.[0] ?? labelOf(key),
        inputOf(key, source.theme[key]),
        save,
        THEME[key]?.[1],
      );
      if (own)
        setting.extra.append(
          tool("trash", `Delete ${labelOf(key)}`, () => store.act({ type: "remove", path: ["theme", key] })),
        );
      return { key, setting };
    });
    const addColour = () => {
      const values = { key: "", value: "#c8553d" };
      const content = [
        draftSetting("Name", textInput({ autofocus: true }), values, "key"),
        draftSetting("Colour", colourInput(), values, "value"),
      ];
      const path = () => ["theme", (values.key || "second").trim().toLowerCase().replace(/\s+/g, "_")];
      openForm("Add a colour to the theme", "Add", content, () =>
        store.edit({ type: "set", path: path(), value: values.value }),
      );
    };
    const upload = fileButton("Add a font", ".ttf,.otf", (file) => store.upload("font", file), ".quiet");
    const buttons = html("div.cluster", {}, button("plus", "Add a colour", addColour, ".quiet"), upload);
    const show = () => {
      for (const { key, setting } of settings) setting.show(store.source.theme[key]);
    };
    return { nodes: [html("div.fields.halves", {}, ...settings.map(({ setting }) => setting.node)), buttons], show };
  }

  #keywords(inputs) {
    const { store } = this.app;
    const list = html("div.keywords");
    const all = () => store.source.settings.keywords ?? {};
    const row = () => {
      let phrase;
      const table = () => (typeof all()[phrase] === "string" ? { reminder: all()[phrase] } : all()[phrase]);
      const rename = (key) => store.edit({ type: "rename", path: ["keywords", phrase], key: key ?? "" });
      const name = new Setting("Keyword", textInput({ lazy: true }), rename);
      const parts = Object.entries(inputs.definitions.KeywordTable.properties).map(([key, schema]) => {
        const save = (value, control) => {
          const isShort = () => typeof all()[phrase] === "string" && key === "reminder";
          const whole = () => (isShort() ? (value ?? "") : { ...table(), [key]: value });
          return store.edit(() => ({ type: "set", path: ["keywords", phrase], value: whole() }), control);
        };
        return {
          key,
          setting: new Setting(labelOf(key), key === "reminder" ? textInput() : inputs.input(schema, key), save),
        };
      });
      const remove = tool("trash", "Delete the keyword", () =>
        store.act({ type: "remove", path: ["keywords", phrase] }),
      );
      const show = ({ key: given }) => {
        phrase = given;
        name.show(phrase);
        for (const { key, setting } of parts) setting.show(table()[key]);
      };
      return { node: html("div.keyword", {}, name.node, ...parts.map(({ setting }) => setting.node), remove), show };
    };
    const rows = new Keyed(list, ({ index }) => index, row);
    const add = () => {
      const values = { phrase: "", reminder: "" };
      const content = [
        draftSetting(
          "Keyword",
          textInput({ autofocus: true, placeholder: "Armour {n}" }),
          values,
          "phrase",
          "Put {n} where a card gives a number.",
        ),
        draftSetting("Reminder", textInput({ placeholder: "Prevent {n} damage." }), values, "reminder"),
      ];
      openForm("Add a keyword", "Add", content, async () => {
        const phrase = values.phrase?.trim();
        if (!phrase || phrase in all()) return { error: new Error("it needs a name that no other keyword has") };
        return store.edit({ type: "set", path: ["keywords", phrase], value: values.reminder ?? "" });
      });
    };
    const about = html(
      "p.muted",
      {},
      "A keyword prints in bold, and its first use on a card is followed by its reminder.",
    );
    const show = () => rows.show(Object.keys(all()).map((key, index) => ({ key, index })));
    return { nodes: [about, list, button("plus", "Add a keyword", add, ".quiet")], show };
  }

  #components() {
    const { app } = this;
    const list = html("div.cluster.wraps");
    const open = (name) =>
      componentSettings(
        app,
        app.store.source.components.find((deck) => deck.name === name),
      );
    const show = () => {
      const rows = app.store.source.components.map(({ name, title, kind }) => [name, title, kind]);
      redraw(list, rows, () =>
        rows.map(([name, title, kind]) =>
          html("button", { onclick: () => open(name) }, title, html("span.muted", {}, kind)),
        ),
      );
    };
    return { nodes: [list, button("plus", "Add a component", () => addComponent(app, KINDS), ".quiet")], show };
  }
}
