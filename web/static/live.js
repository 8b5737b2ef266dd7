// The live socket. It comes back by itself after a lost network, a locked screen or a restart of the box.

const RETRY_MS = 700;

/** `listeners` has a function for each type of message, and for "open" and "lost". */
export function connect(listeners) {
  let socket, timer, stopped = false;
  function open() {
    clearTimeout(timer);
    if (socket) {
      socket.onclose = socket.onmessage = socket.onopen = null;
      socket.close();
    }
    socket = new WebSocket(`${location.protocol.replace("http", "ws")}//${location.host}/live`);
    socket.onopen = () => listeners.open?.();
    socket.onmessage = (event) => {
      const message = JSON.parse(event.data);
      listeners[message.type]?.(message);
    };
    socket.onclose = (event) => {
      if (stopped) return;
      listeners.lost?.(event.reason);
      timer = setTimeout(open, RETRY_MS);
    };
  }
  open();
  addEventListener("online", () => stopped || open());
  return {
    send: (message) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message)),
    reopen: () => stopped || open(),
    stop: () => { stopped = true; },
  };
}
