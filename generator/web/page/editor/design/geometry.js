// Turns what the pointer does to a box into the attributes that say so. Lengths are in the parent's units.

/** @typedef {import("../types.js").Matrix} Matrix */
/** @typedef {{x: number, y: number, width: number, height: number, angle: number}} Frame A box, turned about its middle. */

const BOXED = ["rect", "image", "use", "icon"];
const PLACING = ["x", "y", "cx", "cy", "d", "points", "data-box", "transform"];
const SIZING = ["width", "height", "r", "data-box", "data-width", "data-height"];

export const tidy = (number, digits = 2) => String(Number(number.toFixed(digits)));

/** @type {(matrix: Matrix, point: number[]) => number[]} */
export const apply = ([a, b, c, d, e, f], [x, y]) => [a * x + c * y + e, b * x + d * y + f];

/** @type {(matrix: Matrix) => Matrix} */
export function invert([a, b, c, d, e, f]) {
  const scale = a * d - b * c;
  return [d / scale, -b / scale, -c / scale, a / scale, (c * f - d * e) / scale, (b * e - a * f) / scale];
}

/** @type {(outer: Matrix, inner: Matrix) => Matrix} */
export function compose(outer, [a, b, c, d, e, f]) {
  const [p, q, r, s] = outer;
  const [x, y] = apply(outer, [e, f]);
  return [p * a + r * b, q * a + s * b, p * c + r * d, q * c + s * d, x, y];
}

/** @type {(matrix: Matrix) => number} */
export const scaleOf = ([a, b]) => Math.hypot(a, b);

export const middleOf = ({ x, y, width, height }) => [x + width / 2, y + height / 2];

/** @type {(frame: Frame) => Matrix} From the unit square to the frame. */
export function frameMatrix(frame) {
  const [cos, sin] = [Math.cos, Math.sin].map((ratio) => ratio((frame.angle * Math.PI) / 180));
  const [width, height] = [frame.width || 1e-6, frame.height || 1e-6];
  return compose(
    [cos, sin, -sin, cos, middleOf(frame)[0], middleOf(frame)[1]],
    [width, 0, 0, height, -width / 2, -height / 2],
  );
}

/** @type {(place: import("../types.js").NodePlace) => Frame} */
export function frameOf({ box: [x, y, across, down], matrix, parent }) {
  const own = compose(invert(parent), matrix);
  const [width, height] = [across * Math.hypot(own[0], own[1]), down * Math.hypot(own[2], own[3])];
  const [left, top] = apply(own, [x + across / 2, y + down / 2]);
  return {
    x: left - width / 2,
    y: top - height / 2,
    width,
    height,
    angle: (Math.atan2(own[1], own[0]) * 180) / Math.PI,
  };
}

/** Moved by millimetres across and down the card. */
export function shifted(frame, parent, by) {
  const [[x, y], [x0, y0]] = [by, [0, 0]].map((point) => apply(invert(parent), point));
  return { ...frame, x: frame.x + x - x0, y: frame.y + y - y0 };
}

/** On the card, clockwise from the top left. */
export const cornersOf = (frame, parent) =>
  [
    [0, 0],
    [1, 0],
    [1, 1],
    [0, 1],
  ].map((corner) => apply(compose(parent, frameMatrix(frame)), corner));

/** `[left, top, right, bottom]` on the card. */
export function boundsOf(frame, parent) {
  const [xs, ys] = [0, 1].map((axis) => cornersOf(frame, parent).map((corner) => corner[axis]));
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
}

/**
 * `slack` makes a hairline wide enough to hit.
 * @param {import("../types.js").NodePlace} place
 */
export function contains({ box: [x, y, width, height], matrix }, point, slack = 0.5) {
  const [[across, down], reach] = [apply(invert(matrix), point), slack / scaleOf(matrix)];
  const within = (at, start, size) => Math.abs(at - start - size / 2) <= Math.max(size / 2, reach);
  return within(across, x, width) && within(down, y, height);
}

/** Drags the edges that `handle` names, each of its two numbers being 0, 0.5 or 1, to `point`. */
export function resized(frame, handle, point, keepShape) {
  const inside = apply(invert(frameMatrix(frame)), point);
  const sides = [frame.width || 1e-6, frame.height || 1e-6];
  let scales = handle.map((at, axis) =>
    at === 0.5 ? 1 : Math.max(at ? inside[axis] : 1 - inside[axis], 0.2 / sides[axis]),
  );
  if (keepShape) scales = Array(2).fill(Math.max(...scales.filter((_, axis) => handle[axis] !== 0.5)));
  const middle = handle.map((at, axis) => (at === 0.5 ? 0.5 : at ? scales[axis] / 2 : 1 - scales[axis] / 2));
  const [[x, y], width, height] = [apply(frameMatrix(frame), middle), sides[0] * scales[0], sides[1] * scales[1]];
  return { x: x - width / 2, y: y - height / 2, width, height, angle: frame.angle };
}

