// Problems in; each as a place, a message and a hint out, and the view that lists them all.

import { capital, counted, find, html, redraw, say } from "./dom.js";

const MOST_LISTED = 300;

export const placeOf = ({ file, line }) => [file, line].filter(Boolean).join(":");

export const errorsOf = (problems) => problems.filter((problem) => problem.severity === "error");

export function problemItem(problem, ...more) {
  const { severity, code, message, hint } = problem;
  return html(
    `li.problem.${severity === "error" ? "error" : "warning"}`,
    {},
    html(
      "div.where",
      {},
      html("b", {}, capital(severity)),
      problem.file && html("code", {}, placeOf(problem)),
      html("span.code", {}, code),
    ),
    html("p", {}, capital(message)),
    hint && html("p.hint", {}, `Hint: ${hint}`),
    ...more,
  );
}

export class Problems {
  node = find("#problems");
  items = [];

  constructor({ settings }) {
    this.settings = settings;
  }

  show(catalogue) {
    const { problems, settled } = catalogue.state;
    this.items = catalogue.pieces.filter((piece) => piece.problems.length);
    const onPieces = this.items.flatMap((piece) => piece.problems.map((it) => [it, piece.key, piece.name]));
    const placed = new Set(onPieces.map(([problem]) => problem));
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
    const errorsFirst = entries.toSorted(([a], [b]) => a.severity.localeCompare(b.severity));
    const items = errorsFirst.slice(0, MOST_LISTED).map(([problem, open, name]) => {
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
