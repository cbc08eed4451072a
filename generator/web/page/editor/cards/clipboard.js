// Reads and writes the tab-separated text that spreadsheets put on the clipboard.

const CELL = /"((?:[^"]|"")*)"(?=[\t\n]|$)|[^\t\n]*/y;

/** @param {string} text */
export function readBlock(text) {
  const plain = text.replace(/\r\n?/g, "\n").replace(/\n$/, "");
  /** @type {string[][]} */
  const rows = [[]];
  for (let at = 0; at <= plain.length; at = CELL.lastIndex + 1) {
    CELL.lastIndex = at;
    const [whole, quoted] = CELL.exec(plain) ?? [""];
    // Only a cell that needs them is given quotes, so any others are part of its words.
    rows[rows.length - 1].push(/[\t\n"]/.test(quoted ?? "") ? quoted.replaceAll('""', '"') : whole);
    if (plain[CELL.lastIndex] === "\n") rows.push([]);
  }
  return rows;
}

/** @param {string[][]} rows */
export const writeBlock = (rows) =>
  rows
    .map((row) => row.map((cell) => (/[\t\n]|^"/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell)).join("\t"))
    .join("\n");
