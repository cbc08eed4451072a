// Key presses in; actions out. The help list is made from the same table, so it cannot disagree.

import { find, html } from "./dom.js";

const GUIDES = { t: "trim", b: "bleed", s: "safe" };

/** Handled by whichever tile has the focus. */
const ON_TILES = [
  [["←", "↑", "→", "↓"], "Move between pieces"],
  [["Home", "End"], "The first or last piece"],
  [["Enter"], "Open it large; then ← and →"],
  [["Space"], "Select it; with Shift, a range"],
  [["Ctrl+A"], "Select all that are shown"],
];

function table({ settings, marks }, views, inspector) {
  const cycle = (name) => {
    const { options, selectedIndex } = find(`[data-setting=${name}]`);
    if (options.length) settings.set({ [name]: options[(selectedIndex + 1) % options.length].value });
  };
  const zoom = (step) => (inspector.node.open ? inspector.magnify(step) : settings.set({ size: settings.size + step }));
  const flip = () => {
    const key = inspector.node.open ? settings.get("open") : document.activeElement.dataset.key;
    if (key) marks.turn(key);
  };
  const search = () => {
    settings.set({ view: "pieces", open: "" });
    find("[data-setting=q]").select();
  };
  const names = Object.keys(views);
  return [
    [["f"], "Flip it", flip],
    [["F"], "Flip all", () => settings.toggle("backs")],
    [["/"], "Search", search],
    [["+", "-"], "Larger or smaller", (key) => zoom(key === "+" ? 1 : -1)],
    [Object.keys(GUIDES), "Trim, bleed and safe guides", (key) => settings.toggle(GUIDES[key])],
    [["i"], "Next ink", () => cycle("ink")],
    [["v"], "Next colour vision", () => cycle("vision")],
    [["l"], "Next language", () => cycle("lang")],
    [["r"], "Deal a new hand", () => (settings.set({ view: "hand", open: "" }), views.hand.deal())],
    [names.map((_, at) => String(at + 1)), "Go to a view", (key) => settings.set({ view: names[key - 1], open: "" })],
    [["?"], "This list", () => find("#help").showModal()],
  ];
}

const spelt = (key) => (/^[A-Z]$/.test(key) ? `Shift+${key}` : key.length === 1 ? key.toUpperCase() : key);

export function listenForKeys(desk, views, inspector) {
  const shortcuts = table(desk, views, inspector);
  const help = find("#help");
  for (const [keys, what] of [...ON_TILES, ...shortcuts]) {
    find("dl", help).append(html("dt", {}, ...keys.map((key) => html("kbd", {}, spelt(key)))), html("dd", {}, what));
  }
  find("#keys").onclick = () => help.showModal();
  find(".close", help).onclick = () => help.close();
  addEventListener("keydown", (event) => {
    const typing = event.target.matches("input[type=search], input[type=number], select");
    const off = help.open || find("#masthead").hidden || desk.settings.get("nokeys");
    if (typing || off || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key === "=" ? "+" : event.key;
    const action = shortcuts.find(([keys]) => keys.includes(key))?.[2];
    if (!action) return;
    event.preventDefault();
    action(key);
  });
}
