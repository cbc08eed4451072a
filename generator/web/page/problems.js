// Shows a problem as a place, a message and a hint, and lists them all.

import { capital, counted, find, html, redraw, say } from "./dom.js";

const MOST_LISTED = 300;

/** @param {import("./types.js").Problem} problem */
export const placeOf = ({ file, line }) => [file, line].filter(Boolean).join(":");

/** Hints are written for a text editor. Where the editor's page has a way of its own, it is named instead. */
export function hintOf({ code = "", hint = "" }) {
  if (!hint || !document.body.matches(".editor")) return hint;
  if (code === "unused-field" && hint.includes("{{"))
    return "under Cards, put it on the card, mark it as a note, or delete it";
  return hint.startsWith("paths start") ? "upload it, or drop it on the card" : hint;
}

export const errorsOf = (problems) => problems.filter((problem) => problem.severity === "error");

export const errorsFirst = (problems) => problems.toSorted((a, b) => a.severity.localeCompare(b.severity));

/** @param {import("./types.js").Problem} problem */
export function problemItem(problem, ...more) {
  const { severity, code, message, hint, side, field, cards } = problem;
  const about = [cards && `on ${cards.length} cards`, side && `on the ${side}`, field && `in “${field}”`].filter(
    Boolean,
  );
  return html(
    `li.problem.${severity === "error" ? "error" : "warning"}`,
    {},
    html(
      "div.where",
      {},
      html("b", {}, capital(severity)),
      about.length > 0 && html("span", {}, about.join(", ")),
      problem.file && html("code", {}, placeOf(problem)),
      html("span.code", {}, code),
    ),
    html("p", {}, capital(message)),
    hint && html("p.hint", {}, `Hint: ${hintOf(problem)}`),
    ...more,
  );
}

export class Problems {
  node = find("#problems");
  items = [];

  /** @param {import("./types.js").App} app */
  constructor({ settings }) {
    this.settings = settings;
  }

  /** @param {import("./types.js").Catalogue} catalogue */
  show(catalogue) {
    const { problems, settled } = catalogue.state;
    this.items = catalogue.pieces.filter((piece) => piece.problems.length);
    const placed = new Map();
    for (const { key, name, problems } of this.items) {
      for (const problem of problems) if (!placed.has(problem)) placed.set(problem, [problem, key, name]);
    }
    const onPieces = [...placed.values()];
    const general = problems.filter((problem) => !placed.has(problem)).map((problem) => [problem]);
    redraw(find(".groups", this.node), [general, onPieces], () => [
      this.#list("In the game", general),
      this.#list("On pieces", onPieces),
    ]);
    const empty = find(".empty", this.node);
    empty.hidden = problems.length > 0;
    say(empty, settled ? "No problems. This game is ready to print." : "Checking…");
  }

  #list(title, entries) {
    if (!entries.length) return null;
    const sorted = entries.toSorted(([a], [b]) => a.severity.localeCompare(b.severity));
    const items = sorted.slice(0, MOST_LISTED).map(([problem, open, name]) => {
      const button = open && html("button", {}, `Show ${name}`);
      button?.addEventListener("click", () => this.settings.set({ open }));
      return problemItem(problem, button);
    });
    const rest = entries.length - items.length;
    return html(
      "section.group",
      {},
      html("header", {}, html("h2", {}, title), html("span.muted", {}, counted(entries.length, "problem"))),
      html("ul.problems", {}, ...items),
      rest > 0 && html("p.muted", {}, `and ${rest} more, which printplay check lists`),
    );
  }
}
