// The form of the selected node: what it shows, where it is, how it looks, and when it is drawn.

import { find, html, icon } from "../../dom.js";
import { shownFields } from "../cards/card_form.js";
import { button, tool } from "../form.js";
import { checkInput, choiceInput, converted, selectInput, textInput } from "../inputs/basic.js";
import { iconInput } from "../inputs/icons.js";
import { pictureInput } from "../inputs/picture.js";
import { fieldSources, paintInput, plain, plainly, sourceInput, themeSources } from "./binding_inputs.js";
import { scaleOf } from "./geometry.js";
import { backdrop, conditionOn, panelLabel } from "./new_nodes.js";
import { NodeSettings, workedOut } from "./node_settings.js";
import { placeSettings, stackedSettings } from "./place_settings.js";

const POINTS_IN_MM = 72 / 25.4;
const ALIGN = [
  ["start", "Align left", "align-left"],
  ["middle", "Align centre", "align-centre"],
  ["end", "Align right", "align-right"],
];
const VALIGN = [
  ["top", "Align top", "align-top"],
  ["middle", "Align middle", "align-middle"],
  ["bottom", "Align bottom", "align-bottom"],
];
const ALONG = [
  ["start", "At the start"],
  ["center", "In the middle"],
  ["end", "At the end"],
  ["space-between", "Spread to the ends"],
  ["space-evenly", "Spread evenly"],
];
const ACROSS = [
  ["stretch", "Stretched"],
  ["start", "At the start"],
  ["center", "In the middle"],
  ["end", "At the end"],
];
const SHAPES = ["rect", "circle", "ellipse", "path", "polygon", "polyline", "line"];

export class NodePanel {
  node = html("div.pane.form-pane.panel-pane");
  /** @type {string | null} */
  #shape = null;
  /** @type {NodeSettings} */
  #form;

  /** @param {import("./design.js").DesignView} view */
  constructor(view) {
    this.view = view;
  }

