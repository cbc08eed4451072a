// Runs the one-key shortcuts. The help list is made from the same table, so it cannot disagree.

import { find, findAll, html } from "./dom.js";

const TYPED_INTO = "input:not([type=checkbox], [type=radio], [type=range]), textarea, select, [data-own-keys]";
const GUIDES = { t: "trim", b: "bleed", s: "safe" };

// Handled by whichever tile has the focus.
/** @type {[string[], string][]} */
const ON_TILES = [
  [["←", "↑", "→", "↓"], "Move between pieces"],
  [["Home", "End"], "The first or last piece"],
  [["Enter"], "Open it large; then ← and →"],
  [["Space"], "Select it; with Shift, a range"],
  [["Ctrl+A"], "Select all that are shown"],
];

/** @type {[string[], string][]} */
const IN_EDITOR = [
  [["Ctrl+Z", "Ctrl+Y"], "Undo and redo"],
  [["↑", "↓"], "Choose a card or a layer"],
  [["Alt+↑", "Alt+↓"], "Move it in its list"],
  [["Enter"], "Go to its form"],
  [["Ctrl+D"], "Duplicate it; in the table, fill down"],
  [["Delete"], "Delete it"],
  [["Shift+↑", "Shift+↓"], "Select several layers or cells"],
  [["←", "↑", "→", "↓"], "Nudge on the card; further with Shift, less with Alt"],
  [["Esc"], "Select the group around it"],
  [["{"], "In a card’s text, choose an icon or a value"],
];

/** @returns {[string[], string, (key: string) => void][]} */
function table({ settings, selection }, views, inspector) {
  const cycle = (name) => {
    const { options, selectedIndex } = find(`[data-setting=${name}]`);
    if (options.length) settings.set({ [name]: options[(selectedIndex + 1) % options.length].value });
  };
  const zoom = (step) => (inspector.node.open ? inspector.magnify(step) : settings.set({ size: settings.size + step }));
  const flip = () => {
    const key = inspector.node.open ? settings.get("open") : document.activeElement?.getAttribute("data-key");
    if (key) selection.turn(key);
  };
  const search = () => {
    settings.set({ view: "pieces", open: "" });
    find("[data-setting=q]").select();
  };
  const deal = () => {
    settings.set({ view: "hand", open: "" });
    views.hand.deal();
  };
  const names = findAll("nav a")
    .map((link) => link.dataset.view)
    .slice(0, 9);
  return [
    [["f"], "Flip it", flip],
    [["F"], "Flip all", () => settings.toggle("backs")],
    [["/"], "Search", search],
    [["+", "-"], "Larger or smaller", (key) => zoom(key === "+" ? 1 : -1)],
    [Object.keys(GUIDES), "Trim, bleed and safe guides", (key) => settings.toggle(GUIDES[key])],
    [["i"], "Next ink", () => cycle("ink")],
    [["v"], "Next colour vision", () => cycle("vision")],
    [["l"], "Next language", () => cycle("lang")],
    [["r"], "Deal a new hand", deal],
    [
      names.map((_, at) => String(at + 1)),
      "Go to a view",
      (key) => settings.set({ view: names[Number(key) - 1], open: "" }),
    ],
    [["?"], "This list", () => find("#keys").click()],
  ];
}

const spelt = (key) => (/^[A-Z]$/.test(key) ? `Shift+${key}` : key.length === 1 ? key.toUpperCase() : key);

export function listenForKeys(app, views, inspector) {
  const shortcuts = table(app, views, inspector);
  const help = find("#help");
  find("#keys").onclick = () => {
    const rows = document.body.matches(".editing") ? IN_EDITOR : [...ON_TILES, ...shortcuts];
    const cells = rows.flatMap(([keys, what]) => [
      html("dt", {}, ...keys.map((key) => html("kbd", {}, spelt(key)))),
      html("dd", {}, what),
    ]);
    find("dl", help).replaceChildren(...cells);
    help.showModal();
  };
  find(".close", help).onclick = () => help.close();
  addEventListener("keydown", (event) => {
    const typing = /** @type {Element} */ (event.target).closest(TYPED_INTO);
    const off = help.open || find("#masthead").hidden || app.settings.get("nokeys");
    if (typing || off || event.ctrlKey || event.metaKey || event.altKey) return;
    // In the editor, a letter that misses its box must not change the view.
    if (document.body.matches(".editing") && event.key !== "?") return;
    const key = event.key === "=" ? "+" : event.key;
    const action = shortcuts.find(([keys]) => keys.includes(key))?.[2];
    if (!action) return;
    event.preventDefault();
    action(key);
  });
}
