// Talks to the server, and turns what it refuses into a `Refusal`.

// Where Letter is the usual paper.
const LETTER_REGIONS = /-(US|CA|MX|PH|PR|CL|CO|VE|CR|GT|NI|PA|SV|BZ)\b/i;

export class Refusal extends Error {
  unreachable = false;

  /** `conflict` names the file that another program has changed, if that is the reason. */
  constructor(message, problems = [], conflict = null) {
    super(message);
    /** @type {import("./types.js").Problem[]} */
    this.problems = problems;
    this.conflict = conflict;
  }
}

/** A file is sent as it is, and any other body as JSON. */
async function send(path, body, headers = {}) {
  const [type, data] = body instanceof Blob ? ["octet-stream", body] : ["json", JSON.stringify(body)];
  const posted = { method: "POST", headers: { ...headers, "Content-Type": `application/${type}` }, body: data };
  const answer = await fetch(path, body ? posted : {}).catch(() => {
    throw Object.assign(new Refusal("the preview has stopped"), { unreachable: true });
  });
  if (answer.ok) return answer;
  const { message, problems, conflict } = await answer.json().catch(() => ({}));
  throw new Refusal(message ?? answer.statusText, problems, conflict);
}

export const get = async (path, query = {}) => (await send(`${path}?${new URLSearchParams(query)}`)).json();

export const post = async (path, body, headers = {}) => (await send(path, body, headers)).json();

/** Saves what `path` answers as a file called `name`. */
export async function download(path, body, name) {
  const answer = await send(path, body);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await answer.blob());
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export const withoutBlanks = (values) => Object.fromEntries(Object.entries(values).filter(([, value]) => value));

/** The settings that decide which drawing of which game the server means. */
export function viewOf(settings) {
  const view = withoutBlanks(Object.fromEntries(["game", "lang", "ink"].map((name) => [name, settings.get(name)])));
  const usual_paper = LETTER_REGIONS.test(navigator.language) ? "letter" : "a4";
  return withoutBlanks({
    ...view,
    players: settings.number("players", 0, 0, 1000),
    paper: settings.paper,
    usual_paper,
  });
}

/**
 * Calls `changed` after every save, and `connected` with whether the server is there.
 * `replaced` may come before the rest of a save is known, with the address of a picture and of its successor.
 */
export function listen(changed, connected, replaced) {
  let events, retry;
  const open = () => {
    events?.close();
    clearTimeout(retry);
    // A browser allows six connections to a server, which six forgotten tabs would otherwise use up.
    if (document.hidden) return;
    events = new EventSource("/api/events?pictures");
    events.addEventListener("picture", ({ data }) => replaced(...JSON.parse(data)));
    events.onmessage = changed;
    events.onopen = () => {
      connected(true);
      changed();
    };
    events.onerror = () => {
      events.close();
      connected(false);
      retry = setTimeout(open, 1000);
    };
  };
  document.addEventListener("visibilitychange", open);
  open();
}

/** One request at a time. Of those that pile up meanwhile only the newest is sent, and none is sent twice. */
export class Latest {
  busy = false;
  #wanted = {};

  /** `answered` gets the answer or else the error, and the query that led to it. */
  constructor(request, answered) {
    this.request = request;
    this.answered = answered;
  }

  /** Lets the last question be asked again. */
  forget() {
    this.#wanted = { ...this.#wanted, stamp: Symbol() };
  }

  /** A new `stamp` asks the same question again. */
  async ask(query, stamp) {
    const key = JSON.stringify(query);
    if (key === this.#wanted.key && stamp === this.#wanted.stamp) return;
    this.#wanted = { query, key, stamp };
    if (this.busy) return;
    do {
      const asked = this.#wanted;
      this.busy = true;
      const [answer, error] = await this.request(asked.query).then(
        (it) => [it, null],
        (it) => [null, it],
      );
      const overtaken = asked !== this.#wanted;
      this.busy = overtaken;
      if (asked.key === this.#wanted.key) queueMicrotask(() => this.answered(answer, error, asked.query));
    } while (this.busy);
  }
}
