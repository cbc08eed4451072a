// What the toolbar adds to a design, and the menus that choose what it shows.

import { html } from "../../dom.js";
import { isProse, shownFields } from "../cards/card_form.js";
import { button, fileButton, openDialog } from "../form.js";
import { pickIcon } from "../inputs/icons.js";
import { asBindings, tidy } from "./geometry.js";

/**
 * @typedef {object} NewNode
 * @property {string} tag
 * @property {number[]} size In millimetres.
 * @property {Record<string, any>} [attributes]
 * @property {number} [type] The size of its type, in millimetres.
 * @property {boolean} [sized] Whether it keeps its size in a stack, although it could take that of what it holds.
 * @property {number[][]} [points] In shares of its size.
 * @property {Record<string, any>} [more] Other keys of the element.
 */

const theme = (value, tint = 0) => ({ source: "theme", value, tint });
const bound = (value) => ({ source: "card", value });

export const conditionOn = ({ name, type }) => ({ field: name, zero_counts: ["integer", "number"].includes(type) });

export const panelLabel = (name) => (typeof name === "number" ? `face ${name}` : `the ${name}`);

const ring = (count, radius) =>
  Array.from({ length: count }, (_, step) =>
    [Math.sin, Math.cos].map(
      (ratio, axis) => 0.5 + (axis ? -1 : 1) * radius(step) * ratio((2 * Math.PI * step) / count),
    ),
  );

/** @type {Record<string, NewNode>} */
const SHAPES = {
  Rectangle: { tag: "rect", size: [24, 14], attributes: { rx: "1.5" } },
  Circle: { tag: "ellipse", size: [14, 14] },
  Line: { tag: "rect", size: [36, 0.4] },
  Hexagon: { tag: "polygon", size: [16, 16], points: ring(6, () => 0.5) },
  Diamond: { tag: "polygon", size: [14, 14], points: ring(4, () => 0.5) },
  Star: { tag: "polygon", size: [16, 16], points: ring(10, (step) => (step % 2 ? 0.24 : 0.5)) },
  Banner: {
    tag: "polygon",
    size: [44, 10],
    points: [
      [0, 0],
      [1, 0],
      [0.94, 0.5],
      [1, 1],
      [0, 1],
      [0.06, 0.5],
    ],
  },
  Shield: {
    tag: "polygon",
    size: [12, 14],
    points: [
      [0, 0],
      [1, 0],
      [1, 0.62],
      [0.5, 1],
      [0, 0.62],
    ],
  },
};

/** @returns {NewNode} */
function textNode(field, deck) {
  const long = field && isProse(field, deck);
  const words = field
    ? { name: field.name, filter: long ? "prose" : field.name === "name" ? null : "rich" }
    : { before: "Your words" };
  const attributes = { fill: theme("ink"), ...(long ? {} : { "text-anchor": "middle", "data-valign": "middle" }) };
  return { tag: "text", size: long ? [48, 22] : [32, 8], type: long ? 3.5 : 4.2, attributes, more: { words } };
}

/** @returns {NewNode} */
export const pictureNode = (href, more = {}) => ({
  tag: "image",
  size: [40, 30],
  attributes: { href, "data-fit": "fill" },
  more,
});

/** @returns {NewNode} */
const iconNode = (icon, more = {}) => ({
  tag: "use",
  size: [12, 12],
  attributes: { "data-icon": icon, color: theme("ink") },
  more,
});

/** @returns {NewNode} */
function stackNode(direction, ...children) {
  const attributes = {
    "data-stack": direction,
    "data-gap": "1",
    "data-padding": "1.5",
    ...(direction === "row" && { "data-align": "center" }),
  };
  return {
    tag: "g",
    size: direction === "row" ? [44, 10] : [44, 28],
    attributes,
    more: { children: children.length ? children : [backdrop()] },
  };
}

export const backdrop = () => ({
  tag: "rect",
  attributes: asBindings({ "data-backdrop": "", rx: "1.5", fill: theme("accent", 0.8) }),
});

/**
 * The element for a stack, which places it, or else for a spot. `unit` is the millimetres in a unit of the parent.
 * @param {NewNode} node
 */
