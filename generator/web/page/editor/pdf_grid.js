// Shows where a PDF's cards were found, as a grid over each page that can be dragged to correct it.

import { counted, html, redraw, say, svg } from "../dom.js";
import { problemItem } from "../problems.js";
import { Latest } from "../server.js";
import { tidy } from "./design/geometry.js";
import { Setting, button, draftSetting, tool } from "./form.js";
import { numberInput, selectInput, textInput } from "./inputs/basic.js";

const BACKS = [
  [null, "Work it out"],
  ["none", "There are none"],
  ["long", "Every second page, flipped on the long edge"],
  ["short", "Every second page, flipped on the short edge"],
  ["fold", "Beside the fronts, to fold"],
  ["first", "The first card is the back"],
  ["last", "The last card is the back"],
];
const NUMBERS = {
  columns: "Across",
  rows: "Down",
  width: "Width",
  height: "Height",
  left: "Left",
  top: "Top",
  across: "Gap across",
  down: "Gap down",
};

/** The regular grid that is nearest to a page's cuts. */
function gridOf({ cuts, size }) {
  const [, , width, height] = cuts[0]?.box ?? [0, 0, 63.5, 88.9];
  const starts = (axis) =>
    cuts
      .map(({ box }) => box[axis])
      .sort((a, b) => a - b)
      .filter((at, index, all) => !index || at - all[index - 1] > 3);
  const [xs, ys] = [starts(0), starts(1)];
  const [columns, rows] = [
    xs.length || Math.max(1, Math.floor(size[0] / width)),
    ys.length || Math.max(1, Math.floor(size[1] / height)),
  ];
  const gap = (all, side) => (all.length > 1 ? Math.max(0, (all.at(-1) - all[0]) / (all.length - 1) - side) : 0);
  const [left, top] = [
    xs[0] ?? Math.max(0, size[0] - columns * width) / 2,
    ys[0] ?? Math.max(0, size[1] - rows * height) / 2,
  ];
  return { columns, rows, width, height, left, top, across: gap(xs, width), down: gap(ys, height) };
}

const boxesOf = ({ columns, rows, width, height, left, top, across, down }) =>
  Array.from({ length: Math.min(columns * rows, 400) }, (_, at) => [
    left + (at % columns) * (width + across),
    top + Math.floor(at / columns) * (height + down),
    width,
    height,
  ]);

const FLAG_LABELS = {
  pages: "Pages with cards",
  backs: "Backs",
  grid: "Across and Down",
  size: "Width and Height",
  gap: "Gap",
  origin: "Left and Top",
  resize: "Print at",
  sheets: "Pages to keep whole",
};

/** The importer speaks of its flags, and here they are the form's inputs. */
export const inFormWords = (text) =>
  text
    ?.replace(/--([a-z]+)/g, (flag, name) => (FLAG_LABELS[name] ? `“${FLAG_LABELS[name]}”` : flag))
    .replace("these flags", "these measures");

/** A hint that gives flags their values cannot be put into other words. */
const hintFor = ({ hint }) =>
  /--[a-z]+ (\d|none|long|fold|poker)/.test(hint) ? "settle it with the choices below" : inFormWords(hint);

export class PdfGrid {
  #others = { pages: null, backs: null, sheets: null, resize: null };
  /** @type {Record<string, number> | null} Null while the cards are where they were found. */
  #grid = null;
  /** @type {{pages: any[]} | null} */
  #survey = null;
  /** @type {number | null} */
  #at = null;
  /** @type {{start: DOMPoint, from: Record<string, number>, resizes: boolean, grid?: Record<string, number>} | null} */
  #drag = null;
  #image = html("img", { alt: "The page", draggable: false });
  #overlay = svg("svg", { class: "cuts" });
  #caption = html("span", { role: "status" }, "Looking for the cards…");
  #notes = html("div.found");

