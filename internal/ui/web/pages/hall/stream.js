// Follows one of the hall's streams of updates, through any loss of the connection.

const SILENCE_MS = 25000; // the hall speaks at least every ten seconds
const RETRY_MS = 2000;

/** @param {string} address @param {(update: Update) => void} receive @param {() => void} lost */
export function follow(address, receive, lost) {
  /** @type {EventSource | undefined} */
  let stream;
  let retry = 0;

  /** @param {number} ms */
  function reconnectIn(ms) {
    clearTimeout(retry);
    retry = window.setTimeout(connect, ms);
  }

  function drop() {
    stream?.close();
    lost();
  }

  function connect() {
    if (stream) drop();
    stream = new EventSource(address);
    reconnectIn(SILENCE_MS);
    stream.onmessage = (message) => {
      reconnectIn(SILENCE_MS);
      receive(JSON.parse(message.data));
    };
    stream.onerror = () => {
      drop();
      reconnectIn(RETRY_MS);
    };
  }

  // A phone that wakes may hold a connection that died in its sleep.
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  connect();
}
