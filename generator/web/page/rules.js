// Shows the pages of the rulebook and the reference, each document with its words and its PDF.

import { pagesOf } from "./catalogue.js";
import { Keyed, capital, counted, find, html, icon, redraw, say } from "./dom.js";
import { Group } from "./group.js";
import { downloadName } from "./print.js";
import { download, viewOf } from "./server.js";
import { TileFocus } from "./tile_focus.js";

/** @param {import("./types.js").App} app */
function documentPart({ settings, pictures }) {
  const group = new Group(pictures);
  const [button, status] = [html("button", {}, icon("down"), "PDF"), html("span.muted", { role: "status" })];
  const words = html("div.page-text", { dir: "auto" });
  find("header", group.node).append(html("span.spring"), status, button);
  group.node.append(html("details.as-text", {}, html("summary", {}, "Read as text"), words));
  const show = (document) => {
    const { name, title, pieces, state } = document;
    group.show(document);
    const texts = pieces.map((page) => [page.name, page.faces.front.text]);
    redraw(words, texts, () => texts.flatMap(([page, text]) => [html("h3", {}, page), html("p", {}, text)]));
    button.ariaLabel = `Download the PDF of the ${title}`;
    button.onclick = async () => {
      const order = { ...viewOf(settings), only: [name], file: `${name}.pdf` };
      const saved = download("/api/pdf", order, downloadName(state.game.name, order, state.print.paper, order.file));
      say(status, await saved.then(() => "").catch((error) => capital(error.message)));
    };
  };
  return { node: group.node, show };
}

export class Rules {
  node = find("#rules");
  items = [];

  /** @param {import("./types.js").App} app */
  constructor(app) {
    this.groups = new Keyed(
      find(".groups", this.node),
      (group) => group.name,
      () => documentPart(app),
    );
    this.focus = new TileFocus(this.node, (open) => app.settings.set({ open }));
  }

  /** @param {import("./types.js").Catalogue} catalogue */
  show({ state }) {
    const groups = state.documents.map(({ name, title, pages }) => {
      const heading = title || capital(name);
      const facts = counted(pages.length, "page");
      return { name, state, title: heading, facts, pieces: pagesOf(name, heading, pages) };
    });
    this.items = groups.flatMap((group) => group.pieces);
    this.focus.across(() => this.groups.show(groups));
    find(".empty", this.node).hidden = groups.length > 0 || !state.settled;
  }
}
