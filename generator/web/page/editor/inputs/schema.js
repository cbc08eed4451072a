// Makes inputs from JSON Schema, so that a new block or key needs no new form.

import { capital, html } from "../../dom.js";
import { Setting, draftSetting, tool } from "../form.js";
import { checkInput, colourInput, converted, listInput, numberInput, selectInput, textInput } from "./basic.js";
import { iconInput } from "./icons.js";

/** @typedef {import("../types.js").InputMaker} InputMaker */

const KINDS = {
  array: "A list",
  integer: "A number",
  number: "A number",
  string: "Words",
  boolean: "Yes or no",
  object: "Several",
};
const LINES = ["text", "map", "reminder"];

export const labelOf = (key) => capital(key.replaceAll("_", " "));

const choiceLabel = (value) => (value === false ? "No" : labelOf(String(value)));

export const valueAt = (values, path) => path.reduce((value, key) => value?.[key], values);

const isTable = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** A description is written for TOML, so its example loses its key and quotes, and one with tables is left out. */
function explanationOf({ description = "" }) {
  const [words, example = "{ "] = description.split(/[,;]? ?such as (?:[\w.]+ = )?/);
  const plain = (text) =>
    text
      .replace(/["[\]]/g, "")
      .replace(/\btrue\b/, "yes")
      .replace(/\bfalse\b/, "no");
  const parts = [
    plain(words.replace(/^true (if )?/, "").replace(/^false /, "if not, it ")),
    !/\{ |^\d+$/.test(example) && `such as ${plain(example)}`,
  ];
  return capital(parts.filter(Boolean).join(", "));
}

/** For a value that no schema describes, such as a theme's own key: one that is like it. */
export function schemaOf(value) {
  if (Array.isArray(value))
    return {
      type: "array",
      items: schemaOf(value.some(isTable) ? Object.assign({}, ...value.filter(isTable)) : value[0]),
    };
  if (isTable(value)) {
    const properties = Object.entries(value).map(([key, each]) => [key, schemaOf(each)]);
    return { type: "object", properties: Object.fromEntries(properties) };
  }
  if (typeof value === "string" && CSS.supports("color", value)) return { type: "string", format: "colour" };
  return typeof value === "boolean" ? { type: "boolean" } : {};
}

export class SchemaInputs {
  /** @param {import("../store.js").Store} store */
  constructor(store) {
    this.store = store;
    this.definitions = store.reference.schema.definitions;
  }

  /** A `Setting` for each of `keys` in the table at `path`, and a function that shows their values. */
  settings(schema, path, keys = Object.keys(schema.properties)) {
    const parts = keys
      .filter((key) => schema.properties[key])
      .map((key) => {
        const property = schema.properties[key];
        const save = (value, control) => this.store.edit({ type: "set", path: [...path(), key], value }, control);
        return { key, setting: new Setting(labelOf(key), this.input(property, key), save, explanationOf(property)) };
      });
    const show = () => {
      for (const { key, setting } of parts) setting.show(valueAt(this.store.source.settings, [...path(), key]));
    };
    return { nodes: parts.map(({ setting }) => setting.node), show };
  }

  /** @returns {InputMaker} */
  input(schema, key) {
    const options = this.#options(schema);
    const of = (type) => options.find((option) => option.type === type && !option.enum);
    const [list, table, words] = [of("array"), of("object"), of("string")];
    const scalars = options.filter((option) => option !== list && option !== table);
    if (options.every((option) => option.enum)) {
      const usual = schema.default === undefined ? "Usual" : `Usual (${schema.default})`;
      return selectInput([
        [null, usual],
        ...options.flatMap((option) => option.enum).map((value) => [value, choiceLabel(value)]),
      ]);
    }
    if (table?.properties?.label && scalars.length && !list) return this.#labelOrTable(table);
    if (list && !table && scalars.length === 1 && words && list.items?.type === "string")
      return this.#single(list, key);
    if (words && options.every(({ type }) => ["string", "number", "integer"].includes(type))) {
      return this.#single({ ...schema, ...words, anyOf: null, numeric: options.length > 1 }, key);
    }
    return options.length > 1
      ? this.#union(options, key, schema.default)
      : this.#single({ ...options[0], default: schema.default }, key);
  }

  #options(schema) {
    if (schema.$ref) return this.#options(this.definitions[schema.$ref.split("/").at(-1)]);
    if (schema.anyOf) return schema.anyOf.flatMap((option) => this.#options(option));
    if (Array.isArray(schema.type)) return schema.type.map((type) => ({ ...schema, type }));
    if (schema.const !== undefined) return [{ ...schema, enum: [schema.const] }];
    return schema.type || schema.enum ? [schema] : [{ type: "string" }, { type: "number" }];
  }

  /** @returns {InputMaker} */
  #single(schema, key) {
    const placeholder = ["string", "number"].includes(typeof schema.default) ? String(schema.default) : "";
    if (schema.type === "array")
      return listInput(
        this.input(schema.items ?? {}, key.replace(/s$/, "")),
        key.replace(/(?<=x)es$|s$/, "").replaceAll("_", " "),
      );
    if (schema.type === "object")
      return schema.properties ? this.#table(schema, Object.keys(schema.properties)) : this.#pairs(schema, key);
    if (schema.type === "boolean") {
      if (schema.default !== undefined)
        return converted(
          checkInput(schema.default),
          (it) => it,
          (it) => (it === schema.default ? null : it),
        );
      return selectInput([
        [null, "As fits best"],
        [true, "Yes"],
        [false, "No"],
      ]);
    }
    if (schema.type !== "string") {
      return numberInput({
        min: schema.minimum,
        max: schema.maximum,
        step: schema.type === "integer" ? 1 : "any",
        placeholder,
      });
    }
    const format = schema.format ?? key.split("_").at(-1);
    if (format === "colour") return colourInput({ placeholder });
    if (format === "icon") return iconInput(this.store);
    if (format === "font")
      return selectInput([[null, `Usual (${placeholder})`], ...this.store.source.fonts.map((font) => [font, font])]);
    const lazy = Boolean(schema.examples) || ["players", "language", "name", "margin", "bleed"].includes(key);
    const text = textInput({ placeholder, suggestions: schema.examples, lines: LINES.includes(key), lazy });
    return schema.numeric
      ? converted(
          text,
          (it) => it,
          (it) => (it && String(Number(it)) === it && Number.isFinite(+it) ? Number(it) : it),
        )
      : text;
  }

  /** @returns {InputMaker} */
  #table(schema, keys) {
    return (commit) => {
      const node = html("div.fields.nested");
      const display = (value) => {
        const values = { ...value };
        const changed = () => {
          const given = Object.entries(values).filter(([, each]) => each !== null);
          commit(given.length ? Object.fromEntries(given) : null);
        };
        const part = (key) =>
          draftSetting(labelOf(key), this.input(schema.properties[key], key), values, key, "", changed);
        node.replaceChildren(...keys.map(part));
      };
      return { node, display };
    };
  }

  /**
   * A row of a table or a checklist is usually just its label, so the rest is folded away.
   * @returns {InputMaker}
   */
  #labelOrTable(schema) {
    return (commit) => {
      /** @type {[string | null, object | null]} */
      let [label, rest] = [null, null];
      const changed = () => commit(rest ? { label: label ?? "", ...rest } : label);
      const text = textInput()((value) => {
        label = value;
        changed();
      });
      const more = this.#table(
        schema,
        Object.keys(schema.properties).filter((key) => key !== "label"),
      )((value) => {
        rest = value;
        changed();
      });
      const unfold = (open) => {
        more.node.hidden = !open;
        toggle.ariaExpanded = open;
      };
      const toggle = tool("sliders", "More about this one", () => unfold(more.node.hidden));
      const display = (value) => {
        const { label: words = null, ...others } = value && typeof value === "object" ? value : { label: value };
        [label, rest] = [words, Object.keys(others).length ? others : null];
        text.display(label);
        more.display(rest);
        unfold(false);
      };
      return { node: html("div.whole", {}, html("div.cluster", {}, text.node, toggle), more.node), display };
    };
  }

  /** @returns {InputMaker} */
  #pairs(schema, key) {
    const entry = { type: "object", properties: { key: { type: "string" }, value: schema.additionalProperties ?? {} } };
    const toList = (table) => Object.entries(table ?? {}).map(([name, value]) => ({ key: name, value }));
    const toTable = (list) =>
      list && Object.fromEntries(list.filter((it) => it.key && it.value !== undefined).map((it) => [it.key, it.value]));
    return converted(listInput(this.#table(entry, ["key", "value"]), key.replace(/s$/, "")), toList, toTable);
  }

  /**
   * One of several kinds of value: a menu chooses the kind.
   * @returns {InputMaker}
   */
  #union(options, key, usual) {
    const hasWords = options.some((option) => option.type === "string" && !option.enum);
    const kinds = options.flatMap((option) => {
      if (option.enum) return option.enum.map((fixed) => ({ label: choiceLabel(fixed), fixed }));
      if (option.type === "boolean")
        return [
          { label: "Yes", fixed: true },
          { label: "No", fixed: false },
        ];
      return hasWords && option.type === "number" ? [] : [{ label: KINDS[option.type], option }];
    });
    const fits = (value) => (kind) => {
      const type = Array.isArray(value) ? "array" : typeof value;
      return (
        kind.option?.type.replace("integer", "number") === type || (type === "number" && kind.option?.type === "string")
      );
    };
    return (commit) => {
      const holder = html("div.whole");
      const open = (kind, value) => {
        const input = kind.option && this.#single(kind.option, key)(commit);
        input?.display(value);
        holder.replaceChildren(...(input ? [input.node] : []));
      };
      const menu = html("select", { "data-main": "" }, ...kinds.map(({ label }) => html("option", {}, label)));
      menu.onchange = () => {
        const kind = kinds[menu.selectedIndex];
        open(kind, null);
        if (!kind.option) commit(kind.fixed === usual ? null : kind.fixed);
      };
      const display = (given) => {
        const value = given ?? usual;
        const kind = kinds.find((it) => !it.option && it.fixed === value) ?? kinds.find(fits(value)) ?? kinds[0];
        menu.selectedIndex = kinds.indexOf(kind);
        open(kind, value);
      };
      return { node: html("div.union", {}, menu, holder), display };
    };
  }
}