/** The shift that brings the nearest of `edges` onto one of `lines`, or else the first edge onto half a millimetre. */
export function snap(edges, lines, reach) {
  let best = { shift: Math.round(edges[0] * 2) / 2 - edges[0], line: null };
  for (const line of lines) {
    for (const edge of edges) {
      const distance = Math.abs(line - edge);
      if (distance <= reach && (best.line === null || distance < Math.abs(best.shift)))
        best = { shift: line - edge, line };
    }
  }
  return best;
}

/** Whether its place is given by its own numbers, and not through a `transform`. */
function isStated({ kind, attributes }) {
  const turnedAtMost = /^(rotate\([^)]*\))?$/.test(attributes.transform?.value.trim() ?? "");
  return turnedAtMost && ([...BOXED, "ellipse", "circle"].includes(kind) || Boolean(attributes["data-box"]));
}

/**
 * What the canvas may do to a node. Whatever the template works out is left alone.
 * @param {import("../types.js").TemplateNode} node
 * @param {import("../types.js").NodePlace} place
 */
export function abilities(node, place, stacked) {
  const { kind, attributes } = node;
  const isFixed = (name) => !attributes[name] || attributes[name].source === "plain";
  const [a, b, c, d] = compose(invert(place.parent), place.matrix);
  const undistorted = Math.abs(a * c + b * d) < 1e-4 && a * d - b * c > 0;
  const sized = [...SIZING, ...(kind === "ellipse" ? ["rx", "ry"] : [])].every(isFixed);
  const placed = PLACING.every(isFixed) && kind !== "svg" && !attributes["data-backdrop"];
  const scalable = undistorted && (isStated(node) || !["text", "flowRoot"].includes(kind));
  return {
    move: placed && !stacked,
    resize: sized && placed && (stacked || scalable),
    rotate: placed && !stacked && undistorted && kind !== "icon",
    keepsShape: ["circle", "icon", "use"].includes(kind),
  };
}

function statedAttributes({ kind, attributes }, frame) {
  const { x, y, width, height, angle } = frame;
  const [cx, cy] = middleOf(frame);
  const transform = Math.abs(angle) < 0.01 ? null : `rotate(${[angle, cx, cy].map((it) => tidy(it)).join(" ")})`;
  if (attributes["data-box"]) return { "data-box": [x, y, width, height].map((it) => tidy(it)).join(" "), transform };
  if (kind === "ellipse") return { cx, cy, rx: width / 2, ry: height / 2, transform };
  return kind === "circle" ? { cx, cy, r: width / 2, transform } : { x, y, width, height, transform };
}

function transformFor({ attributes }, place, frame) {
  const before = frameOf(place);
  if (["width", "height", "angle"].every((key) => Math.abs(before[key] - frame[key]) < 1e-3)) {
    const [, x = 0, y = 0, rest = ""] =
      /^\s*(?:translate\(\s*([-\d.]+)[\s,]*([-\d.]+)?\s*\))?(.*)$/s.exec(attributes.transform?.value ?? "") ?? [];
    return `translate(${tidy(+x + frame.x - before.x)} ${tidy(+y + frame.y - before.y)}) ${rest.trim()}`.trim();
  }
  const [x, y, width, height] = place.box;
  const whole = compose(frameMatrix(frame), invert(frameMatrix({ x, y, width, height, angle: 0 })));
  const scales = [width ? frame.width / width : 1, height ? frame.height / height : 1].map((it) => tidy(it, 4));
  const parts = [
    `translate(${tidy(whole[4])} ${tidy(whole[5])})`,
    `rotate(${tidy(frame.angle)})`,
    `scale(${scales.join(" ")})`,
  ];
  return parts.filter((part) => !["rotate(0)", "scale(1 1)"].includes(part)).join(" ");
}

export const asBindings = (values) =>
  Object.fromEntries(
    Object.entries(values).map(([name, value]) => [
      name,
      value === null || typeof value === "object"
        ? value
        : { source: "plain", value: typeof value === "number" ? tidy(value) : value },
    ]),
  );

/** The attributes that put a node in `frame`. Unless `all` are wanted, those that would say the same are left out. */
export function frameAttributes(node, place, frame, all = false) {
  if (!isStated(node)) return asBindings({ transform: transformFor(node, place, frame) });
  const [before, after] = [frameOf(place), frame].map((each) => asBindings(statedAttributes(node, each)));
  const differs = (name) => before[name]?.value !== after[name]?.value;
  const settable = (name) => (node.attributes[name]?.source ?? "plain") === "plain";
  return Object.fromEntries(Object.entries(after).filter(([name]) => differs(name) || (all && settable(name))));
}

/**
 * A stack's child has only a size. Null leaves a side to the stack.
 * @param {{kind: string}} node
 * @param {{width?: number, height?: number}} size
 */
export function sizeAttributes({ kind }, { width, height }) {
  const names = BOXED.includes(kind) ? ["width", "height"] : ["data-width", "data-height"];
  const sides = [
    [names[0], width],
    [names[1], height],
  ];
  return asBindings(Object.fromEntries(sides.filter(([, side]) => side !== undefined)));
}
