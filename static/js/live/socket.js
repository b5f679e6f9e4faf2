// A websocket that comes back by itself. The server opens with the present state, so a reconnect leaves no gap.
import { apiUrl } from "../api.js";
import { byId } from "../dom.js";

// The server speaks at least every ten seconds.
const SILENCE_MILLISECONDS = 25_000;

export function watch(path, receive, pause = 250) {
  const socket = new WebSocket(location.origin.replace("http", "ws") + apiUrl(path));
  let silence = setTimeout(again, SILENCE_MILLISECONDS);
  function again() {
    clearTimeout(silence);
    socket.onmessage = socket.onclose = null;
    socket.close();
    byId("connection").hidden = false;
    setTimeout(watch, pause, path, receive, Math.min(2 * pause, 5000));
  }
  socket.onclose = again;
  socket.onmessage = ({ data }) => {
    clearTimeout(silence);
    silence = setTimeout(again, SILENCE_MILLISECONDS);
    pause = 250;
    byId("connection").hidden = true;
    receive(JSON.parse(data));
  };
}
