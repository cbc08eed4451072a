// The card that is being designed. Things on it are selected, dragged, resized and turned here.

import { html, present, svg } from "../../dom.js";
import { Face } from "../../face.js";
import {
  apply,
  boundsOf,
  compose,
  contains,
  cornersOf,
  frameMatrix,
  frameOf,
  invert,
  middleOf,
  resized,
  scaleOf,
  shifted,
  snap,
} from "./geometry.js";

const HANDLES = [
  [0, 0],
  [0.5, 0],
  [1, 0],
  [1, 0.5],
  [1, 1],
  [0.5, 1],
  [0, 1],
  [0, 0.5],
];
const CURSORS = ["nwse", "ns", "nesw", "ew"];
const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SNAP_PIXELS = 5;
const LEAST_DRAG_PIXELS = 3;

/**
 * @typedef {object} Drag
 * @property {number[]} start
 * @property {string | undefined} handle
 * @property {number} hit
 * @property {boolean} adds Whether a click would add to the selection, or take from it.
 * @property {import("../types.js").NodePlace} place
 * @property {boolean} stacked
 * @property {{move: boolean, keepsShape: boolean}} can
 * @property {any} from The frame at the start.
 * @property {any} frame
 * @property {number[][]} lines
 * @property {boolean} [moved]
 * @property {number[]} [by]
 * @property {{parent: number, before: number | null}} [gap]
 */

export const addsToSelection = ({ shiftKey, ctrlKey, metaKey }) => shiftKey || ctrlKey || metaKey;

const outline = (kind, frame, parent) => svg("polygon", { class: kind, points: cornersOf(frame, parent).join(" ") });

export class Canvas {
  #marks = svg("g");
  #hover = svg("g");
  #ghost = svg("g");
  #overlay = svg("svg", { class: "overlay" }, this.#ghost, this.#hover, this.#marks);
  /** @type {Required<import("../../types.js").Picture>} */
  #picture;
  /** @type {Drag | null} */
  #drag = null;

