// Calls to the server. A refusal becomes an error whose message is a sentence for the user.

import { toast } from "./dialogs.js";

const UNREACHABLE = "Can't reach robokit just now. Check that it is running, and try again.";
const TIMEOUT_MS = 60_000;

export class Refusal extends Error {
  /** `status` is 0 when no answer came. */
  constructor(sentence = "Something went wrong. Please try again.", status = 0, answer = {}) {
    super(sentence);
    Object.assign(this, { status, answer });
  }
}

// So a handler need catch a refusal only if it has a better place to show it.
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  toast(event.reason.message, "bad");
});

export class Api {
  /** A teacher names the `group` that every call is about; a student's cookie does so. */
  constructor(group = null) {
    this.group = group;
  }

  url(path, query = {}) {
    const search = new URLSearchParams(
      this.group === null ? query : { ...query, group: this.group },
    );
    return `${path}?${search}`.replace(/\?$/, "");
  }

  get = (path, query) => send("GET", this.url(path, query));
  post = (path, body = {}) => send("POST", this.url(path), body);
  put = (path, body) => send("PUT", this.url(path), body);
  delete = (path, query) => send("DELETE", this.url(path, query));
}

async function send(method, url, body) {
  let response, answer;
  try {
    response = await fetch(url, {
      method,
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
      cache: "no-store",
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    answer = await response.json();
  } catch {
    throw new Refusal(UNREACHABLE, response?.status);
  }
  if (!response.ok) throw new Refusal(answer.error, response.status, answer);
  return answer;
}
