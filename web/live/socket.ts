import ReconnectingSocket from "partysocket/ws";
import { sessionEndedCode } from "#values/live";

export type SocketListener = {
  onEvent: (event: string) => void;
  /** Each time the socket opens. Whatever happened while it was closed has been missed. */
  onOpen: () => void;
  onSessionEnded: () => void;
  /** A refused upgrade looks like any other failure, so the page has to ask why. */
  onRepeatedFailure: () => void;
};

/** Under the minute after which mobile networks tend to drop a silent connection. */
const PING_EVERY_MS = 30_000;
const FAILURES_BEFORE_ASKING = 5;

/** Keeps a socket open on /api/live, and returns the function that closes it. */
export function openSocket(listener: SocketListener): () => void {
  const socket = new ReconnectingSocket(`${location.origin.replace(/^http/, "ws")}/api/live`, [], {
    // Jitter of 0.5, so that a deploy does not bring every phone back in the same instant.
    minReconnectionDelay: 1000 * (1 + Math.random() * 0.5),
    maxReconnectionDelay: 5000 * (1 - Math.random() * 0.5),
    reconnectionDelayGrowFactor: 2,
    connectionTimeout: 20_000,
    maxEnqueuedMessages: 0,
  });

  let awaitingPong = false;
  let failures = 0;
  const heartbeat = setInterval(() => {
    if (socket.readyState !== socket.OPEN) return;
    if (awaitingPong) return socket.reconnect();
    awaitingPong = true;
    socket.send("ping");
  }, PING_EVERY_MS);

  function close(): void {
    clearInterval(heartbeat);
    socket.close();
  }

  socket.onopen = () => {
    awaitingPong = false;
    failures = 0;
    listener.onOpen();
  };
  socket.onmessage = ({ data }) => {
    awaitingPong = false;
    if (data !== "pong") listener.onEvent(JSON.parse(data).event);
  };
  socket.onerror = () => {
    failures += 1;
    if (failures % FAILURES_BEFORE_ASKING === 0 && navigator.onLine) listener.onRepeatedFailure();
  };
  socket.onclose = ({ code }) => {
    if (code !== sessionEndedCode) return;
    close();
    listener.onSessionEnded();
  };
  return close;
}
