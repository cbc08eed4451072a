// Inputs whose value is an attribute's binding: a fixed value, a card's field, or a key of the theme.

import { html } from "../../dom.js";
import { colourInput, converted, selectInput } from "../inputs/basic.js";
import { labelOf } from "../inputs/schema.js";

/** @typedef {import("../types.js").InputMaker} InputMaker */

const SHADES = [
  [0, "As it is"],
  ...[0.9, 0.8, 0.6, 0.3].map((share) => [share, `Lighter ${100 * share}%`]),
  ...[0.2, 0.4, 0.55, 0.75].map((share) => [-share, `Darker ${Math.round(100 * share)}%`]),
  ["legible", "Readable on it"],
];

export const plain = (value) => (value === null ? null : { source: "plain", value: String(value) });

/** An ordinary input, for an attribute that is only ever a fixed value. */
export const plainly = (makeInput, usual = "") =>
  converted(
    makeInput,
    (binding) => binding?.value ?? (usual || null),
    (value) => plain(value),
  );

/**
 * A menu of where the value comes from. `fixed` is the input for a fixed one.
 * @param {[import("../types.js").Binding | null, string][]} sources
 * @param {InputMaker} fixed
 * @returns {InputMaker}
 */
export function sourceInput(sources, fixedLabel, fixed, { shades = false, start = "" } = {}) {
  return (commit) => {
    let [source, shade, typed] = [/** @type {any} */ (null), /** @type {number | string} */ (0), start];
    const varies = () => source && source.source !== "plain";
    const arrange = () => {
      own.node.hidden = source !== FIXED;
      shading.node.hidden = !shades || !varies();
    };
    const changed = () => {
      arrange();
      if (source === FIXED) return typed && commit(plain(typed));
      commit(varies() && shades ? { ...source, tint: Number(shade) || 0, legible: shade === "legible" } : source);
    };
    const FIXED = { source: "plain", value: "" };
    const own = fixed((value) => {
      typed = value;
      changed();
    });
    const shading = selectInput(SHADES)((value) => {
      shade = value;
      changed();
    });
    shading.node.ariaLabel = "Shade";
    const known = [...sources, [FIXED, fixedLabel]];
    const menu = selectInput(known)((value) => {
      [source, shade] = [value, 0];
      shading.display(shade);
      changed();
    });
    menu.node.dataset.main = "";
    const display = (binding) => {
      const same = (pair) => pair[0]?.source === binding?.source && pair[0]?.value === binding?.value;
      if (binding && binding.source !== "plain" && !known.some(same))
        known.unshift([{ source: binding.source, value: binding.value }, labelOf(binding.value)]);
      source = known.find(same)?.[0] ?? (binding ? FIXED : null);
      if (source === FIXED) typed = binding.value;
      shade = binding?.legible ? "legible" : (binding?.tint ?? 0);
      menu.display(source);
      own.display(typed);
      shading.display(shade);
      arrange();
    };
    return { node: html("div.source", {}, menu.node, shading.node, own.node), display };
  };
}

/** @returns {[import("../types.js").Binding, string][]} */
export const fieldSources = (deck, type) =>
  deck.fields
    .filter((field) => field.type === type && !field.many)
    .map(({ name, label }) => [{ source: "card", value: name }, `Card’s ${label.toLowerCase()}`]);

/** @returns {[import("../types.js").Binding, string][]} */
export const themeSources = (theme, test) =>
  Object.keys(theme)
    .filter((key) => test(key, theme[key]))
    .map((key) => [{ source: "theme", value: key }, `Theme ${labelOf(key).toLowerCase()}`]);

export function paintInput(deck, theme) {
  const inTheme = themeSources(theme, (_, value) => typeof value === "string" && CSS.supports("color", value));
  /** @type {[import("../types.js").Binding | null, string][]} */
  const sources = [[null, "Usual"], [plain("none"), "None"], ...inTheme, ...fieldSources(deck, "colour")];
  return sourceInput(sources, "A fixed colour", colourInput(), { shades: true, start: "#888888" });
}
