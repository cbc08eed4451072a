// Offers looks for one side of a deck, each drawn with the deck's own cards.

import { capital, html } from "../../dom.js";
import { Face } from "../../face.js";
import { button, openDialog } from "../form.js";

const GROUPS = {
  layouts: ["Layouts to rearrange", "Made for this deck’s fields. Everything on them can be moved and restyled."],
  "built-in": [
    "Ready-made looks",
    "They find a place for every field by themselves. Some of their parts are worked out, and stay as they are.",
  ],
  own: ["This game’s templates", ""],
};

/** @param {import("../types.js").EditorApp} app */
export async function openGallery({ store, pictures }, face, current) {
  const body = html("div", {}, html("p.muted", { role: "status" }, "Drawing your cards…"));
  const dialog = openDialog(face.side === "back" ? "A look for the backs" : "Choose a look", ".widest", body);
  const choose = ({ template = null, layout = null }) => {
    dialog.close();
    store.act({ type: "choose-look", deck: face.deck, side: face.side, template, layout });
  };
  const tile = (look) => {
    const faces = look.faces.map((picture) => {
      const shown = new Face(pictures);
      shown.show(picture);
      return shown.node;
    });
    const attributes = { onclick: () => choose(look), title: look.about, "aria-pressed": look.template === current };
    return html("button.look", attributes, html("span.pair-of", {}, ...faces), look.title);
  };
  const { looks, message } = await store.request("looks", { face }).catch((error) => error);
  if (!looks) return body.replaceChildren(html("p.notice", {}, capital(message)));
  const sections = Object.entries(GROUPS).map(([group, [title, about]]) => {
    const tiles = looks.filter((look) => look.group === group).map(tile);
    return (
      tiles.length > 0 &&
      html("section", {}, html("h3", {}, title, " ", html("span.muted", {}, about)), html("div.looks", {}, ...tiles))
    );
  });
  const none =
    face.side === "back" &&
    current &&
    html(
      "p.backless",
      {},
      button(null, "Print no backs", () => choose({})),
    );
  body.replaceChildren(...[none, ...sections].filter(Boolean));
}
