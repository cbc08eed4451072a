// The plain inputs. Each maker takes a function to call with every new value; null stands for no value.

import { html, icon } from "../../dom.js";
import { button, tool, withMoved } from "../form.js";

/** @typedef {import("../types.js").InputMaker} InputMaker */

let lists = 0;

/** Leaves the caret where it was, since another program's save can arrive in the middle of a word. */
export function setText(input, text) {
  if (input.value === text) return;
  const [start, end] = [input.selectionStart, input.selectionEnd];
  input.value = text;
  if (input === document.activeElement && start !== null) input.setSelectionRange(start, end);
}

/**
 * A `lazy` one is saved when it is left, for values such as a size, which mean nothing when half typed.
 * @param {{placeholder?: string, suggestions?: string[], lines?: boolean, lazy?: boolean, autofocus?: boolean}} options
 * @returns {InputMaker}
 */
export function textInput({ placeholder = "", suggestions = [], lines = false, lazy = false, autofocus = false } = {}) {
  return (commit) => {
    const attributes = { placeholder, dir: "auto", "data-main": "", autofocus: autofocus ? "" : null };
    const input = lines ? html("textarea", { ...attributes, rows: 3 }) : html("input", { ...attributes, type: "text" });
    input.addEventListener(lazy ? "change" : "input", () => commit(input.value || null));
    const display = (value) => setText(input, String(value ?? ""));
    if (!suggestions.length) return { node: input, display };
    const list = html("datalist", { id: `list-${++lists}` }, ...suggestions.map((value) => html("option", { value })));
    input.setAttribute("list", list.id);
    return { node: html("span.whole", {}, input, list), display };
  };
}

/**
 * @param {{min?: number, max?: number, step?: number | string, placeholder?: string}} options
 * @returns {InputMaker}
 */
export function numberInput({ min, max, step = 1, placeholder = "" } = {}) {
  return (commit) => {
    const input = html("input", { type: "number", min, max, step, placeholder });
    input.oninput = () => input.validity.badInput || commit(input.value === "" ? null : Number(input.value));
    const display = (value) => {
      const isNumber = value !== null && value !== undefined && value !== "" && Number.isFinite(Number(value));
      // What a file holds in place of a number can at least be seen.
      input.placeholder = isNumber || !value ? placeholder : value;
      if (input.value === "" || Number(input.value) !== Number(value) || !isNumber)
        input.value = isNumber ? Number(value) : "";
    };
    return { node: input, display };
  };
}

/**
 * `pairs` are `[value, label]`. A value that is not among them is still shown.
 * @returns {InputMaker}
 */
export function selectInput(pairs) {
  return (commit) => {
    let shown = pairs;
    const select = html("select", { onchange: () => commit(shown[select.selectedIndex][0]) });
    const display = (value) => {
      const same = ([each]) => JSON.stringify(each ?? null) === JSON.stringify(value ?? null);
      shown = pairs.some(same) ? pairs : [[value ?? null, String(value ?? "")], ...pairs];
      select.replaceChildren(...shown.map(([, label]) => html("option", {}, label)));
      select.selectedIndex = shown.findIndex(same);
    };
    return { node: select, display };
  };
}

/** @returns {InputMaker} */
export function checkInput(usual = false) {
  return (commit) => {
    const input = html("input", { type: "checkbox", onchange: () => commit(input.checked) });
    const display = (value) => {
      input.checked = typeof value === "string" ? /^(true|yes|y|x|1)$/i.test(value) : (value ?? usual);
    };
    return { node: input, display };
  };
}

/**
 * A row of buttons, of which one is pressed. Each choice is `[value, label, picture]`.
 * @returns {InputMaker}
 */
export function choiceInput(choices) {
  return (commit) => {
    const display = (value) => {
      for (const [index, node] of buttons.entries()) node.ariaPressed = choices[index][0] === value;
    };
    const buttons = choices.map(([value, label, picture]) => {
      const onclick = () => {
        display(value);
        commit(value);
      };
      const named = picture ? { "aria-label": label, title: label } : {};
      return html("button", { type: "button", onclick, ...named }, picture ? icon(picture) : label);
    });
    return { node: html("div.joined", {}, ...buttons), display };
  };
}

