// The shapes of what the server says about a game's files.

/**
 * @typedef {object} DeckField
 * @property {string} name
 * @property {string} label
 * @property {string} type Null for a field of tables.
 * @property {boolean} many
 * @property {boolean} required
 * @property {boolean} inherited
 * @property {string | boolean | string[]} default
 * @property {number} min
 * @property {number} max
 * @property {string[]} choices
 * @property {string[]} decks
 * @property {string} focus The field that says where this picture is cropped.
 */

/**
 * @typedef {object} SourceCard
 * @property {string} id
 * @property {string} name
 * @property {number} count
 * @property {string} front
 * @property {string} back
 * @property {Record<string, string | boolean | string[]>} values As they are written.
 * @property {boolean} inherited
 * @property {string[]} patched
 * @property {"workbook" | "linked" | "combination"} locked
 */

/**
 * @typedef {object} Deck Any component.
 * @property {string} name
 * @property {string} title
 * @property {string} kind
 * @property {string[]} path Its place in game.toml.
 * @property {boolean} listed Whether it has cards of its own.
 * @property {string[]} files
 * @property {DeckField[]} fields
 * @property {SourceCard[]} cards
 */

/**
 * @typedef {object} Source
 * @property {Record<string, string>} versions
 * @property {string} folder
 * @property {boolean} bare
 * @property {string} base The title of the game that it extends.
 * @property {Record<string, any>} settings The keys of game.toml, with the base's.
 * @property {Record<string, any>} theme With the defaults.
 * @property {string[]} fonts
 * @property {Deck[]} components
 * @property {{document: string, file: string, own: boolean, text: string}[]} documents
 * @property {{undo: string, redo: string}} history
 */

/**
 * @typedef {object} EditorReference What is the same for every game.
 * @property {any} schema
 * @property {string[][]} sizes
 * @property {{name: string, title: string, description: string}[]} sheets
 * @property {{type: string, description: string, example: object}[]} blocks
 */

/** @typedef {{deck: string, card: number, side: string, panel: number}} FaceQuery */
/** @typedef {{source: string, value: string, tint?: number, legible?: boolean}} Binding */
/** @typedef {[number, number, number, number, number, number]} Matrix */
/** @typedef {{node: number, box: number[], matrix: Matrix, parent: Matrix}} NodePlace */

/**
 * @typedef {object} TemplateNode
 * @property {string} kind
 * @property {boolean} element
 * @property {number} parent
 * @property {Record<string, Binding>} attributes
 * @property {{before: string, source: string, name: string, filter: string, after: string}} words
 * @property {any} condition
 * @property {string} code
 */

/**
 * @typedef {object} Template
 * @property {string} name
 * @property {string} file
 * @property {boolean} own
 * @property {string} version
 * @property {number} canvas
 * @property {TemplateNode[]} nodes
 * @property {NodePlace[]} places
 * @property {(string | number)[]} [panels] The sides of a box, or the faces of a die.
 * @property {import("../types.js").Picture} [picture] That of the one panel that the places are on.
 * @property {boolean} general Whether other files draw most of it.
 */

/** @typedef {{node: any, display: (value: any) => void}} Input */
/** @typedef {(commit: (value: any) => void) => Input} InputMaker */
/** @typedef {import("../types.js").App & {store: import("./store.js").Store}} EditorApp */

export {};
