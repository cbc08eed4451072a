// Charts each field of each deck, with the odds of drawing every value.

import { Keyed, capital, counted, find, html, redraw, say } from "./dom.js";
import { Latest, get, viewOf } from "./server.js";

const FIRST_ROWS = 12;
const MOST_COLUMNS = 10;

/** Rounding must not turn a long shot into never, or a near thing into always. */
function percent(chance = 0) {
  if (chance === 0) return "–";
  if (chance < 0.005) return "<1%";
  return chance < 1 && chance >= 0.995 ? ">99%" : `${Math.round(chance * 100)}%`;
}

/** A colour's code says little, so its bar is drawn in it. */
function bar(cards, most, label = "") {
  const node = html("span.bar");
  if (/^(#|rgb|hsl)/.test(label)) node.style.backgroundColor = label;
  node.style.setProperty("--share", cards / most);
  return node;
}

const head = (scope, text) => html("th", { scope, dir: "auto" }, text);

/** Words read best beside bars that lie down. */
function rows(shares, most) {
  const body = shares.map(({ label, cards, at_least: odds }) =>
    html(
      "tr",
      {},
      head("row", label),
      html("td.plot", {}, html("div", {}, bar(cards, most, label), html("b", {}, cards))),
      html("td", {}, percent(odds[0])),
      html("td", {}, percent(odds[1])),
    ),
  );
  const heads = ["Value", "Cards", "1+", "2+"].map((text) => head("col", text));
  return html("table.rows", {}, html("thead", {}, html("tr", {}, ...heads)), html("tbody", {}, ...body));
}

/** Numbers stand in order along an axis, where a whole number that no card has leaves a gap. */
function columns(shares, most) {
  const line = (title, cell) => html("tr", {}, head("row", title), ...shares.map(cell));
  return html(
    "table.columns",
    {},
    line("Cards", ({ cards }) => html("td.plot", {}, html("b", {}, cards), bar(cards, most))),
    line("Value", ({ label }) => head("col", label)),
    line("1+", ({ at_least: odds }) => html("td", {}, percent(odds[0]))),
    line("2+", ({ at_least: odds }) => html("td", {}, percent(odds[1]))),
  );
}

function withGaps(shares) {
  const byNumber = new Map(shares.map((share) => [Number(share.label), share]));
  const numbers = [...byNumber.keys()];
  const span = numbers.at(-1) - numbers[0] + 1;
  if (byNumber.size < shares.length || !numbers.every(Number.isInteger) || span > MOST_COLUMNS) return shares;
  const none = (number) => ({ label: String(number), cards: 0, at_least: [] });
  return Array.from({ length: span }, (_, step) => byNumber.get(numbers[0] + step) ?? none(numbers[0] + step));
}

class Chart {
  #body = html("div");
  #more = html("button.quiet");
  node = html("figure.chart", {}, this.#body, this.#more);
  #whole = false;

  show(distribution) {
    const { field, shares, blank, mean } = distribution;
    const upright = mean !== null && shares.length <= MOST_COLUMNS;
    const long = !upright && shares.length > FIRST_ROWS + 2;
    const shown = long && !this.#whole ? shares.slice(0, FIRST_ROWS) : shares;
    const most = Math.max(1, ...shares.map((share) => share.cards));
    const facts = [mean !== null && `mean ${+mean.toFixed(2)}`, blank && `${blank} blank`].filter(Boolean);
    const title = capital(field.replaceAll("_", " "));
    redraw(this.#body, [distribution, this.#whole], () => [
      html("header", {}, html("h3", {}, title), html("span.muted", {}, facts.join(" · "))),
      html("div.scrolls", {}, upright ? columns(withGaps(shares), most) : rows(shown, most)),
    ]);
    this.#more.hidden = !long;
    say(this.#more, this.#whole ? "Show fewer" : `Show all ${shares.length}`);
    this.#more.onclick = () => {
      this.#whole = !this.#whole;
      this.show(distribution);
    };
  }
}

function deckPart() {
  const [title, facts, charts] = [html("h2", { dir: "auto" }), html("span.muted"), html("div.charts")];
  const keyed = new Keyed(
    charts,
    ({ field }) => field,
    () => new Chart(),
  );
  const show = (deck) => {
    const odds = deck.hand ? `odds in a hand of ${deck.hand}` : "too few for such a hand";
    say(title, deck.title || deck.name);
    say(facts, [counted(deck.cards, "card"), counted(deck.designs, "design"), odds].filter(Boolean).join(" · "));
    keyed.show(deck.fields);
  };
  return { node: html("section.group", {}, html("header", {}, title, facts), charts), show };
}

export class Statistics {
  node = find("#statistics");
  items = [];

  /** @param {import("./types.js").App} app */
  constructor({ settings, refresh }) {
    this.settings = settings;
    const decks = new Keyed(find(".groups", this.node), ({ name }) => name, deckPart);
    const empty = find(".empty", this.node);
    const retry = find("button", empty);
    retry.onclick = () => {
      this.figures.forget();
      refresh();
    };
    this.figures = new Latest(
      (query) => get("/api/stats", query),
      (answer, error) => {
        decks.show(answer?.decks.filter((deck) => deck.cards > 0) ?? []);
        empty.hidden = decks.parts.size > 0;
        retry.hidden = !error;
        say(find("p", empty), error ? capital(error.message) : "This game has no decks to count.");
      },
    );
  }

  /** @param {import("./types.js").Catalogue} catalogue */
  show({ state }) {
    this.figures.ask({ ...viewOf(this.settings), hand: this.settings.handSize }, state);
  }
}
