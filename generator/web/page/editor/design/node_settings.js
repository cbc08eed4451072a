// Makes the settings of a node's form. Each shows an attribute and saves it, unless the template works it out.

import { html, icon } from "../../dom.js";
import { Setting } from "../form.js";
import { converted, numberInput } from "../inputs/basic.js";
import { plain } from "./binding_inputs.js";
import { tidy } from "./geometry.js";

const UNITS = { mm: 96 / 25.4, pt: 96 / 72 };

export const workedOut = (label, code) =>
  html(
    "div.setting.full",
    {},
    html("div.heading", {}, html("b", {}, label)),
    html(
      "p.worked-out",
      { title: "The template works this out, so only a text editor can change it." },
      icon("lock"),
      html("code", {}, code),
    ),
  );

export class NodeSettings {
  /** Each brings a part of the form up to date. */
  shows = [];

  /** @param {import("./design.js").DesignView} view */
  constructor(view) {
    this.view = view;
  }

  setting(label, makeInput, read, save, width = "full") {
    const setting = new Setting(label, makeInput, save);
    setting.node.classList.add(width);
    this.shows.push(() => setting.show(read()));
    return setting.node;
  }

  /** `inherits` shows what a group around it says, where it says nothing itself. */
  attribute(
    label,
    name,
    makeInput,
    width = "full",
    { inherits = false, bindable = false, of = this.view.selected } = {},
  ) {
    const { view } = this;
    const own = view.layout.nodes[of].attributes[name];
    if (own && own.source !== "plain" && (own.source === "computed" || !bindable)) return workedOut(label, own.value);
    const read = () => {
      const chain = [of, ...(inherits ? [...view.layout.ancestorsOf(view.selected), view.layout.template.canvas] : [])];
      const found = chain.map((index) => view.layout.nodes[index]?.attributes[name]).find(Boolean);
      return found?.source === "computed" ? null : found;
    };
    return this.setting(
      label,
      makeInput,
      read,
      (value, control) => view.change({ attributes: { [name]: value } }, control, of),
      width,
    );
  }

  number(
    label,
    name,
    width,
    { scale = 1, min = 0, max = Number.POSITIVE_INFINITY, step = 0.1, placeholder = "", inherits = false } = {},
  ) {
    const toShown = (binding) =>
      binding &&
      tidy(Number.parseFloat(binding.value) * (UNITS[binding.value.slice(-2)] ?? 1) * scale, step < 0.1 ? 2 : 1);
    const input = converted(numberInput({ min, max, step, placeholder }), toShown, (value) =>
      plain(value === null ? null : tidy(value / scale)),
    );
    return this.attribute(label, name, input, width, { inherits });
  }
}
