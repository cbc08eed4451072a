// A labelled input that saves as it changes, and keeps what was typed when the save is refused.

import { capital, find, html, icon, redraw } from "../dom.js";
import { hintOf } from "../problems.js";

let made = 0;

export class Setting {
  #pending = 0;
  #typed;
  /** @type {import("../server.js").Refusal | null} */
  #refusal = null;
  /** The file's value as last seen. The input is left alone until that changes, since a file may tidy what is typed. */
  #known = {};
  #notes = html("div.notes");

  /**
   * @param {string} label
   * @param {import("./types.js").InputMaker} makeInput
   * @param {(value: any, control: string) => Promise<import("./store.js").Outcome>} save
   */
  constructor(label, makeInput, save, hint = "") {
    this.save = save;
    this.id = `setting-${++made}`;
    this.input = makeInput((value) => this.#commit(value));
    const control = this.input.node.matches(CONTROLS) ? this.input.node : find("[data-main]", this.input.node);
    if (control) control.id = this.id;
    else Object.assign(this.input.node, { role: "group", ariaLabel: label });
    this.extra = html("span.extra");
    this.node = html(
      "div.setting",
      {},
      html("div.heading", {}, html("label", { for: control && this.id }, label), this.extra),
      this.input.node,
      hint && html("p.hint", {}, hint),
      this.#notes,
    );
  }

  show(value, problems = []) {
    const json = JSON.stringify(value ?? null);
    if (json !== this.#known.json && !this.#pending && !this.#refusal) this.input.display(value);
    this.#known = { json, value, problems };
    this.#showNotes();
  }

  async #commit(value, insists = false) {
    this.#typed = value;
    if (this.#refusal?.conflict && !insists) return;
    this.#pending += 1;
    const { error } = await this.save(value, this.id);
    this.#pending -= 1;
    this.#refusal = error ?? null;
    this.#showNotes();
  }

  #discard() {
    this.#refusal = null;
    this.input.display(this.#known.value);
    this.#showNotes();
  }

  #showNotes() {
    const [refusal, problems] = [this.#refusal, this.#known.problems ?? []];
    this.node.classList.toggle("unsaved", Boolean(refusal));
    redraw(this.#notes, [refusal?.message, problems], () => [
      refusal &&
        html(
          "div.notice",
          { role: "alert" },
          html(
            "p",
            {},
            html("b", {}, "Not saved. "),
            `${refusal.conflict ? refusal.message : capital(refusal.message)}.`,
          ),
          html(
            "button",
            { onclick: () => this.#commit(this.#typed, true) },
            refusal.conflict ? "Save mine" : "Try again",
          ),
          html("button", { onclick: () => this.#discard() }, "Use the file’s"),
        ),
      ...problems.map(({ severity, code, message, hint }) =>
        html(
          `p.note.${severity}`,
          {},
          capital(message.replace(/^card ".*?": /, "")),
          hint && `. ${capital(hintOf({ code, hint }))}`,
        ),
      ),
    ]);
  }
}

const CONTROLS = "input, select, textarea";

/** A button with only a picture. */
export const tool = (name, label, onclick) =>
  html("button.quiet.square", { type: "button", "aria-label": label, title: label, onclick }, icon(name));

export const button = (name, label, onclick, kind = "") =>
  html(`button${kind}`, { type: "button", onclick }, name && icon(name), label);

/** Opens a modal dialog, which is gone once closed. */
export function openDialog(title, kind, ...content) {
  const heading = html(
    "div.row",
    {},
    html("h2", {}, title),
    html("span.spring"),
    tool("close", "Close", () => dialog.close()),
  );
  const dialog = html(
    `dialog.sheet${kind}`,
    { "aria-label": title, onclose: () => dialog.remove() },
    heading,
    ...content,
  );
  dialog.onmousedown = ({ target, offsetX: x, offsetY: y }) =>
    target === dialog && (x < 0 || y < 0 || x > dialog.offsetWidth || y > dialog.offsetHeight) ? dialog.close() : true;
  document.body.append(dialog);
  dialog.showModal();
  find("[autofocus]", dialog)?.focus();
  return dialog;
}

/** A dialog whose `submit` gives an outcome. It stays open, with the reason, if that is a refusal. */
export function openForm(title, verb, content, submit, ...otherButtons) {
  const notice = html("p.notice", { role: "alert" });
  const confirm = html("button.primary", {}, verb);
  const onsubmit = async (event) => {
    event.preventDefault();
    confirm.disabled = true;
    const { error } = await submit();
    confirm.disabled = false;
    if (error) notice.textContent = `${capital(error.message)}.`;
    else dialog.close();
  };
  const buttons = html("div.row", {}, ...otherButtons, html("span.spring"), confirm);
  const dialog = openDialog(title, "", html("form.fields", { onsubmit }, ...content, notice, buttons));
  return dialog;
}

/** For a dialog's own values, which are saved only when it is submitted. */
export function draftSetting(label, makeInput, values, key, hint = "", changed = () => {}) {
  const save = async (value) => {
    values[key] = value;
    changed();
    return {};
  };
  const setting = new Setting(label, makeInput, save, hint);
  setting.show(values[key]);
  return setting.node;
}

/** Calls `take` with each file that is dropped on `node`. */
export function acceptDrops(node, take) {
  node.addEventListener("dragover", (event) =>
    node.classList.toggle("drop", event.dataTransfer.types.includes("Files")),
  );
  node.addEventListener("dragleave", () => node.classList.remove("drop"));
  node.addEventListener("drop", (event) => {
    node.classList.remove("drop");
    const [file] = event.dataTransfer.files;
    if (!file) return;
    event.preventDefault();
    event.stopPropagation();
    take(file, event);
  });
}

export function fileButton(label, accept, take, kind = "") {
  const input = html("input", { type: "file", accept, hidden: true });
  input.onchange = () => {
    if (input.files[0]) take(input.files[0]);
    input.value = "";
  };
  return html(
    "span.file",
    {},
    button("upload", label, () => input.click(), kind),
    input,
  );
}

/** Lets the rows of `list` be dragged. `moved` gets the row, the row under it, and "above", "below" or "inside". */
export function dragToReorder(list, moved) {
  /** @type {any[]} */
  let [dragged, marked] = [null, null];
  const share = (row, event) => (event.clientY - row.getBoundingClientRect().top) / row.offsetHeight;
  const mark = (row, at) => {
    marked?.removeAttribute("data-drop");
    marked = row;
    const inside = row?.matches(".container") && at > 0.3 && at < 0.7;
    row?.setAttribute("data-drop", inside ? "inside" : at < 0.5 ? "above" : "below");
  };
  list.addEventListener("dragstart", (event) => {
    dragged = event.target.closest?.("[draggable=true]");
    event.dataTransfer.setData("text/plain", "");
  });
  list.addEventListener("dragover", (event) => {
    const row = dragged && event.target.closest("[draggable]");
    if (row) mark(row, share(row, event));
  });
  list.addEventListener("drop", () => marked && marked !== dragged && moved(dragged, marked, marked.dataset.drop));
  list.addEventListener("dragend", () => {
    mark(null, 0);
    dragged = null;
  });
}

/** A copy of `items` with one of them moved. */
export function withMoved(items, from, to) {
  return items.toSpliced(from, 1).toSpliced(to, 0, items[from]);
}