  /** @param {import("./store.js").Store} store */
  constructor(store, upload, sizes) {
    this.upload = upload;
    this.surveys = new Latest(
      (choices) => store.request("survey", { upload, choices }),
      (answer, error) => this.#receive(answer, error),
    );
    this.numbers = Object.entries(NUMBERS).map(([key, label]) => {
      const whole = ["columns", "rows"].includes(key);
      const save = async (value) => {
        if (value !== null && this.#page) this.#correct({ ...this.#shownGrid, [key]: value });
        return {};
      };
      return { key, setting: new Setting(label, numberInput({ min: Number(whole), step: whole ? 1 : "any" }), save) };
    });
    const ask = () => this.surveys.ask(this.choices);
    const choice = (key, input) => draftSetting(FLAG_LABELS[key], input, this.#others, key, "", ask);
    const turn = (by) => () => {
      this.#at = Math.max(0, Math.min((this.#survey?.pages.length ?? 1) - 1, (this.#at ?? 0) + by));
      this.#show();
    };
    this.reset = button(null, "Find the grid again", () => this.#correct(null), ".quiet");
    const pager = html(
      "div.cluster",
      {},
      tool("back", "Previous page", turn(-1)),
      tool("on", "Next page", turn(1)),
      this.#caption,
    );
    const form = html(
      "div.fields",
      {},
      this.#notes,
      html("p.muted", {}, "If the grid is wrong, drag it or its corner, or type its measures in millimetres."),
      html("div.fields.quarters", {}, ...this.numbers.map(({ setting }) => setting.node)),
      html(
        "div.fields.halves",
        {},
        choice("pages", textInput({ placeholder: "Work it out; or 2-5, 8", lazy: true })),
        choice("backs", selectInput(BACKS)),
        choice("sheets", textInput({ placeholder: "None; or 1, 9", lazy: true })),
        choice("resize", selectInput([[null, "Their own size"], ...sizes])),
      ),
      this.reset,
    );
    this.node = html("div.pdf", {}, html("div", {}, html("div.pdf-page", {}, this.#image, this.#overlay), pager), form);
    this.#overlay.onpointerdown = (event) => this.#press(event);
    this.#overlay.onpointermove = (event) => this.#drag && this.#follow(this.#drag, event);
    this.#overlay.onpointerup = () => {
      const grid = this.#drag?.grid;
      this.#drag = null;
      if (grid) this.#correct(grid);
    };
    ask();
  }

  get choices() {
    if (!this.#grid) return { ...this.#others };
    const measures = this.#grid;
    const pair = (a, b) => `${tidy(measures[a])}x${tidy(measures[b])}`;
    const grid = {
      grid: pair("columns", "rows"),
      size: `${pair("width", "height")}mm`,
      gap: `${pair("across", "down")}mm`,
      origin: `${pair("left", "top")}mm`,
    };
    return { ...this.#others, ...grid };
  }

  get #page() {
    return this.#survey?.pages[this.#at ?? 0];
  }

  get #shownGrid() {
    return this.#grid ?? gridOf(this.#page);
  }

  #correct(grid) {
    this.#grid = grid;
    this.surveys.ask(this.choices);
    if (grid) this.#draw(boxesOf(grid));
  }

  #receive(survey, error) {
    this.#survey = survey ?? this.#survey;
    this.#at ??=
      survey &&
      Math.max(
        0,
        survey.pages.findIndex(({ cuts }) => cuts.length),
      );
    const problems = error
      ? error.problems?.length
        ? error.problems
        : [{ severity: "error", message: error.message }]
      : survey.problems;
    redraw(this.#notes, [survey?.notes, problems], () => [
      ...(survey?.notes ?? []).map((note) => html("p", {}, inFormWords(note))),
      html(
        "ul.problems",
        {},
        ...problems
          .slice(0, 3)
          .map((problem) =>
            problemItem({ ...problem, file: null, message: inFormWords(problem.message), hint: hintFor(problem) }),
          ),
      ),
    ]);
    this.#show();
  }

  #show() {
    const page = this.#page;
    this.reset.hidden = !this.#grid;
    if (!page) return say(this.#caption, "");
    const src = `/pictures/received/${this.upload}/${page.number}.jpg?skew=${page.skew}`;
    if (this.#image.getAttribute("src") !== src) this.#image.src = src;
    this.#image.parentElement.style.setProperty("--ratio", page.size[0] / page.size[1]);
    this.#overlay.setAttribute("viewBox", `0 0 ${page.size.join(" ")}`);
    const holds = page.cuts.length ? `${counted(page.cuts.length, "card")}, ${page.role}` : "no cards";
    say(this.#caption, `Page ${page.number} of ${this.#survey?.pages.at(-1).number}: ${holds}`);
    for (const { key, setting } of this.numbers) setting.show(tidy(this.#shownGrid[key], 1));
    if (!this.#drag) this.#draw(page.cuts.map(({ box }) => box));
  }

  #draw(boxes) {
    const cells = boxes.map(([x, y, width, height]) => svg("rect", { x, y, width, height }));
    const corner = (axis) => Math.max(...boxes.map((box) => box[axis] + box[axis + 2]));
    const handle = boxes.length
      ? [svg("circle", { class: "corner", cx: corner(0), cy: corner(1), r: this.#page.size[0] / 55 })]
      : [];
    this.#overlay.replaceChildren(...cells, ...handle);
  }

  #pointOf({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(this.#overlay.getScreenCTM().inverse());
  }

  #press(event) {
    if (!this.#page) return;
    this.#drag = { start: this.#pointOf(event), from: this.#shownGrid, resizes: event.target.matches(".corner") };
    this.#overlay.setPointerCapture(event.pointerId);
  }

  #follow(drag, event) {
    const [{ start, from, resizes }, { x, y }] = [drag, this.#pointOf(event)];
    const [across, down] = [x - start.x, y - start.y];
    drag.grid = resizes
      ? {
          ...from,
          width: Math.max(10, from.width + across / from.columns),
          height: Math.max(10, from.height + down / from.rows),
        }
      : { ...from, left: Math.max(0, from.left + across), top: Math.max(0, from.top + down) };
    this.#draw(boxesOf(drag.grid));
  }
}
