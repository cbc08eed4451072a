// Remembers small values in the browser. Where that is forbidden or full, the page only forgets them.

/** @param {() => Storage} open */
function memory(open) {
  return {
    /** @param {string} key */
    read(key) {
      try {
        return JSON.parse(open().getItem(`printplay:${key}`) ?? "null");
      } catch {
        return null;
      }
    },
    /** @param {string} key @param {unknown} value */
    write(key, value) {
      try {
        open().setItem(`printplay:${key}`, JSON.stringify(value));
      } catch {
        // Nothing depends on it.
      }
    },
  };
}

/** Outlasts a reload of this tab. */
export const tabMemory = memory(() => sessionStorage);

/** Outlasts the browser. */
export const lastingMemory = memory(() => localStorage);
