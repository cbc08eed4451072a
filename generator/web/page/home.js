// The bundled games in; their covers out, each a link to printing it.

import { find, html, icon } from "./dom.js";

/** From a range as it is written, such as "2-4". */
export const playersOf = (range) => (range ? `${range.replace("-", "–")} player${range === "1" ? "" : "s"}` : "");

function cover({ name, title, players, cover: picture }) {
  const link = (view) => `#${new URLSearchParams({ game: name, view })}`;
  return html(
    "li",
    {},
    html(
      "a.cover",
      { href: link("pieces"), tabindex: -1, "aria-hidden": true },
      html("span.card", {}, picture && html("img", { src: `${picture}?width=480`, alt: "", loading: "lazy" })),
    ),
    html("h2", {}, title),
    html("p.muted", {}, playersOf(players)),
    html(
      "div.row",
      {},
      html("a.button.primary", { href: link("print"), "aria-label": `Print ${title}` }, icon("down"), "Print"),
      html("a.button", { href: link("pieces"), "aria-label": `Look inside ${title}` }, "Look inside"),
    ),
  );
}

export function stock(games) {
  find("#shelf .covers").replaceChildren(...games.map(cover));
}
