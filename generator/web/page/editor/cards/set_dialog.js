// Changes a set of cards that has one for every combination of some lists, such as suits and ranks.

import { html } from "../../dom.js";
import { draftSetting, openForm } from "../form.js";
import { textInput } from "../inputs/basic.js";
import { SchemaInputs, labelOf, schemaOf } from "../inputs/schema.js";
import { shownFields } from "./card_form.js";

/** @param {import("./cards.js").CardsView} view */
export async function editSet({ app: { store }, deck, index }) {
  const { entry } = await store
    .request("combinations", { face: { deck: deck.name, card: index } })
    .catch((error) => store.complain(error) ?? {});
  if (!entry) return;
  const { _each: each, ...shared } = entry;
  const inputs = new SchemaInputs(store);
  const listed = Object.entries(each).flatMap(([key, items]) => [
    key,
    ...Object.keys(schemaOf(items).items.properties ?? {}),
  ]);
  const lists = Object.keys(each).map((key) =>
    draftSetting(labelOf(key), inputs.input(schemaOf(each[key]), key), each, key),
  );
  const others = shownFields(deck)
    .filter(({ name, type }) => type && (name in shared || !listed.includes(name)))
    .map(({ name, label, type }) => {
      // Any of them may hold {rank}, so none is a number or a colour until its card is made.
      const input =
        type === "text" && typeof shared[name] !== "object" ? textInput() : inputs.input(schemaOf(shared[name]), "");
      return draftSetting(name === "count" ? "Copies" : label, input, shared, name);
    });
  const content = [
    html("p.muted", {}, "There is a card for every combination of these lists."),
    html("div.fields.halves", {}, ...lists),
    html("p.muted", {}, `These are the same on each card. Write {${Object.keys(each)[0]}} for the card’s own value.`),
    html("div.fields.halves", {}, ...others),
  ];
  const save = () => {
    const filled = Object.entries(each).map(([key, items]) => [key, items ?? []]);
    return store.edit({
      type: "set-combinations",
      deck: deck.name,
      card: index,
      each: Object.fromEntries(filled),
      shared,
    });
  };
  openForm("A set of cards", "Save", content, save).classList.add("wide");
}
