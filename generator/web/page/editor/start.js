// The first screen: opens a game in this folder, or starts one that is blank, from a file, or on top of another.

import { capital, html, icon, redraw } from "../dom.js";
import { gameCover } from "../home.js";
import { errorsOf } from "../problems.js";
import { get } from "../server.js";
import { acceptDrops, button, draftSetting, fileButton, openForm } from "./form.js";
import { selectInput, textInput } from "./inputs/basic.js";
import { PdfGrid, inFormWords } from "./pdf_grid.js";

const SIZES = [
  ["poker", "Poker, 63.5 × 88.9 mm"],
  ["bridge", "Bridge, 57 × 89 mm"],
  ["mini", "Mini, 44 × 63.5 mm"],
  ["tarot", "Tarot, 70 × 121 mm"],
  ["square", "Square, 70 × 70 mm"],
];

export class Start {
  #own = html("ul.covers");
  #ownSection = html("section", {}, html("h2", {}, "Games in this folder"), this.#own);
  #visible = false;
  #shownBefore = false;

  /** @param {import("./types.js").EditorApp} app */
  constructor(app, offer) {
    this.app = app;
    this.offer = offer;
    const way = (picture, title, words, control) =>
      html("li", {}, icon(picture), html("h2", {}, title), html("p.muted", {}, words), control);
    const take = (file) => this.#fromFile(file);
    const bundled = offer.games
      .filter(({ own }) => !own)
      .map((game) => {
        const start = button(null, "House rules", () => this.#extend(game));
        start.ariaLabel = `Start house rules for ${game.title}`;
        return gameCover(game, start);
      });
    this.node = html(
      "section",
      { id: "start", hidden: true },
      html("p.brand", {}, icon("cards"), "printplay"),
      html("h1", {}, "Make a game"),
      html(
        "ul.ways",
        {},
        way(
          "plus",
          "Start from nothing",
          "One card and a design, ready to change.",
          button(null, "New game", () => this.#blank(), ".primary"),
        ),
        way(
          "upload",
          "Bring your cards",
          "Drop a spreadsheet or a print-and-play PDF here.",
          fileButton("Choose a file", ".xlsx,.ods,.csv,.tsv,.toml,.pdf", take),
        ),
      ),
      this.#ownSection,
      bundled.length > 0 &&
        html(
          "section",
          {},
          html("h2", {}, "Or change a game that comes with printplay"),
          html("ul.covers", {}, ...bundled),
        ),
    );
    acceptDrops(this.node, take);
  }

  show(visible) {
    const { settings, games, store } = this.app;
    const returned = visible && !this.#visible && this.#shownBefore;
    [this.#visible, this.#shownBefore] = [visible, this.#shownBefore || visible];
    if (!visible) return;
    store.keepToken();
    if (returned) this.#refresh();
    const own = this.offer.games.filter((game) => game.own);
    this.#ownSection.hidden = !own.length;
    const open = ({ name, title }) =>
      html(
        "a.button.primary",
        { href: `#${new URLSearchParams({ game: name })}`, "aria-label": `Edit ${title}` },
        "Edit",
      );
    redraw(this.#own, own, () => own.map((game) => gameCover(game, open(game))));
    const base = games.find(({ name }) => name === settings.get("base"));
    if (!base) return;
    settings.set({ base: "" });
    this.#extend(base);
  }

  async #refresh() {
    const { games } = await get("/api/games").catch(() => this.offer);
    this.offer.games.splice(0, this.offer.games.length, ...games);
    this.app.refresh();
  }

  #ask(heading, values, content, order = () => ({})) {
    const title = draftSetting(
      "Title",
      textInput({ autofocus: true }),
      values,
      "title",
      "It is saved in a new folder of this name.",
    );
    const dialog = openForm(heading, "Start", [title, ...content], async () => {
      const game = await this.app.store
        .request("start", { ...values, title: values.title || "My game", ...order() })
        .catch((error) => error);
      if (game instanceof Error) return { error: explained(game) };
      this.offer.games.unshift(game);
      this.app.store.imported = { game: game.name, problems: game.problems };
      this.app.settings.set({ game: game.name, view: "cards", edited: "", card: "" });
      return {};
    });
    dialog.querySelector("input").select();
    return dialog;
  }

  #blank() {
    const values = { title: "", size: "poker" };
    this.#ask("A new game", values, [draftSetting("Size of cards", selectInput(SIZES), values, "size")]);
  }

  #extend({ name, title }) {
    const about = html("p.muted", {}, `Only what you change is saved, and ${title} itself stays as it is.`);
    this.#ask("House rules", { title: `Our ${title}`, extends: name }, [about]);
  }

  async #fromFile(file) {
    const { store } = this.app;
    const { upload, pdf } = await store.sendFile("receive", {}, file).catch((error) => store.complain(error) ?? {});
    if (!upload) return;
    const values = { title: capital(file.name.replace(/\.\w+$/, "").replace(/[-_]+/g, " ")), upload };
    if (!pdf)
      return this.#ask(`A game from ${file.name}`, values, [
        html("p.muted", {}, "Each row becomes a card. Your file is copied, and stays as it is."),
      ]);
    const grid = new PdfGrid(store, upload, SIZES);
    this.#ask(`A game from ${file.name}`, values, [grid.node], () => ({ choices: grid.choices })).classList.add(
      "widest",
      "importing",
    );
  }
}

/** Lists every error of a file, since each must be mended in the program that made it. */
function explained(error) {
  const errors = errorsOf(error.problems ?? []).filter(({ line }) => line);
  if (!errors.length)
    return new Error(inFormWords([error.message, error.problems?.[0]?.hint].filter(Boolean).join("; ")));
  const lines = errors
    .slice(0, 8)
    .map(({ line, message, hint }) => `Row ${line}: ${message}${hint ? `; ${hint}` : ""}.`);
  const more = errors.length > lines.length ? [`And ${errors.length - lines.length} more.`] : [];
  return new Error([...lines, ...more, "Mend the file, close this, and drop it again"].join("\n"));
}
