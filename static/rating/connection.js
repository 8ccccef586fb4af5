// Talking to the server, and keeping answers in the browser until it has them.

const TIMEOUT_MS = 20000;
const LONGEST_PAUSE_MS = 5000;

export class Refusal extends Error {}

function csrfToken() {
  // Read afresh each time: signing in again, in any tab, replaces it.
  return document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";
}

export function request(method, url, body, options = {}) {
  return fetch(url, {
    method,
    headers: { "Content-Type": "application/json", "X-CSRFToken": csrfToken() },
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(TIMEOUT_MS),
    ...options,
  });
}

// Tries until the server accepts or refuses. onTrouble gets "offline", "signed-out" or null.
export async function insist(method, url, body, onTrouble) {
  for (let pause = 400; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
    const response = await request(method, url, body).catch(() => null);
    const reply = await response?.json().catch(() => null);
    if (reply && (response.ok || response.status === 400)) {
      onTrouble(null);
      if (response.ok) return reply;
      throw new Refusal(reply.detail ?? Object.values(reply).flat().join(" "));
    }
    // A rater's own work is not found when someone else has signed in with this browser.
    onTrouble([401, 403, 404].includes(response?.status) ? "signed-out" : "offline");
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}

// crypto.randomUUID is missing on plain HTTP, which a lab's server may use.
export function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

// localStorage under a prefix. Where it is full or forbidden, the server's drafts still work.
export class Shelf {
  constructor(prefix) {
    this.prefix = `scisumm:${prefix}:`;
  }

  #try(action) {
    try {
      return action();
    } catch {
      return null;
    }
  }

  get(name) {
    return this.#try(() => JSON.parse(localStorage.getItem(this.prefix + name)));
  }

  set(name, value) {
    this.#try(() => localStorage.setItem(this.prefix + name, JSON.stringify(value)));
  }

  remove(name) {
    this.#try(() => localStorage.removeItem(this.prefix + name));
  }

  names() {
    const keys = this.#try(() => Object.keys(localStorage)) ?? [];
    return keys.filter((key) => key.startsWith(this.prefix)).map((key) => key.slice(this.prefix.length));
  }
}
