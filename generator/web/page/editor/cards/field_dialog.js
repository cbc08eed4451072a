// Adds a field to a deck, or changes, moves or deletes one.

import { button, draftSetting, openForm, tool, withMoved } from "../form.js";
import { checkInput, listInput, numberInput, selectInput, textInput } from "../inputs/basic.js";
import { valueAt } from "../inputs/schema.js";

const TYPES = [
  ["text", "Text"],
  ["integer", "Whole number"],
  ["number", "Number"],
  ["choice", "One of a few choices"],
  ["boolean", "Yes or no"],
  ["colour", "Colour"],
  ["icon", "Icon"],
  ["image", "Picture"],
  ["reference", "Another card"],
];

export const privateFields = (store, deck) => [valueAt(store.source.settings, [...deck.path, "private"]) ?? []].flat();

/**
 * @param {import("../store.js").Store} store
 * @param {import("../types.js").Deck} deck
 * @param {import("../types.js").DeckField | null} field Null for a new one.
 */
export function editField(store, deck, field) {
  const written = field && valueAt(store.source.settings, [...deck.path, "fields", field.name]);
  const declared = typeof written === "object" ? written : { type: field?.type, many: field?.many || null };
  const type = declared?.choices && declared.type === "text" ? "choice" : (declared?.type ?? "text");
  const wasPrivate = privateFields(store, deck).includes(field?.name);
  const values = { ...declared, type, heading: field?.label, unprinted: wasPrivate };
  const setting = (label, input, key, hint = "") => draftSetting(label, input, values, key, hint, () => adapt());
  const decks = store.source.components.filter(({ listed }) => listed).map(({ name, title }) => [name, title]);
  const parts = {
    choices: setting("Choices", listInput(textInput(), "choice"), "choices"),
    min: setting("Least", numberInput({ step: "any" }), "min"),
    max: setting("Most", numberInput({ step: "any" }), "max"),
    deck: setting("From the deck", selectInput([[null, "This one"], ...decks]), "deck"),
  };
  const applies = (key) => {
    if (key === "choices") return values.type === "choice" || (values.type === type && Boolean(declared?.choices));
    return key === "deck" ? values.type === "reference" : ["integer", "number"].includes(values.type);
  };
  const adapt = () => {
    for (const [key, node] of Object.entries(parts)) node.hidden = !applies(key);
  };
  adapt();
  const content = [
    setting("Name", textInput({ autofocus: true, placeholder: "Attack, Rarity, Flavour…" }), "heading"),
    setting("Holds", selectInput(TYPES), "type"),
    ...Object.values(parts),
    setting("A card can have several", checkInput(), "many"),
    setting("Every card needs one", checkInput(), "required"),
    setting("It is a note, not for printing", checkInput(), "unprinted"),
  ];
  const save = async () => {
    const { heading, unprinted, ...declaration } = values;
    for (const key of Object.keys(parts)) if (!applies(key)) declaration[key] = null;
    for (const key of ["many", "required"]) declaration[key] ||= null;
    if (declaration.type === "choice") declaration.type = "text";
    const renamed = heading === field?.label ? null : (heading ?? "");
    const control = `field-${performance.now()}`;
    const saved = await store.edit(
      { type: "save-field", deck: deck.name, name: field?.name, heading: renamed, declaration },
      control,
    );
    if (saved.error || unprinted === wasPrivate) return saved;
    const names = [
      ...privateFields(store, deck).filter((name) => name !== saved.result),
      ...(unprinted ? [saved.result] : []),
    ];
    return store.edit({ type: "set", path: [...deck.path, "private"], value: names.length ? names : null }, control);
  };
  const run = (action) => () => {
    dialog.close();
    store.act({ ...action, deck: deck.name });
  };
  const names = deck.fields.map(({ name }) => name).slice(2, -1);
  const move = (by) => {
    const at = names.indexOf(field?.name ?? "");
    return run({ type: "reorder-fields", names: withMoved(names, at, Math.max(0, at + by)) });
  };
  const others =
    field && !field.inherited
      ? [
          button("trash", "Delete", run({ type: "delete-field", name: field.name }), ".danger"),
          tool("up", "Move it earlier", move(-1)),
          tool("downward", "Move it later", move(1)),
        ]
      : [];
  const dialog = openForm(
    field ? `The field ${field.label}` : "Add a field",
    field ? "Save" : "Add",
    content,
    save,
    ...others,
  );
}
