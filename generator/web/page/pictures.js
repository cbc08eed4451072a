// Fetches pictures as they near the screen: an edited one first, and then the nearest.

// The server draws one picture at a time, so a longer line would only make an edit wait behind it.
const AT_ONCE = 2;

export class Pictures {
  #faces = new WeakMap();
  #near = new Set();
  #loading = new Set();
  #due = false;
  #watcher = new IntersectionObserver((entries) => this.#moved(entries), { rootMargin: "60% 0px" });

  constructor() {
    addEventListener("resize", () => this.review());
  }

  watch(face) {
    this.#faces.set(face.node, face);
    this.#watcher.observe(face.node);
  }

  /** Looks for work once the update in hand is complete. */
  review() {
    if (this.#due) return;
    this.#due = true;
    queueMicrotask(() => {
      this.#due = false;
      this.#start();
    });
  }

  replace(old, next) {
    for (const face of this.#near) if (face.picture === old) face.picture = next;
    this.review();
  }

  /** Asks again for what failed, now that the server is back or the game has changed. */
  retry() {
    for (const face of this.#near) face.failed = null;
    this.review();
  }

  #moved(entries) {
    for (const { target, isIntersecting } of entries) {
      const face = this.#faces.get(target);
      if (isIntersecting) this.#near.add(face);
      else this.#near.delete(face);
      face.approach(isIntersecting);
    }
    this.review();
  }

  #start() {
    const covered = document.querySelector("dialog[open]");
    const waiting = [];
    for (const face of this.#near) {
      if (this.#loading.has(face)) continue;
      const box = face.node.getBoundingClientRect();
      if (!box.width || !face.needs(box.width)) continue;
      const away = Math.max(0, -box.bottom, box.top - innerHeight);
      const inView = !away && (!covered || covered.contains(face.node));
      waiting.push({ face, box, rank: inView ? (face.outdated ? 0 : 1) : 2 + away });
    }
    waiting.sort((a, b) => a.rank - b.rank || a.box.top - b.box.top || a.box.left - b.box.left);
    for (const { face, box, rank } of waiting) {
      if (this.#loading.size >= AT_ONCE + (rank ? 0 : 2)) break;
      this.#loading.add(face);
      face.load(box.width, rank ? "auto" : "high").finally(() => {
        this.#loading.delete(face);
        this.review();
      });
    }
  }
}
