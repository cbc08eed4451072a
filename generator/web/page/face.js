// Shows one face or page, cut to its outline and with its guides.

import { find, html, redraw, svg } from "./dom.js";

const WIDTHS = [160, 240, 320, 480, 640, 960, 1280, 1920, 2560];

/** Small type on a tile needs more pixels than the screen has. A large picture does not, and would be slow. */
function pixelsFor(width) {
  const needed = width * Math.max(devicePixelRatio, width > 320 ? 1 : 1.5);
  return WIDTHS.find((each) => each >= needed) ?? Math.max(...WIDTHS);
}

/** The id of a clip path that every face of this shape shares. */
function clipOf({ outline, width, height, bleed }) {
  const transform = `scale(${1 / (width + 2 * bleed)} ${1 / (height + 2 * bleed)}) translate(${bleed} ${bleed})`;
  const definitions = find("#definitions");
  const clips = [...definitions.querySelectorAll("clipPath")];
  const path = svg("path", { d: outline, transform });
  const known = clips.find((clip) => clip.firstChild.isEqualNode(path));
  if (known) return known.id;
  const id = `clip-${clips.length}`;
  definitions.append(svg("clipPath", { id, clipPathUnits: "objectBoundingBox" }, path));
  return id;
}

/** The safe line suits any shape: it is the inner edge of a wide stroke along the outline, with the rest masked. */
function guides({ outline: d, width, height, bleed, safe }) {
  const box = { x: -bleed, y: -bleed, width: width + 2 * bleed, height: height + 2 * bleed };
  const id = `safe-${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;
  const line = Math.max(width, height) / 200;
  const inside = svg("path", { d, fill: "white", stroke: "black", "stroke-width": Math.max(0, 2 * safe - line) });
  return svg(
    "svg",
    { class: "guides", viewBox: Object.values(box).join(" "), "aria-hidden": true },
    svg("mask", { id, maskUnits: "userSpaceOnUse", ...box }, inside),
    svg("path", { class: "bleed", d: `${d} M${box.x} ${box.y}h${box.width}v${box.height}H${box.x}z` }),
    svg("path", { class: "safe", d, mask: `url(#${id})`, "stroke-width": 2 * safe + line }),
    svg("path", { class: "trim", d }),
  );
}

/** Blank card, under the picture. Its shadow is faint strokes, as blurring every tile makes scrolling dear. */
function stock({ outline: d, width, height, bleed }) {
  const viewBox = `${-bleed} ${-bleed} ${width + 2 * bleed} ${height + 2 * bleed}`;
  const shadows = [2, 4, 6].map((pixels) => svg("path", { class: "shadow", d, "stroke-width": pixels }));
  return svg("svg", { class: "stock", viewBox, "aria-hidden": true }, ...shadows, svg("path", { d }));
}

export class Face {
  node = html("div.face");
  /** @type {string} The address of what it should show, which can be newer than the rest of its face. */
  picture;
  /** @type {string | null} */
  failed = null;
  #shown = { picture: "", pixels: 0 };
  #near = false;
  /** @type {HTMLImageElement | null} */
  #image = null;
  #overlay = html("div");

  constructor(pictures) {
    this.pictures = pictures;
    this.node.append(this.#overlay);
    pictures.watch(this);
  }

  /** Whether it shows a picture that is no longer the right one. */
  get outdated() {
    return Boolean(this.#image) && this.#shown.picture !== this.picture;
  }

  /** @param {import("./types.js").Picture} face */
  show(face, label = "") {
    this.label = label;
    if (this.#image) this.#image.alt = label;
    if (face === this.face) return;
    this.face = face;
    this.picture = face.picture;
    const bleed = 2 * (face.bleed ?? 0);
    const ratio = (face.width + bleed) / (face.height + bleed);
    if (ratio !== this.ratio) this.node.style.setProperty("--ratio", ratio);
    this.ratio = ratio;
    this.node.classList.toggle("page", !face.outline);
    if (this.#near) this.#dress();
    this.pictures.review();
  }

  approach(near) {
    this.#near = near;
    this.node.classList.toggle("near", near);
    if (near) this.#dress();
    else this.failed = null;
  }

  needs(width) {
    const { picture } = this;
    if (!picture || picture === this.failed) return false;
    return picture !== this.#shown.picture || pixelsFor(width) > this.#shown.pixels;
  }

  /** The old picture stays until the new one can be painted, so nothing flashes. */
  async load(width, priority) {
    const wanted = { picture: this.picture, pixels: pixelsFor(width) };
    const image = html("img", { alt: this.label, fetchpriority: priority, draggable: false });
    // Someone is waiting to see an edit. A BMP is far quicker to make, and needs no frame in which to be unpacked.
    const edited = this.outdated;
    image.src = `${edited ? wanted.picture.replace(/png$/, "bmp") : wanted.picture}?width=${wanted.pixels}`;
    try {
      await (edited ? new Promise((onload, onerror) => Object.assign(image, { onload, onerror })) : image.decode());
    } catch {
      this.failed = wanted.picture;
      this.node.dispatchEvent(new Event("picturemissing", { bubbles: true }));
      return;
    }
    this.#shown = wanted;
    if (this.#image) this.#image.replaceWith(image);
    else this.node.prepend(image);
    this.#image = image;
  }

  #dress() {
    const { picture, ...shape } = this.face;
    redraw(this.#overlay, shape, () => {
      this.node.style.setProperty("--cut", shape.outline ? `url(#${clipOf(shape)})` : "none");
      return shape.outline ? [stock(shape), guides(shape)] : [];
    });
  }
}
