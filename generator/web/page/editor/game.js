// The view that edits what the whole game shares: its details, its theme, its keywords and its list of components.

import { Keyed, html, present, redraw } from "../dom.js";
import { Face } from "../face.js";
import { errorsFirst, problemItem } from "../problems.js";
import { addComponent, componentSettings } from "./components.js";
import { Setting, button, draftSetting, fileButton, openForm, tool } from "./form.js";
import { colourInput, textInput } from "./inputs/basic.js";
import { SchemaInputs, labelOf, schemaOf } from "./inputs/schema.js";

const KINDS = [
  ["deck", "Deck"],
  ["tokens", "Tokens"],
  ["standees", "Standees"],
  ["sheet", "Sheet"],
  ["die", "Die"],
  ["box", "Box"],
];

const section = (title, ...content) => html("section.card", { "aria-label": title }, html("h2", {}, title), ...content);

export class GameView {
  items = [];
  #form = html("div.pane.form-pane.sections");
  #samples = html("div.samples");
  #problems = html("ul.problems");
  #parts = [];
  /** @type {string | null} */
  #builtFor = null;
  node = html(
    "section.workspace",
    { id: "game", "aria-label": "Game", hidden: true },
    html("div.panes", {}, this.#form, html("div.showcase", {}, this.#samples, this.#problems)),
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
    if (!this.app.store.ready) return;
    const { source } = this.app.store;
    const builtFor = JSON.stringify([source.folder, source.fonts, this.#ownThemeKeys]);
    if (builtFor !== this.#builtFor) this.#build();
    this.#builtFor = builtFor;
    for (const show of this.#parts) show();
    const problems = errorsFirst(catalogue.state.problems.filter(({ file, card }) => file === "game.toml" && !card));
    redraw(this.#problems, problems, () => problems.slice(0, 4).map((problem) => problemItem(problem)));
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

  get #ownThemeKeys() {
    const { source, reference } = this.app.store;
    return Object.keys(source.theme).filter((key) => !reference.schema.definitions.ThemeTable.properties[key]);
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
    const schema = inputs.definitions.ThemeTable;
    // Those with a default are read by nearly every template, and the rest only by some built-in ones.
    const [usual, rare] = [true, false].map((hasDefault) => {
      const keys = Object.keys(schema.properties).filter((key) => "default" in schema.properties[key] === hasDefault);
      return inputs.settings(schema, () => ["theme"], keys);
    });
    const own = this.#ownThemeKeys.map((key) => {
      // It would vanish with its input if it were taken out when blank.
      const save = (value, control) => store.edit({ type: "set", path: ["theme", key], value: value ?? "" }, control);
      const setting = new Setting(labelOf(key), inputs.input(schemaOf(store.source.theme[key]), key), save);
      const remove = () => store.act({ type: "remove", path: ["theme", key] });
      setting.extra.append(tool("trash", `Delete ${labelOf(key)}`, remove));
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
      usual.show();
      rare.show();
      for (const { key, setting } of own) setting.show(store.source.theme[key]);
    };
    const nodes = [
      html("div.fields.halves", {}, ...usual.nodes, ...own.map(({ setting }) => setting.node)),
      buttons,
      html(
        "details",
        {},
        html("summary", {}, "More for sheets, backs and ready-made looks"),
        html("div.fields.halves", {}, ...rare.nodes),
      ),
    ];
    return { nodes, show };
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
      componentSettings(app, present(app.store.source.components.find((deck) => deck.name === name)));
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
