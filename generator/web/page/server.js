// Requests to the preview's server in; its answers, or a `Refusal`, out.

export class Refusal extends Error {
  constructor(message, problems = []) {
    super(message);
    this.problems = problems;
  }
}

async function send(path, body) {
  const posted = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const answer = await fetch(path, body ? posted : {}).catch(() => {
    throw Object.assign(new Refusal("the preview has stopped"), { unreachable: true });
  });
  if (answer.ok) return answer;
  const { message, problems } = await answer.json().catch(() => ({}));
  throw new Refusal(message ?? answer.statusText, problems);
}

export const get = async (path, query = {}) => (await send(`${path}?${new URLSearchParams(query)}`)).json();

export const post = async (path, body) => (await send(path, body)).json();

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
  return withoutBlanks({ ...view, players: settings.number("players", 0, 0, 1000) });
}

/** Calls `changed` after every save, and `connected` with whether the server is there. */
export function listen(changed, connected) {
  let events, retry;
  const open = () => {
    events?.close();
    clearTimeout(retry);
    // A browser allows six connections to a server, which six forgotten tabs would otherwise use up.
    if (document.hidden) return;
    events = new EventSource("/api/events");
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
    Object.assign(this, { request, answered });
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
      const [answer, error] = await this.request(asked.query).then((it) => [it, null], (it) => [null, it]);
      const overtaken = asked !== this.#wanted;
      this.busy = overtaken;
      if (asked.key === this.#wanted.key) queueMicrotask(() => this.answered(answer, error, asked.query));
    } while (this.busy);
  }
}
