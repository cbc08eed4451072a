// Searches the icons that the game can use, and lets one be picked.

import { find, html, redraw } from "../../dom.js";
import { Latest } from "../../server.js";
import { acceptDrops, fileButton, openDialog, tool } from "../form.js";
import { setText } from "./basic.js";

export const iconImage = (picture) => html("img.glyph", { src: `${picture}?width=160`, alt: "", loading: "lazy" });

/** @param {import("../store.js").Store} store */
export function pickIcon(store, chosen) {
  const search = html("input", {
    type: "search",
    placeholder: "Search: dragon, coin, leaf…",
    "aria-label": "Search icons",
    autofocus: "",
  });
  const [results, status] = [html("div.icons"), html("p.muted", { role: "status" })];
  const choose = (name) => {
    dialog.close();
    chosen(name);
  };
  let waitsToChoose = false;
  const found = new Latest(
    (query) => store.request("icons", query),
    (answer, error) => {
      const icons = answer?.icons ?? [];
      status.textContent = error?.message ?? (icons.length ? "" : "No icon has that name. Try a simpler word.");
      const tiles = icons.map(({ name, picture }) =>
        html("button", { onclick: () => choose(name) }, iconImage(picture), html("span", {}, name)),
      );
      results.replaceChildren(...tiles);
      if (waitsToChoose) tiles[0]?.click();
      waitsToChoose = false;
    },
  );
  search.oninput = () => found.ask({ words: search.value });
  search.onkeydown = (event) => {
    if (event.key === "ArrowDown") find("button", results)?.focus();
    if (event.key !== "Enter") return;
    event.preventDefault();
    if (found.busy) waitsToChoose = true;
    else find("button", results)?.click();
  };
  const upload = async (file) => {
    const name = await store.upload("icon", file);
    if (name) choose(name.replace(/^icons\/|\.\w+$/g, ""));
    else dialog.close();
  };
  const top = html("div.cluster", {}, search, fileButton("Your own…", "image/*", upload));
  const dialog = openDialog("Choose an icon", ".wide", top, results, status);
  acceptDrops(dialog, upload);
  found.ask({ words: "" });
}

/** @returns {import("../types.js").InputMaker} */
export function iconInput(store) {
  return (commit) => {
    const name = html("input", { type: "text", placeholder: "None", spellcheck: "false", "data-main": "" });
    const thumbnail = html("button.thumbnail", { type: "button", tabindex: -1, "aria-hidden": true });
    const found = new Latest(
      (query) => store.request("icons", query),
      (answer) => redraw(thumbnail, answer?.icons ?? [], (icons) => icons.map(({ picture }) => iconImage(picture))),
    );
    const display = (value) => {
      setText(name, String(value ?? ""));
      if (value) found.ask({ words: String(value), exact: true });
      else redraw(thumbnail, [], () => []);
      if (!value) found.forget();
    };
    const choose = (value) => {
      display(value);
      commit(value || null);
    };
    name.onchange = () => choose(name.value.trim());
    thumbnail.onclick = () => pickIcon(store, choose);
    return {
      node: html("div.cluster", {}, thumbnail, name, tool("search", "Search icons", thumbnail.onclick)),
      display,
    };
  };
}
