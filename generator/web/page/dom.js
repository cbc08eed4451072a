// Builds and updates the page's nodes. Text only ever becomes text nodes, so nothing in a game can be markup.

/** @type {(selector: string, within?: ParentNode) => any} */
export const find = (selector, within = document) => within.querySelector(selector);

/** @type {(selector: string, within?: ParentNode) => any[]} */
export const findAll = (selector, within = document) => [...within.querySelectorAll(selector)];

/** @type {<T>(value: T | null | undefined) => T} For what the code around it has made sure of. */
export function present(value) {
  if (value === null || value === undefined) throw new TypeError("a value is missing");
  return value;
}

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name.slice("on".length), value);
    else if (value !== null && value !== undefined) node.setAttribute(name, value);
  }
  node.append(...children.filter((child) => child || child === 0));
  return node;
}

/**
 * `html("p.muted", { onclick }, "text")`. Null attributes, and children that are null, false or empty, are left out.
 * @param {string} kind
 * @param {Record<string, unknown>} attributes
 * @returns {any}
 */
export function html(kind, attributes = {}, ...children) {
  const [tag, ...classes] = kind.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.className = classes.join(" ");
  return fill(node, attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export const icon = (name) => svg("svg", { class: "icon", "aria-hidden": true }, svg("use", { href: `#i-${name}` }));

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count.toLocaleString("en-GB")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** Writing the same text again would drop a reader's selection and make a live region repeat itself. */
export function say(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

const drawnFrom = new WeakMap();

/** Fills `node` with what `draw` returns, unless it was last filled from equal `data`. */
export function redraw(node, data, draw) {
  const signature = JSON.stringify(data);
  if (drawnFrom.get(node) === signature) return;
  drawnFrom.set(node, signature);
  node.replaceChildren(...draw(data).filter(Boolean));
}

/** Gives a select its `[value, label]` pairs, and shows `chosen` or else the first. */
export function offer(select, pairs, chosen) {
  redraw(select, pairs, () => pairs.map(([value, label]) => html("option", { value }, label)));
  select.selectedIndex = Math.max(
    0,
    pairs.findIndex(([value]) => value === chosen),
  );
}

/** Children that outlive updates. `make` returns a part: a `node`, and a `show` that takes its item. */
export class Keyed {
  parts = new Map();

  constructor(parent, keyOf, make) {
    this.parent = parent;
    this.keyOf = keyOf;
    this.make = make;
  }

  /** `parentOf` shares the children out by their index, in runs. */
  show(items, parentOf = (_index) => this.parent) {
    const focused = /** @type {HTMLElement} */ (document.activeElement);
    const before = this.parts;
    const keys = items.map(this.keyOf);
    this.parts = new Map(keys.map((key, index) => [key, before.get(key) ?? this.make(items[index])]));
    for (const [key, part] of before) if (!this.parts.has(key)) part.node.remove();
    let parent, next;
    [...this.parts.values()].forEach(({ node }, index) => {
      if (parent !== parentOf(index)) [parent, next] = [parentOf(index), parentOf(index).firstChild];
      if (node === next) next = next.nextSibling;
      else parent.insertBefore(node, next);
    });
    for (const [index, item] of items.entries()) this.parts.get(keys[index]).show(item);
    // A node loses focus when it is moved.
    if (focused !== document.activeElement && focused?.isConnected) focused.focus({ preventScroll: true });
  }
}
