// Shows the bundled games' covers, each with a link to printing it.

import { find, html, icon } from "./dom.js";

/** From a range as it is written, such as "2-4". */
export const playersOf = (range) => (range ? `${range.replace("-", "–")} player${range === "1" ? "" : "s"}` : "");

export function gameCover({ name, title, players, cover: picture }, ...buttons) {
  const link = (view) => `#${new URLSearchParams({ game: name, view })}`;
  const print = html(
    "a.button.primary",
    { href: link("print"), "aria-label": `Print ${title}` },
    icon("down"),
    "Print",
  );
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
      ...(buttons.length ? buttons : [print]),
      html("a.button", { href: link("pieces"), "aria-label": `Look inside ${title}` }, "Look inside"),
    ),
  );
}

export function showGames(games) {
  find("#shelf .covers").replaceChildren(...games.map((game) => gameCover(game)));
}
