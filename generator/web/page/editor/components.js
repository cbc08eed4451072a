// The tabs that choose a deck or a sheet, and the dialogs that add one and change its settings.

import { capital, find, html, redraw } from "../dom.js";
import { button, draftSetting, openDialog, openForm, tool } from "./form.js";
import { choiceInput, selectInput, textInput } from "./inputs/basic.js";
import { SchemaInputs } from "./inputs/schema.js";

/** @typedef {import("./types.js").EditorApp} EditorApp */

const TABLES = {
  deck: "DeckTable",
  tokens: "TokensTable",
  standees: "StandeesTable",
  sheet: "SheetTable",
  board: "SheetTable",
  die: "DieTable",
  box: "BoxTable",
};
/** These have views of their own, or say how to read a file. */
const NOT_IN_FORM = [
  ...["cards", "fields", "blocks", "front", "back", "defaults", "source", "url", "columns"],
  ...["encoding", "worksheet", "separator", "decimal", "header_row"],
];
const ONLY_WITH_CARDS = ["expect", "private"];

/** The component named in the address if it is among `decks`, and else the first. */
export const chosenOf = (settings, decks, key = "edited") =>
  decks.find(({ name }) => name === settings.get(key)) ?? decks[0];

export class ComponentTabs {
  node = html("div.tabs", { role: "group", "aria-label": "Components" });

  /** `key` is the setting that names the chosen one. Sheets have their own, so that Design stays on its deck. */
  constructor(settings, key = "edited") {
    this.key = key;
    this.settings = settings;
  }

  show(decks, chosen) {
    const tabs = decks.map(({ name, title }) => [name, title]);
    redraw(this.node, tabs, () =>
      tabs.map(([name, title]) =>
        html(
          "button",
          { "data-name": name, dir: "auto", onclick: () => this.settings.set({ [this.key]: name, card: "" }) },
          title,
        ),
      ),
    );
    for (const tab of this.node.children) tab.ariaPressed = tab.dataset.name === chosen?.name;
  }
}

/** @param {EditorApp} app */
export function addComponent({ store, settings }, kinds) {
  const values = { kind: kinds[0][0], title: "", size: "poker", starter: null };
  const { sizes, sheets } = store.reference;
  const size = draftSetting("Size", selectInput(sizes.map(([name, mm]) => [name, `${name} (${mm})`])), values, "size");
  const about = html("p.muted");
  const changed = () => {
    size.hidden = values.kind !== "deck";
    starter.hidden = values.kind !== "sheet";
    about.textContent = sheets.find(({ name }) => name === values.starter)?.description ?? "";
  };
  const starters = [
    [null, "A plain table of scores"],
    ...sheets.map(({ name, title }) => [name, `${capital(name.replaceAll("-", " "))}: ${title}`]),
  ];
  const starter = draftSetting("Start from", selectInput(starters), values, "starter", "", changed);
  changed();
  const content = [
    kinds.length > 1 && draftSetting("Kind", choiceInput(kinds), values, "kind", "", changed),
    draftSetting("Title", textInput({ autofocus: true }), values, "title"),
    size,
    starter,
    about,
  ];
  openForm(kinds.length > 1 ? "Add to the game" : `Add a ${kinds[0][1].toLowerCase()}`, "Add", content, async () => {
    const title = values.title || kinds.find(([kind]) => kind === values.kind)[1];
    const [control, isSheet] = [`add-${performance.now()}`, values.kind === "sheet"];
    const outcome = await store.edit({ type: "add-component", ...values, title }, control);
    if (outcome.error) return outcome;
    // A table has a column for each player, and a game that does not say how many play has one.
    const columns = { type: "set", path: ["sheets", outcome.result, "blocks", 0, "columns"], value: 4 };
    if (isSheet && !values.starter && !store.source.settings.players) await store.act(columns, control);
    settings.set(isSheet ? { sheet: outcome.result } : { edited: outcome.result, card: "" });
    return outcome;
  });
}

/**
 * @param {EditorApp} app
 * @param {import("./types.js").Deck} deck
 */
export function componentSettings({ store, settings }, deck) {
  const inputs = new SchemaInputs(store);
  const schema = inputs.definitions[TABLES[deck.kind]];
  const left = [...NOT_IN_FORM, ...(deck.listed ? [] : ONLY_WITH_CARDS)];
  const form = inputs.settings(
    schema,
    () => deck.path,
    Object.keys(schema.properties).filter((key) => !left.includes(key)),
  );
  form.show();
  const run = (action) => async () => {
    dialog.close();
    const { result } = await store.act(action);
    if (result) settings.set(deck.listed ? { edited: result, card: "" } : { sheet: result });
  };
  const buttons = html(
    "div.row.footer",
    {},
    button("trash", "Delete", run({ type: "remove", path: deck.path }), ".danger"),
    button("copy", "Duplicate", run({ type: "duplicate-component", deck: deck.name })),
    tool("back", "Move it earlier", run({ type: "move-component", deck: deck.name, by: -1 })),
    tool("on", "Move it later", run({ type: "move-component", deck: deck.name, by: 1 })),
    html("span.spring"),
    button(null, "Done", () => dialog.close(), ".primary"),
  );
  const dialog = openDialog(`Settings of ${deck.title}`, "", html("div.fields", {}, ...form.nodes), buttons);
  find("input", dialog).focus();
}