  /** @param {import("./design.js").DesignView} view */
  constructor(view) {
    this.view = view;
    this.face = new Face(view.app.pictures);
    const label = "The card. Arrows nudge what is selected, and Escape selects what holds it.";
    this.node = html(
      "div.canvas",
      { tabindex: 0, role: "application", "aria-label": label, "data-own-keys": "" },
      this.face.node,
      this.#overlay,
    );
    this.node.onpointerdown = (event) => event.button === 0 && this.#press(event);
    this.node.onpointermove = (event) => (this.#drag ? this.#follow(event) : this.#point(event));
    this.node.onpointerup = () => this.#release();
    this.node.onpointercancel = () => this.#cancel();
    this.node.onpointerleave = () => this.#hover.replaceChildren();
    this.node.ondblclick = () => view.panel.focusFirst();
    this.node.onkeydown = (event) => this.#pressed(event);
    new ResizeObserver(() => this.#picture && this.#draw()).observe(this.node);
  }

  show(picture, name) {
    if (picture) {
      const { width, height, bleed } = picture;
      this.#picture = picture;
      this.face.show(picture, name);
      this.node.style.setProperty("--ratio", this.face.ratio);
      this.#overlay.setAttribute("viewBox", `${-bleed} ${-bleed} ${width + 2 * bleed} ${height + 2 * bleed}`);
    }
    if (!this.#drag?.moved && this.#picture) this.#draw();
  }

  /** Millimetres of the card in a pixel of the screen. */
  get #pixel() {
    return (this.#picture.width + 2 * this.#picture.bleed) / (this.node.clientWidth || 1);
  }

  pointOf({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.#overlay.getScreenCTM().inverse());
    return [x, y];
  }

  #draw(frame = this.view.frame, ...guides) {
    const { layout, selected } = this.view;
    const place = layout.placeOf(selected);
    if (!this.#drag?.moved) this.#ghost.replaceChildren();
    if (this.view.selection.length > 1) {
      const marks = this.view.selection
        .flatMap((index) => layout.placeOf(index) ?? [])
        .map((each) => {
          const movable = layout.abilitiesOf(each.node).move;
          const by = (movable && this.#drag?.by) || [0, 0];
          return outline(movable ? "chosen" : "chosen fixed", shifted(frameOf(each), each.parent, by), each.parent);
        });
      return this.#marks.replaceChildren(...guides, ...marks);
    }
    if (!place || !frame) return this.#marks.replaceChildren();
    const can = layout.abilitiesOf(selected);
    const [toCard, pixel] = [compose(place.parent, frameMatrix(frame)), this.#pixel];
    const holder = layout.placeOf(layout.stackOf(selected));
    const fixed = !can.move && !can.resize && !holder;
    const marks = [
      holder && outline("holder", frameOf(holder), holder.parent),
      outline(fixed ? "chosen fixed" : "chosen", frame, place.parent),
    ];
    if (can.rotate) {
      const above = -(22 * pixel) / ((frame.height || 1e-6) * scaleOf(place.parent));
      const [[x1, y1], [cx, cy]] = [0, above].map((y) => apply(toCard, [0.5, y]));
      marks.push(
        svg("line", { class: "chosen", x1, y1, x2: cx, y2: cy }),
        svg("circle", { class: "handle turn", cx, cy, r: 5.5 * pixel, "data-handle": "turn" }),
      );
    }
    for (const [index, handle] of can.resize ? HANDLES.entries() : []) {
      const [x, y] = apply(toCard, handle).map((at) => at - 4.5 * pixel);
      const roomy =
        !handle.includes(0.5) || (handle[0] === 0.5 ? frame.width : frame.height) * scaleOf(place.parent) > 30 * pixel;
      const kind = `handle ${CURSORS[(index + Math.round(frame.angle / 45) + 8) % 4]}`;
      marks.push(
        roomy &&
          svg("rect", { class: kind, x, y, width: 9 * pixel, height: 9 * pixel, rx: 2 * pixel, "data-handle": index }),
      );
    }
    this.#marks.replaceChildren(...guides, ...marks.filter(Boolean));
  }

  #point(event) {
    const { layout, selected } = this.view;
    const index = this.#picture && !event.target.dataset.handle ? layout.nodeAt(this.pointOf(event)) : null;
    const place = index !== null && index !== selected && layout.placeOf(index);
    this.#hover.replaceChildren(...(place ? [outline("hover", frameOf(place), place.parent)] : []));
  }

  #press(event) {
    const { view } = this;
    if (!this.#picture) return;
    const [start, { handle }, { layout }] = [this.pointOf(event), event.target.dataset, view];
    const hit = handle ? view.selected : layout.nodeAt(start);
    // A group that is selected is dragged as a whole, and only a click goes into it.
    const held =
      hit === null ? undefined : view.selection.find((each) => layout.isWithin(hit, each) && layout.placeOf(each));
    const adds = !handle && addsToSelection(event);
    this.#hover.replaceChildren();
    if (adds && held === undefined) return hit === null || view.toggle(hit);
    view.select(held === undefined ? hit : [...view.selection.filter((each) => each !== held), held]);
    if (hit === null) return;
    this.node.setPointerCapture(event.pointerId);
    const [place, can] = [present(layout.placeOf(view.selected)), layout.abilitiesOf(view.selected)];
    const stacked = view.selection.length === 1 && layout.stackOf(view.selected) !== null;
    this.#drag = {
      start,
      handle,
      hit,
      adds,
      place,
      stacked,
      can,
      from: view.frame,
      frame: view.frame,
      lines: this.#snapLines(),
    };
  }

  /** The card's edges, middle, bleed and safe area, and the edges and middle of everything else. */
  #snapLines() {
    const [{ layout, selection }, { width, height, bleed, safe }] = [this.view, this.#picture];
    const lines = [width, height].map((side) => [side / 2, safe, side - safe, 0, side, -bleed, side + bleed]);
    for (const place of layout.places) {
      if (selection.some((each) => layout.isWithin(place.node, each) || layout.isWithin(each, place.node))) continue;
      const bounds = boundsOf(frameOf(place), place.parent);
      for (const axis of [0, 1])
        lines[axis].push(bounds[axis], bounds[axis + 2], (bounds[axis] + bounds[axis + 2]) / 2);
    }
    return lines;
  }

  #follow(event) {
    const [drag, point] = [present(this.#drag), this.pointOf(event)];
    const shift = point.map((at, axis) => at - drag.start[axis]);
    if (!drag.moved && Math.hypot(...shift) < LEAST_DRAG_PIXELS * this.#pixel) return;
    if (!drag.handle && !drag.can.move && !drag.stacked) return;
    if (!drag.moved) this.#makeGhost();
    drag.moved = true;
    const guides = [];
    const snapped = (edges, axis) => {
      const { shift: extra, line } = event.altKey
        ? { shift: 0, line: null }
        : snap(edges, drag.lines[axis], SNAP_PIXELS * this.#pixel);
      const [along, across] = axis ? ["x", "y"] : ["y", "x"];
      if (line !== null)
        guides.push(
          svg("line", {
            class: "guide",
            [`${across}1`]: line,
            [`${across}2`]: line,
            [`${along}1`]: -1e3,
            [`${along}2`]: 1e3,
          }),
        );
      return extra;
    };
    const inParent = (onCard) => apply(invert(drag.place.parent), onCard);
    if (drag.handle === "turn") drag.frame = { ...drag.from, angle: this.#angle(inParent(point), event) };
    else if (drag.handle) {
      const handle = HANDLES[drag.handle];
      const to = point.map((at, axis) => (handle[axis] === 0.5 || drag.from.angle ? at : at + snapped([at], axis)));
      drag.frame = resized(drag.from, handle, inParent(to), drag.can.keepsShape || event.shiftKey);
    } else {
      if (event.shiftKey) shift[Math.abs(shift[0]) < Math.abs(shift[1]) ? 0 : 1] = 0;
      const bounds = boundsOf(drag.from, drag.place.parent);
      const edges = (axis) =>
        [bounds[axis], bounds[axis + 2], (bounds[axis] + bounds[axis + 2]) / 2].map((at) => at + shift[axis]);
      drag.by = shift.map((by, axis) => (drag.stacked || !by ? by : by + snapped(edges(axis), axis)));
      drag.frame = shifted(drag.from, drag.place.parent, drag.by);
      if (drag.stacked) guides.push(...this.#aim(point));
    }
    const [from, to] = [drag.from, drag.frame].map((frame) => compose(drag.place.parent, frameMatrix(frame)));
    this.#ghost.setAttribute("transform", `matrix(${compose(to, invert(from))})`);
    this.#draw(drag.frame, ...guides);
  }

  /** @param {number[]} point */
  #angle([x, y], { altKey, shiftKey }) {
    const [cx, cy] = middleOf(present(this.#drag).from);
    const angle = (Math.atan2(x - cx, cy - y) * 180) / Math.PI;
    const step = Math.round(angle / 15) * 15;
    return shiftKey || (!altKey && Math.abs(step - angle) < 3) ? step : Math.round(angle);
  }

  /** A piece of the present picture follows the pointer, until the true one is drawn. Resizing would distort it. */
  #makeGhost() {
    const [{ handle }, { width, height, bleed }] = [present(this.#drag), this.#picture];
    const href = this.face.node.querySelector("img")?.src;
    if (!href || (handle && handle !== "turn")) return;
    const box = { x: -bleed, y: -bleed, width: width + 2 * bleed, height: height + 2 * bleed };
    const outlines = [...this.#marks.querySelectorAll("polygon.chosen:not(.fixed)")].map((mark) => mark.cloneNode());
    const clip = svg("clipPath", { id: "ghost-clip" }, ...outlines);
    this.#ghost.replaceChildren(clip, svg("image", { class: "ghost", href, "clip-path": "url(#ghost-clip)", ...box }));
  }

  /** Finds the gap of a stack that the pointer is at, and gives a line to show it. */
  #aim(point) {
    const { layout, selected } = this.view;
    const outside = (index) => !layout.isWithin(index, selected);
    const deepInside = (place) => {
      const [left, top, right, bottom] = boundsOf(frameOf(place), place.parent);
      const margin = place.node === layout.stackOf(selected) ? 0 : Math.min(right - left, bottom - top) * 0.3;
      return (
        contains(place, point) &&
        point[0] > left + margin &&
        point[0] < right - margin &&
        point[1] > top + margin &&
        point[1] < bottom - margin
      );
    };
    const under = layout.places.findLast(
      (place) => layout.isStack(place.node) && outside(place.node) && deepInside(place),
    );
    const stack = under ?? present(layout.placeOf(layout.stackOf(selected)));
    const axis = layout.nodes[stack.node].attributes["data-stack"].value === "row" ? 0 : 1;
    const drawn = (index) => layout.places.find(({ node }) => layout.isWithin(node, index));
    const siblings = layout
      .childrenOf(stack.node)
      .filter((index) => index !== selected && !layout.isBackdrop(index) && drawn(index))
      .map((index) => ({ index, place: present(drawn(index)) }))
      .map(({ index, place }) => ({ index, bounds: boundsOf(frameOf(place), place.parent) }));
    const next = siblings.find(({ bounds }) => (bounds[axis] + bounds[axis + 2]) / 2 > point[axis]);
    present(this.#drag).gap = { parent: stack.node, before: next?.index ?? null };
    const line = boundsOf(frameOf(stack), stack.parent);
    line[axis] = line[axis + 2] = next?.bounds[axis] ?? siblings.at(-1)?.bounds[axis + 2] ?? line[axis];
    return [svg("line", { class: "gap", x1: line[0], y1: line[1], x2: line[2], y2: line[3] })];
  }

  #release() {
    const [drag, { view }] = [this.#drag, this];
    this.#drag = null;
    if (!drag) return;
    if (!drag.moved) return drag.handle || (drag.adds ? view.toggle(view.selected) : view.select(drag.hit));
    if (view.selection.length > 1) view.several.shift(drag.by);
    else if (drag.gap) view.move(view.selected, drag.gap.parent, drag.gap.before);
    else view.place(drag.frame);
  }

  #cancel() {
    this.#drag = null;
    this.#draw();
  }

  #pressed(event) {
    const [{ view }, nudge] = [this, NUDGES[event.key]];
    if (event.key === "Escape" && this.#drag) this.#cancel();
    else if (view.selected < 0) return;
    else if (nudge) view.nudge(nudge, event.shiftKey ? 5 : event.altKey ? 0.1 : 0.5);
    else if (!view.pressed(event)) return;
    event.preventDefault();
  }
}