  get #node() {
    return this.view.layout.nodes[this.view.selected];
  }

  focusFirst() {
    const input = find(".setting textarea", this.node) ?? find(".setting :is(select, input)", this.node);
    input?.focus();
    input?.select?.();
  }

  show() {
    const { layout, selected, deck, app } = this.view;
    const node = layout.nodes[selected];
    const computed = node && Object.keys(node.attributes).filter((name) => node.attributes[name].source === "computed");
    const about = node && [
      node.kind,
      computed,
      layout.stackOf(selected),
      Boolean(layout.placeOf(selected)),
      layout.childrenOf(selected).length,
    ];
    const shape = JSON.stringify([
      deck.name,
      layout.template.name,
      this.view.selection,
      about,
      deck.fields,
      Object.keys(app.store.source.theme),
    ]);
    if (shape !== this.#shape) {
      this.#form = new NodeSettings(this.view);
      this.node.replaceChildren(
        ...(this.view.selection.length > 1 ? this.view.several.form() : node ? this.#sections() : this.#help()).filter(
          Boolean,
        ),
      );
    }
    this.#shape = shape;
    for (const show of this.#form.shows) show();
  }

  #help() {
    const { view } = this;
    const general = [
      html(
        "p",
        {},
        "This look works out much of its layout, to suit any card. Click a part to change what can be changed, or add things on top. Its colours and fonts are under Game.",
      ),
      html("p", {}, "For a free hand, start from a layout that you can rearrange."),
      button("layers", "Choose a layout", () => view.openGallery(), ".primary"),
    ];
    const usual = [
      html("p", {}, "Click something on the card to change it, or add something from the bar above."),
      html(
        "p.muted",
        {},
        "Drag to move, and hold Alt not to snap. Arrow keys nudge, and Shift+click selects several. Things in a row or a column make room for each other, and dragging one changes their order.",
      ),
    ];
    return [html("div.help", {}, ...(!view.layout.nodes.length ? [] : view.layout.template.general ? general : usual))];
  }

  #sections() {
    const { view } = this;
    const { layout, selected } = view;
    const [node, [picture, kind]] = [this.#node, layout.describe(selected)];
    const actions = [
      tool("up", "Move it earlier", () => view.shift(-1)),
      tool("downward", "Move it later", () => view.shift(1)),
      tool("copy", "Duplicate it", () => view.duplicate()),
      tool("trash", "Delete it", () => view.delete()),
    ];
    const head = html("header", {}, icon(picture), html("h2", {}, kind), html("span.spring"), ...actions);
    if (!node.element && node.kind !== "icon") return [head, workedOut("Written in the template", node.code)];
    const section = (title, nodes) =>
      nodes.some(Boolean) &&
      html("section", { "aria-label": title }, html("h3", {}, title), html("div.fields.columns", {}, ...nodes));
    const isText = ["text", "flowRoot"].includes(node.kind);
    return [
      head,
      section("Content", isText ? this.#words() : this.#content()),
      section("Type", isText ? this.#type() : []),
      section("Stack", layout.isStack(selected) ? this.#stack() : []),
      section("Colour", this.#colour(isText)),
      section(
        "Place",
        layout.isBackdrop(selected)
          ? []
          : layout.stackOf(selected) === null
            ? placeSettings(this.#form)
            : stackedSettings(this.#form),
      ),
      section("Show it", node.element ? [this.#condition()] : []),
    ];
  }

  #words() {
    const { view } = this;
    if (!this.#node.words) return [workedOut("Shows", this.#node.code)];
    let words = this.#node.words;
    const part = (label, key, makeInput, width = "full") => {
      const save = (value, control) => {
        words = { ...words, [key]: value ?? (["before", "after"].includes(key) ? "" : null) };
        if (key === "name") words = { ...words, source: "card", before: value ? "" : "Your words", after: "" };
        return view.change({ words }, control);
      };
      return this.#form.setting(label, makeInput, () => this.#node.words?.[key], save, width);
    };
    const fields = shownFields(view.deck)
      .filter(({ type }) => !["image", "colour"].includes(type))
      .map(({ name, label }) => [name, `Card’s ${label.toLowerCase()}`]);
    const reads = converted(checkInput(), Boolean, (on) => (on ? "prose" : null));
    const [fixed, ...around] = [
      part("Words", "before", textInput({ lines: true })),
      part("Before it", "before", textInput(), "half"),
      part("After it", "after", textInput(), "half"),
      part("Read bold, icons and keywords", "filter", reads),
    ];
    this.#form.shows.push(() => {
      if (!view.app.store.busy) words = this.#node.words ?? words;
      fixed.hidden = Boolean(words.name);
      for (const node of around) node.hidden = !words.name;
    });
    return [part("Shows", "name", selectInput([[null, "Fixed words"], ...fields])), fixed, ...around];
  }

  #content() {
    const [{ deck, app }, { kind, attributes }] = [this.view, this.#node];
    if (attributes["data-icon"]) {
      return [
        this.#form.attribute(
          "Shows",
          "data-icon",
          sourceInput(fieldSources(deck, "icon"), "A fixed icon", iconInput(app.store)),
          "full",
          { bindable: true },
        ),
      ];
    }
    if (kind !== "image") return [];
    const fits = choiceInput([
      ["fill", "Fill the box"],
      ["fit", "Show it all"],
    ]);
    return [
      this.#form.attribute(
        "Shows",
        "href",
        sourceInput(fieldSources(deck, "image"), "A fixed picture", pictureInput(app.store)),
        "full",
        { bindable: true },
      ),
      this.#form.attribute("Fit", "data-fit", plainly(fits, "fit")),
    ];
  }

  #type() {
    const [{ source }, place] = [this.view.app.store, this.view.layout.placeOf(this.view.selected)];
    const fonts = [
      [null, "Usual"],
      ...themeSources(source.theme, (key) => key.endsWith("font")),
      ...source.fonts.map((font) => [plain(font), font]),
    ];
    const font = converted(
      selectInput(fonts),
      (it) => it && { source: it.source, value: it.value },
      (it) => it,
    );
    const flag = (on, pattern) =>
      converted(
        checkInput(),
        (it) => pattern.test(it?.value ?? ""),
        (checked) => plain(checked ? on : "normal"),
      );
    const inherits = true;
    return [
      this.#form.attribute("Font", "font-family", font, "two-thirds", { inherits, bindable: true }),
      this.#form.number("Size, pt", "font-size", "third", {
        scale: POINTS_IN_MM * (place ? scaleOf(place.matrix) : 1),
        min: 1,
        step: 0.5,
        inherits,
      }),
      this.#form.attribute("Bold", "font-weight", flag("bold", /bold|[6-9]00/), "third", { inherits }),
      this.#form.attribute("Italic", "font-style", flag("italic", /italic|oblique/), "two-thirds", { inherits }),
      this.#form.attribute("Align", "text-anchor", plainly(choiceInput(ALIGN), "start"), "half", { inherits }),
      (this.#node.attributes["data-box"] || this.view.layout.stackOf(this.view.selected) !== null) &&
        this.#form.attribute("In its box", "data-valign", plainly(choiceInput(VALIGN), "top"), "half"),
      this.#form.number("Line spacing", "line-height", "half", { step: 0.05, placeholder: "1.2" }),
      this.#form.number("Letter spacing", "letter-spacing", "half", { min: -2, step: 0.05, placeholder: "0" }),
    ];
  }

  #stack() {
    const { view } = this;
    const inner = view.layout.childrenOf(view.selected);
    const ground = inner.find(view.layout.isBackdrop);
    const add = () => view.addElement(backdrop(), view.selected, inner[0] ?? null);
    const paint = paintInput(view.deck, view.app.store.source.theme);
    return [
      ground !== undefined &&
        view.layout.nodes[ground].kind === "rect" &&
        this.#form.attribute("Background", "fill", paint, "full", { bindable: true, of: ground }),
      this.#form.attribute(
        "Direction",
        "data-stack",
        plainly(
          choiceInput([
            ["column", "Column"],
            ["row", "Row"],
          ]),
        ),
      ),
      this.#form.number("Gap", "data-gap", "half", { placeholder: "0" }),
      this.#form.attribute("Padding", "data-padding", plainly(textInput({ placeholder: "0" })), "half"),
      this.#form.attribute("Along it", "data-justify", plainly(selectInput(ALONG), "start"), "half"),
      this.#form.attribute("Across it", "data-align", plainly(selectInput(ACROSS), "stretch"), "half"),
      this.#form.attribute(
        "Wrap onto more lines",
        "data-wrap",
        converted(
          checkInput(),
          (it) => Boolean(it) && it.value !== "nowrap",
          (on) => plain(on ? "wrap" : null),
        ),
      ),
      html(
        "div.full",
        {},
        ground === undefined
          ? button("plus", "Add a background", add)
          : button("square", "More about its background", () => view.select(ground)),
      ),
    ];
  }

  #colour(isText) {
    const [{ deck, app }, { kind, attributes }] = [this.view, this.#node];
    const paint = (label, name) =>
      this.#form.attribute(label, name, paintInput(deck, app.store.source.theme), "full", {
        inherits: true,
        bindable: true,
      });
    const isShape = SHAPES.includes(kind);
    return [
      (isText || isShape) && paint(isText ? "Colour" : "Fill", "fill"),
      attributes["data-icon"] && paint("Colour, if it has only one", "color"),
      isShape && paint("Outline", "stroke"),
      isShape && this.#form.number("Outline width", "stroke-width", "third", { placeholder: "1" }),
      kind === "rect" && this.#form.number("Corners", "rx", "third", { step: 0.5, placeholder: "0" }),
      kind !== "icon" &&
        this.#form.number("Opacity, %", "opacity", "third", { scale: 100, max: 100, step: 5, placeholder: "100" }),
    ];
  }

  #condition() {
    const { view } = this;
    if (typeof this.#node.condition === "string") return workedOut("When", this.#node.condition);
    const key = (it) => it && [it.field ?? "", it.negated ?? false, it.equals ?? null, it.panel ?? null];
    const choices = shownFields(view.deck)
      .filter(({ name }) => !["count", "id"].includes(name) && !name.endsWith("_focus"))
      .flatMap((field) => {
        const [set, label] = [conditionOn(field), field.label.toLowerCase()];
        const used =
          field.type === "text" && !field.many
            ? [...new Set(view.deck.cards.map(({ values }) => values[field.name]).filter(Boolean))]
            : [];
        const values =
          field.type !== "text" || field.many
            ? []
            : (field.choices ?? (used.length <= 8 && used.length < view.deck.cards.length ? used : []));
        return [
          [set, `Only if ${label} is set`],
          [{ ...set, negated: true }, `Only if ${label} is not set`],
          ...values
            .filter((it) => String(it).length < 30)
            .map((equals) => [{ field: field.name, equals }, `Only if ${label} is ${equals}`]),
        ];
      });
    choices.unshift(...(view.layout.template.panels ?? []).map((panel) => [{ panel }, `Only on ${panelLabel(panel)}`]));
    const select = selectInput([[null, "Always"], ...choices.map(([condition, label]) => [key(condition), label])]);
    const find = (chosen) => choices.find(([condition]) => String(key(condition)) === String(chosen))?.[0] ?? "always";
    return this.#form.setting(
      "When",
      select,
      () => key(this.#node.condition),
      (chosen) => view.change({ condition: find(chosen) }),
    );
  }
}
