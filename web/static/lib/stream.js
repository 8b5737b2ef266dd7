// Stands in for a WebSocket where a browser refuses one: events come down one long reply, and each message is a POST.

const LONGEST_SENDING_MS = 4000;

export class Stream {
  constructor() {
    /** @type {(() => void) | null} */
    this.onopen = null;
    /** @type {((event: { data: string }) => void) | null} */
    this.onmessage = null;
    /** @type {((event: { reason: string }) => void) | null} */
    this.onclose = null;
    this.name = "";
    this.sending = Promise.resolve();
    this.ending = new AbortController();
    this.events = new EventSource("/live");
    this.events.addEventListener("named", (event) => {
      this.name = event.data;
      this.onopen?.();
    });
    this.events.addEventListener("message", (event) => this.onmessage?.(event));
    this.events.addEventListener("closed", (event) => this.end(event.data));
    this.events.addEventListener("error", () => this.end(""));
  }

  /**
   * Sends a message once the one before has gone, so that they arrive in order.
   * @param {string} text
   */
  send(text) {
    this.sending = this.sending.then(() => this.post(text));
  }

  close() {
    this.events.close();
    this.ending.abort();
  }

  /**
   * @private
   * @param {string} body
   */
  async post(body) {
    const timer = setTimeout(() => this.end(""), LONGEST_SENDING_MS);
    const request = { method: "POST", headers: { "X-Stream": this.name }, body, signal: this.ending.signal };
    const reply = await fetch("/live", request).catch(() => null);
    clearTimeout(timer);
    if (!reply?.ok) this.end("");
  }

  /**
   * @private
   * @param {string} reason
   */
  end(reason) {
    if (this.ending.signal.aborted) return;
    this.close();
    this.onclose?.({ reason });
  }
}
