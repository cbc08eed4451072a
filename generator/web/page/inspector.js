// Shows the open piece or page at full size, with its fields or its words, and its problems.

import { Keyed, find, html, redraw, say } from "./dom.js";
import { Face } from "./face.js";
import { sizeOf } from "./pieces.js";
import { problemItem } from "./problems.js";

export class Inspector {
  node = find("#inspector");
  #items = [];
  /** @type {import("./types.js").Piece} */
  #piece;

  /** @param {import("./types.js").App} app */
  constructor({ settings, pictures, selection }, editor) {
    this.editor = editor;
    this.settings = settings;
    this.pictures = pictures;
    this.selection = selection;
    const { node } = this;
    this.sides = new Keyed(
      find(".sides", node),
      ([side]) => side,
      () => {
        const face = new Face(pictures);
        return { node: face.node, show: ([side, shown]) => face.show(shown, `${this.#piece.name}, ${side}`) };
      },
    );
    find("#previous").onclick = () => this.#step(-1);
    find("#next").onclick = () => this.#step(1);
    find("#pick").onclick = () => selection.pick([this.#piece.key]);
    find("#edit-piece").onclick = () => editor.open(this.#piece);
    find("#magnify").oninput = () => this.magnify(0);
    find(".close", node).onclick = () => settings.closePiece();
    node.onclick = ({ target }) => target === node && settings.closePiece();
    node.oncancel = (event) => {
      event.preventDefault();
      settings.closePiece();
    };
    node.onkeydown = (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      // On a slider, or on a picture large enough to pan, the arrows keep their own meaning.
      if (!step || event.altKey || event.target.matches("input, .stage.magnified")) return;
      event.preventDefault();
      this.#step(step);
    };
  }

  magnify(steps) {
    const [slider, stage] = [find("#magnify"), find(".stage", this.node)];
    const middle = (stage.scrollLeft + stage.clientWidth / 2) / stage.scrollWidth;
    const level = (stage.scrollTop + stage.clientHeight / 2) / stage.scrollHeight;
    slider.stepUp(steps);
    stage.style.setProperty("--magnified", slider.value);
    stage.classList.toggle("magnified", slider.value > 1);
    stage.scrollLeft = middle * stage.scrollWidth - stage.clientWidth / 2;
    stage.scrollTop = level * stage.scrollHeight - stage.clientHeight / 2;
    this.pictures.review();
  }

  /** Previous and next go through `items`. A piece that a save takes out of them stays open while it exists. */
  show(items, catalogue) {
    const key = this.settings.get("open");
    const piece = items.find((item) => item.key === key) ?? catalogue?.byKey.get(key);
    if (!piece) return this.#close();
    [this.#items, this.#piece] = [items, piece];
    const { node } = this;
    const sides = Object.entries(piece.faces).filter(([, face]) => face);
    node.style.setProperty("--sides", sides.length);
    this.sides.show(this.selection.turned(piece) ? sides.reverse() : sides);
    say(find("#inspected"), piece.name);
    const copies = piece.count !== 1 && `${piece.count} copies`;
    say(find("#facts"), [piece.owner, sizeOf(piece.faces.front), copies].filter(Boolean).join(" · "));
    say(find("#position"), items.includes(piece) ? `${items.indexOf(piece) + 1} of ${items.length}` : "");
    redraw(find(".problems", node), piece.problems, (problems) => problems.map((problem) => problemItem(problem)));
    const fields = [["id", piece.id], ...Object.entries(piece.fields)].filter(([, text]) => text);
    redraw(find("dl", node), fields, () =>
      fields.flatMap(([name, text]) => [html("dt", {}, name), html("dd", { dir: "auto" }, text)]),
    );
    for (const control of node.querySelectorAll(".of-piece")) control.hidden = !piece.component;
    find("#pick").ariaPressed = this.selection.picked(piece);
    find("#edit-piece").hidden = !piece.component || !this.editor?.canShow("cards");
    node.classList.toggle("of-page", !piece.component);
    say(find("#page-text"), piece.component ? "" : (piece.faces.front.text ?? ""));
    if (!node.open) node.showModal();
  }

  #step(step) {
    const items = this.#items;
    if (items.length) this.settings.set({ open: items.at((items.indexOf(this.#piece) + step) % items.length).key });
  }

  #close() {
    if (!this.node.open) return;
    this.node.close();
    this.sides.show([]);
    const key = CSS.escape(this.#piece.key);
    if (document.activeElement?.getAttribute("data-key") !== this.#piece.key) {
      find(`main > :not([hidden]) .tile[data-key="${key}"]`)?.focus();
    }
  }
}
