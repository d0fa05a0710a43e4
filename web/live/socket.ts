import ReconnectingSocket from "partysocket/ws";
import type { PageMessage } from "#domain/office/live";
import { type Area, sessionEndedCode } from "#values/live";

export type SocketListener = {
  onChange: (change: PageMessage["data"]) => void;
  /** Each time the socket opens. Whatever happened while it was closed has been missed. */
  onOpen: () => void;
  onSessionEnded: () => void;
  /** A refused upgrade looks like any other failure, so the page has to ask why. */
  onRepeatedFailure: () => void;
};

export type Socket = {
  /** Asks for `subjectUpdated` when this order, lot or user changes, in place of the last one. */
  watch: (subject: string | undefined) => void;
  close: () => void;
};

/** Under the minute after which mobile networks tend to drop a silent connection. */
const PING_EVERY_MS = 30_000;
const FAILURES_BEFORE_ASKING = 5;

/** Keeps a socket open on /api/live. */
export function openSocket(area: Area, listener: SocketListener): Socket {
  const socket = new ReconnectingSocket(
    `${location.origin.replace(/^http/, "ws")}/api/live?area=${area}`,
    [],
    {
      // Jitter of 0.5, so that a deploy does not bring every phone back in the same instant.
      minReconnectionDelay: 1000 * (1 + Math.random() * 0.5),
      maxReconnectionDelay: 5000 * (1 - Math.random() * 0.5),
      reconnectionDelayGrowFactor: 2,
      connectionTimeout: 20_000,
      maxEnqueuedMessages: 0,
    },
  );

  let awaitingPong = false;
  let failures = 0;
  let watched = "";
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

  function watch(subject = ""): void {
    if (subject !== watched) socket.send(subject);
    watched = subject;
  }

  socket.onopen = () => {
    awaitingPong = false;
    failures = 0;
    if (watched) socket.send(watched);
    listener.onOpen();
  };
  socket.onmessage = ({ data }) => {
    awaitingPong = false;
    if (data !== "pong") listener.onChange(JSON.parse(data).data);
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
  return { watch, close };
}
