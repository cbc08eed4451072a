// The shapes of what the server sends, and of what the page's modules share.

/**
 * @typedef {object} Problem
 * @property {string} severity
 * @property {string} message
 * @property {string} [code]
 * @property {string} [file]
 * @property {number} [line]
 * @property {string} [hint]
 * @property {string} [component]
 * @property {string} [card]
 * @property {string} [side]
 * @property {string} [field]
 * @property {string[]} [cards] The keys of every card that has this same problem.
 * @property {boolean} [stopping] Whether this is why the page shows an older view.
 */

/**
 * @typedef {object} Picture A face or a page. Lengths are millimetres.
 * @property {string} picture
 * @property {number} width
 * @property {number} height
 * @property {number} [bleed]
 * @property {number} [safe]
 * @property {string} [outline]
 * @property {string} [text] The words printed on it.
 */

/**
 * @typedef {object} Piece A card, or a page shown as one.
 * @property {string} key
 * @property {number} slot Stays the same when the card is renamed or moved.
 * @property {string} name
 * @property {string} owner The title of its component or file.
 * @property {number} count
 * @property {Record<string, string>} fields
 * @property {Record<string, Picture>} faces
 * @property {Problem[]} problems
 * @property {string} [id]
 * @property {string} [design] The id of the card that it is, or is one copy of.
 * @property {string} [component]
 * @property {Record<string, string[]>} [lists] The items of the fields that are lists.
 * @property {number} [changed]
 * @property {string} [signature]
 */

/**
 * @typedef {object} App
 * @property {import("./settings.js").Settings} settings
 * @property {import("./pictures.js").Pictures} pictures
 * @property {import("./selection.js").Selection} selection
 * @property {{name: string, title: string, players: string, cover: string}[]} games Those to choose from, if any.
 * @property {() => void} refresh Draws the page again from what it already knows.
 */

/** @typedef {import("./catalogue.js").Catalogue} Catalogue */

export {};
