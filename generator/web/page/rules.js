// The catalogue in; the pages of its rulebook and reference out.

import { pagesOf } from "./catalogue.js";
import { Keyed, capital, counted, find } from "./dom.js";
import { Group } from "./group.js";
import { Roving } from "./roving.js";

export class Rules {
  node = find("#rules");
  items = [];

  constructor({ settings, pictures }) {
    this.groups = new Keyed(find(".groups", this.node), (group) => group.name, () => new Group(pictures));
    this.roving = new Roving(this.node, (open) => settings.set({ open }));
  }

  show({ state }) {
    const groups = state.documents.map(({ name, title, pages }) => {
      const heading = title || capital(name);
      return { name, title: heading, facts: counted(pages.length, "page"), pieces: pagesOf(name, heading, pages) };
    });
    this.items = groups.flatMap((group) => group.pieces);
    this.roving.across(() => this.groups.show(groups));
    find(".empty", this.node).hidden = groups.length > 0 || !state.settled;
  }
}