export function elementOf(
  { tag, size, type = 0, points, sized = false, attributes = {}, more = {} },
  spot,
  unit,
  shrink,
) {
  const [width, height] = size.map((side) => (side * shrink) / unit);
  const [x, y] = spot ? [spot[0] - width / 2, spot[1] - height / 2] : [0, 0];
  const box = [x, y, width, height].map((it) => tidy(it, 1));
  /** @type {Record<string, string | number>} */
  let place = spot ? { x: box[0], y: box[1], width: box[2], height: box[3] } : { width: box[2], height: box[3] };
  if (tag === "text" || tag === "g")
    place = spot
      ? { "data-box": box.join(" ") }
      : tag === "g" && !("each" in more.children[0])
        ? { "data-min-height": 6 / unit }
        : {};
  if (sized && !spot) place = { "data-width": box[2], "data-height": box[3] };
  if (tag === "image" && !spot) place = { "data-grow": "1", "data-min-height": 15 / unit };
  if (tag === "ellipse") place = { cx: x + width / 2, cy: y + height / 2, rx: width / 2, ry: height / 2 };
  if (points)
    place = {
      points: points.map(([across, down]) => `${tidy(x + across * width)},${tidy(y + down * height)}`).join(" "),
    };
  const lettering = type ? { "font-size": Math.max(type * shrink, 2.2) / unit } : {};
  return { tag, attributes: asBindings({ ...place, ...lettering, ...attributes }), ...more };
}

/** @returns {NewNode} A number on a disc, which move as one. */
function badgeNode(field) {
  const disc = { tag: "rect", attributes: asBindings({ "data-backdrop": "", rx: "5", fill: theme("accent") }) };
  const type = { "font-family": theme("title_font"), "font-weight": "bold", "font-size": "5.5", "line-height": "1" };
  const attributes = asBindings({ ...type, fill: { ...theme("accent"), legible: true } });
  const children = [disc, { tag: "text", attributes, words: { name: field.name } }];
  const centred = { "data-stack": "row", "data-justify": "center", "data-align": "center" };
  return {
    tag: "g",
    size: [10, 10],
    attributes: centred,
    more: { children, condition: conditionOn(field) },
    sized: true,
  };
}

/** @returns {NewNode} What shows a field. */
export function fieldNode(field, deck) {
  const condition = conditionOn(field);
  if (field.type === "image") return pictureNode(bound(field.name), { condition, focus: field.focus });
  if (field.type !== "icon") return textNode(field, deck);
  const item = { tag: "use", each: field.name, attributes: asBindings({ width: 5, height: 5 }) };
  return field.many ? stackNode("row", item) : iconNode(bound(field.name), { condition });
}

/** @param {import("./design.js").DesignView} view */
export function addButtons(view) {
  const { store } = view.app;
  const fields = (test) => shownFields(view.deck).filter(test);
  const menu = (title, choices, ...others) => {
    const option = ([label, about, choose]) => {
      const onclick = () => {
        dialog.close();
        choose();
      };
      return html("button.option", { onclick }, html("b", {}, label), about && html("span.muted", {}, about));
    };
    const dialog = openDialog(title, "", html("div.options", {}, ...choices.map(option)), ...others);
    dialog.querySelector(".option")?.focus();
    return dialog;
  };
  const adds = (node) => () => view.add(node);
  const ofField = (field) => [field.label, "From each card", adds(fieldNode(field, view.deck))];
  const text = () => {
    const wordy = fields(
      ({ type, name }) =>
        ["text", "integer", "number", "reference"].includes(type) && !name.endsWith("_focus") && name !== "count",
    );
    const numbers = wordy.filter(({ type, many }) => ["integer", "number"].includes(type) && !many);
    const badges = numbers.map((field) => [`${field.label} badge`, "Its number on a disc", adds(badgeNode(field))]);
    menu("Add text", [
      ...wordy.map(ofField),
      ...badges,
      ["Fixed words", "The same on every card", adds(textNode(null))],
    ]);
  };
  const picture = () => {
    const upload = (file) => {
      dialog.close();
      view.addPicture(file);
    };
    const choices = fields(({ type, many }) => type === "image" && !many).map(ofField);
    const dialog = menu(
      "Add a picture",
      choices,
      html("p.footer", {}, fileButton("One picture for every card…", "image/*", upload)),
    );
  };
  const icon = () => {
    const choices = fields(({ type }) => type === "icon").map(ofField);
    const fixed = () => pickIcon(store, (name) => view.add(iconNode(name)));
    if (choices.length) menu("Add an icon", [...choices, ["Search icons…", "The same on every card", fixed]]);
    else fixed();
  };
  const filled = (node) => ({ ...node, attributes: { ...node.attributes, fill: theme("accent") } });
  const shape = () =>
    menu(
      "Add a shape",
      Object.entries(SHAPES).map(([name, node]) => [name, "", adds(filled(node))]),
    );
  const stack = () =>
    menu("Add a stack", [
      ["Column", "Puts things one under another, and makes room as text grows", adds(stackNode("column"))],
      ["Row", "Puts things side by side", adds(stackNode("row"))],
    ]);
  /** @type {[string, string, () => void][]} */
  const kinds = [
    ["text", "Text", text],
    ["picture", "Picture", picture],
    ["star", "Icon", icon],
    ["shape", "Shape", shape],
    ["column", "Stack", stack],
  ];
  return kinds.map(([name, label, open]) =>
    Object.assign(button(name, label, open), { ariaLabel: `Add ${label.toLowerCase()}` }),
  );
}
