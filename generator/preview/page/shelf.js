// The bundled games in; their covers out, each a link to printing it.

import { find, html, icon } from "./dom.js";

export function playersOf(players) {
  if (!players) return "";
  const { least, most } = players;
  return least === most ? `${least} player${least === 1 ? "" : "s"}` : `${least}–${most} players`;
}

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