/** The `#rrggbb` of any CSS colour, which is all that the browser's picker takes. */
function asHex(colour) {
  const context = html("canvas").getContext("2d");
  context.fillStyle = "#ffffff";
  context.fillStyle = colour;
  return String(context.fillStyle).startsWith("#") ? context.fillStyle : "#ffffff";
}

/**
 * `swatches` gives the colours that the game already uses.
 * @returns {InputMaker}
 */
export function colourInput({ placeholder = "", swatches = () => /** @type {string[]} */ ([]) } = {}) {
  return (commit) => {
    const text = html("input", { type: "text", placeholder, spellcheck: "false", "data-main": "" });
    const [picker, used] = [html("input", { type: "color", "aria-label": "Pick a colour" }), html("span.swatches")];
    const display = (value) => {
      setText(text, String(value ?? ""));
      picker.value = asHex(value || placeholder);
    };
    const choose = (value) => {
      display(value);
      commit(value || null);
    };
    picker.oninput = () => choose(picker.value);
    // Half of a colour's name would only be an error, so it waits until the input is left.
    text.oninput = () => (!text.value || CSS.supports("color", text.value)) && choose(text.value);
    text.onchange = () => text.value && !CSS.supports("color", text.value) && choose(text.value);
    for (const colour of swatches().slice(0, 6)) {
      const swatch = html("button.swatch", { type: "button", title: colour, "aria-label": `Use ${colour}` });
      swatch.style.background = asHex(colour);
      swatch.onclick = () => choose(colour);
      used.append(swatch);
    }
    return { node: html("div.cluster.colour", {}, picker, text, used), display };
  };
}

const isBlank = (item) => item === null || item === undefined || item === "";

/**
 * An item that is still blank is shown but not saved. Enter in an item adds the next.
 * @param {InputMaker} makeItem
 * @returns {InputMaker}
 */
export function listInput(makeItem, noun = "item") {
  return (commit) => {
    let items = [];
    const rows = html("div.items");
    const save = () => commit(items.every(isBlank) ? null : items.filter((item) => !isBlank(item)));
    const rearrange = (changed, focused) => {
      items = changed;
      draw();
      (rows.children[focused]?.querySelector("input, select, textarea, button") ?? add).focus();
    };
    const row = (item, index) => {
      const input = makeItem((value) => {
        items[index] = value;
        save();
      });
      input.display(item);
      const main = input.node.matches("input, select, textarea") ? input.node : input.node.querySelector("[data-main]");
      main?.setAttribute("aria-label", `${noun} ${index + 1}`);
      const change = (changed, focused) => () => {
        rearrange(changed(), focused);
        save();
      };
      const onkeydown = (event) => {
        if (event.key !== "Enter" || !event.target.matches("input[type=text]") || event.defaultPrevented) return;
        event.preventDefault();
        rearrange(items.toSpliced(index + 1, 0, null), index + 1);
      };
      const up = tool(
        "up",
        `Move ${noun} ${index + 1} up`,
        change(() => withMoved(items, index, index - 1), index - 1),
      );
      up.disabled = index === 0;
      const remove = tool(
        "close",
        `Remove ${noun} ${index + 1}`,
        change(() => items.toSpliced(index, 1), index),
      );
      return html("div.item", { onkeydown }, input.node, up, remove);
    };
    const draw = () => rows.replaceChildren(...items.map(row));
    const add = button("plus", `Add ${noun}`, () => rearrange([...items, null], items.length), ".quiet");
    const display = (value) => {
      items = isBlank(value) ? [] : [value].flat();
      draw();
    };
    return { node: html("div.list", {}, rows, add), display };
  };
}

/**
 * The same input, with its values converted on the way in and out.
 * @param {InputMaker} makeInput
 * @returns {InputMaker}
 */
export function converted(makeInput, toInput, fromInput) {
  return (commit) => {
    const { node, display } = makeInput((value) => commit(fromInput(value)));
    return { node, display: (value) => display(toInput(value)) };
  };
}
