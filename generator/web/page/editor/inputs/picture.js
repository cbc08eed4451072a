// Lets a picture be dropped, chosen from the game's own, and positioned within its frame.

import { html, say } from "../../dom.js";
import { Latest } from "../../server.js";
import { acceptDrops, button, fileButton, openDialog, tool } from "../form.js";

const NUDGES = { ArrowLeft: [-5, 0], ArrowRight: [5, 0], ArrowUp: [0, -5], ArrowDown: [0, 5] };

async function pickPicture(store, chosen) {
  const { pictures } = await store.request("pictures");
  const tiles = pictures.map(({ name, picture }) => {
    const onclick = () => {
      dialog.close();
      chosen(name);
    };
    return html(
      "button",
      { onclick },
      html("img", { src: `${picture}?width=160`, alt: "", loading: "lazy" }),
      html("span", {}, name),
    );
  });
  const content = tiles.length
    ? html("div.icons.pictures", {}, ...tiles)
    : html("p.muted", {}, "The game has no pictures yet.");
  const dialog = openDialog("The game’s pictures", ".wide", content);
}

/** Calls `shown` with the address of a picture of the game, or with nothing. */
function thumbnails(store, shown) {
  const found = new Latest(
    (query) => (query.name ? store.request("pictures", query) : Promise.resolve({ pictures: [] })),
    (answer) => shown(answer?.pictures[0] && `${answer.pictures[0].picture}?width=320`),
  );
  return (name) => found.ask({ name });
}

/** @returns {import("../types.js").InputMaker} */
export function pictureInput(store) {
  return (commit) => {
    const [image, name] = [html("img", { alt: "", hidden: true }), html("span.name")];
    const load = thumbnails(store, (src) => {
      image.hidden = !src;
      if (src) image.src = src;
    });
    const display = (value) => {
      say(name, value || "Drop a picture here");
      name.classList.toggle("muted", !value);
      remove.hidden = !value;
      load(value);
    };
    const choose = (value) => {
      display(value);
      commit(value);
    };
    const upload = async (file) => {
      const added = await store.upload("picture", file);
      if (added) choose(added);
    };
    const remove = tool("close", "Remove the picture", () => choose(null));
    const buttons = [
      fileButton("Upload", "image/*", upload, ".quiet"),
      button(null, "Choose", () => pickPicture(store, choose), ".quiet"),
    ];
    const node = html("div.dropzone", {}, image, html("div", {}, name, html("div.cluster", {}, ...buttons)), remove);
    acceptDrops(node, upload);
    return { node, display };
  };
}

/**
 * Its value is `{picture, focus}`, and it commits the focus: the point that cropping keeps, such as "30% 20%".
 * @returns {import("../types.js").InputMaker}
 */
export function focusInput(store) {
  return (commit) => {
    let point = [50, 50];
    const [image, marker] = [html("img", { alt: "", draggable: false }), html("span.marker")];
    const node = html("div.focus", { tabindex: 0, "data-own-keys": "" }, image, marker);
    const load = thumbnails(store, (src) => src && image.setAttribute("src", src));
    const place = (x, y) => {
      point = [x, y].map((share) => Math.round(Math.min(100, Math.max(0, share))));
      Object.assign(marker.style, { left: `${point[0]}%`, top: `${point[1]}%` });
    };
    const move = (x, y) => {
      place(x, y);
      commit(`${point[0]}% ${point[1]}%`);
    };
    const follow = (event) => {
      const box = image.getBoundingClientRect();
      move((100 * (event.clientX - box.left)) / box.width, (100 * (event.clientY - box.top)) / box.height);
    };
    node.onpointerdown = (event) => {
      node.setPointerCapture(event.pointerId);
      follow(event);
    };
    node.onpointermove = (event) => node.hasPointerCapture(event.pointerId) && follow(event);
    node.onkeydown = (event) => {
      if (!NUDGES[event.key]) return;
      event.preventDefault();
      move(point[0] + NUDGES[event.key][0], point[1] + NUDGES[event.key][1]);
    };
    const display = ({ picture, focus }) => {
      const text = String(focus ?? "");
      const [x, y] = text.match(/[\d.]+(?=%)/g)?.map(Number) ?? [];
      const side = (low, high) => (text.includes(low) ? 0 : text.includes(high) ? 100 : 50);
      place(x ?? side("left", "right"), y ?? side("top", "bottom"));
      load(picture);
    };
    return { node, display };
  };
}
