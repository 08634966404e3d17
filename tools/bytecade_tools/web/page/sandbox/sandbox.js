// The page's end of a worker that runs someone's game.
//
// A game can reach all of its worker's JavaScript, so nothing that comes from one is trusted. The
// worker is in a frame that has no origin and no network, and it may speak only when spoken to.

import { downloadText } from "../downloads.js";
import { make } from "../site.js";

// While it works on a question it may make a few asides, and then one in each such time.
const FIRST_ASIDES = 40;
const ASIDE_MS = 100;
const LONGEST_TEXT = 20_000;

/** The worker has been ended, and owes no more answers. */
export class Stopped extends Error {}

export class Sandbox {
  #frame = make("iframe", { hidden: true, title: "Where games run" });
  #port;
  /** @type {{resolve(value: unknown): void, reject(error: Error): void}[]} */
  #waiting = [];
  #since = 0;
  #asides = 0;
  /** @type {Error | undefined} */
  #end;
  /** @type {(text: string) => void} */
  onAside = () => {};

  /** @param {string} program The worker's script, from the site's folder. */
  constructor(program) {
    const { port1, port2 } = new MessageChannel();
    this.#port = port1;
    port1.onmessage = ({ data }) => this.#hear(data);
    port1.onmessageerror = () => this.#hear(null);
    this.#start(program, port2).catch((error) => this.stop(error));
  }

  get isBusy() {
    return this.#waiting.length > 0;
  }

  /** For how long it has owed an answer. */
  get silentMs() {
    return this.isBusy ? performance.now() - this.#since : 0;
  }

  /**
   * Questions are answered in order.
   * @param {string} call
   * @param {unknown[]} values
   * @returns {Promise<unknown>}
   */
  ask(call, ...values) {
    return new Promise((resolve, reject) => {
      if (this.#end) return reject(this.#end);
      if (!this.isBusy) this.#listenAfresh();
      this.#waiting.push({ resolve, reject });
      this.#port.postMessage({ call, values });
    });
  }

  /** Whatever it is doing. */
  stop(error = new Stopped("It was stopped.")) {
    this.#end ??= error;
    this.#port.close();
    this.#port.onmessage = null;
    this.#frame.remove();
    for (const { reject } of this.#waiting.splice(0)) reject(error);
  }

  /**
   * The frame is given as text, since a service worker does not serve one that has no origin.
   * @param {string} program
   * @param {MessagePort} port
   */
  async #start(program, port) {
    const [page, script] = await Promise.all(["sandbox.html", program].map(downloadText));
    if (this.#end) return;
    const frame = this.#frame;
    frame.setAttribute("sandbox", "allow-scripts");
    frame.srcdoc = page;
    frame.onload = () => frame.contentWindow?.postMessage(script, "*", [port]);
    document.body.append(frame);
  }

  #listenAfresh() {
    this.#since = performance.now();
    this.#asides = 0;
  }

  /** @param {{answer?: unknown, error?: unknown, aside?: unknown} | null} message */
  #hear(message) {
    const [asker] = this.#waiting;
    const said = Object(message);
    if (asker && "answer" in said) {
      this.#waiting.shift();
      this.#listenAfresh();
      asker.resolve(said.answer);
    } else if (asker && typeof said.error === "string") {
      this.stop(new Error(said.error.slice(-LONGEST_TEXT)));
    } else if (
      asker &&
      typeof said.aside === "string" &&
      ++this.#asides <= FIRST_ASIDES + this.silentMs / ASIDE_MS
    ) {
      this.onAside(said.aside.slice(-LONGEST_TEXT));
    } else {
      this.stop(new Error("The game tried to reach the page, so it was stopped."));
    }
  }
}
