// The part of a node's form that says where it is and how large: by its own numbers, or as a child of a stack.

import { html } from "../../dom.js";
import { button } from "../form.js";
import { checkInput, converted, numberInput } from "../inputs/basic.js";
import { plain } from "./binding_inputs.js";
import { scaleOf, sizeAttributes, tidy } from "./geometry.js";
import { workedOut } from "./node_settings.js";

/** @param {import("./node_settings.js").NodeSettings} form */
export function placeSettings(form) {
  const { view } = form;
  const node = view.layout.nodes[view.selected];
  const place = view.layout.placeOf(view.selected);
  if (!place)
    return [html("p.muted.full", {}, "It is not shown on this card. Choose a card that shows it, to place it.")];
  const [can, unit] = [view.layout.abilitiesOf(view.selected), scaleOf(place.parent)];
  const number = (label, key, scale = unit) => {
    const save = (value, control) => {
      if (value === null || (["width", "height"].includes(key) && value <= 0)) return Promise.resolve({});
      const sides =
        can.keepsShape && ["width", "height"].includes(key)
          ? { width: value / scale, height: value / scale }
          : { [key]: value / scale };
      return view.place({ ...view.frame, ...sides }, control);
    };
    return form.setting(
      label,
      numberInput({ step: key === "angle" ? 1 : 0.5 }),
      () => view.frame && tidy(view.frame[key] * scale),
      save,
      "third",
    );
  };
  const code = (names) =>
    names
      .map((name) => node.attributes[name])
      .filter((it) => it && it.source !== "plain")
      .map((it) => it.value)
      .join(", ");
  const [position, size] = [
    code(["x", "y", "cx", "cy", "d", "points", "data-box", "transform"]),
    code(["width", "height", "r", "rx", "ry"]),
  ];
  return [
    ...(can.move ? [number("Left", "x"), number("Top", "y")] : [position && workedOut("Position", position)]),
    can.rotate && number("Turn, °", "angle", 1),
    ...(can.resize ? [number("Width", "width"), number("Height", "height")] : [size && workedOut("Size", size)]),
  ];
}

/** @param {import("./node_settings.js").NodeSettings} form */
export function stackedSettings(form) {
  const { view } = form;
  const node = view.layout.nodes[view.selected];
  const [width, height] = Object.keys(sizeAttributes(node, { width: 1, height: 1 }));
  const call = node.kind === "icon";
  const free = () => view.move(view.selected, null, null);
  return [
    form.number(call ? "Size" : "Width", width, "third", { step: 0.5, placeholder: "Auto" }),
    !call && form.number("Height", height, "third", { step: 0.5, placeholder: "Auto" }),
    !call && form.number("Least height", "data-min-height", "third", { step: 0.5 }),
    !call &&
      form.attribute(
        "Take up spare room",
        "data-grow",
        converted(
          checkInput(),
          (it) => Number(it?.value) > 0,
          (on) => plain(on ? 1 : null),
        ),
      ),
    !call && view.layout.placeOf(view.selected) && html("div.full", {}, button(null, "Take it out of the stack", free)),
  ];
}
