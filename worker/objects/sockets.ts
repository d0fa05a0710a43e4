import type { News } from "#domain/core/news";
import { afterNews, type Listener } from "#domain/live/audience";
import { type LiveMessage, sessionEndedCode } from "#values/live";

export const listenerHeader = "X-Listener";

/** Words the news for one listener, leaving out what they may not see. */
export type Narrator = (listener: Listener, news: News[]) => LiveMessage[];

/** Enough for every tab on every device. Past it the oldest socket gives way. */
const maxSockets = 50;

/** One user's open sockets. Who is listening rides on each socket, since hibernation wipes memory. */
export class Sockets {
  constructor(private readonly ctx: DurableObjectState) {
    ctx.setWebSocketAutoResponse(new WebSocketRequestResponsePair("ping", "pong"));
  }

  /** Gives the client's end. */
  accept(listener: Listener): WebSocket {
    for (const [socket] of this.#open().slice(maxSockets - 1)) socket.close(1008, "Too many open pages");
    const { 0: client, 1: server } = new WebSocketPair();
    this.ctx.acceptWebSocket(server);
    server.serializeAttachment(listener);
    return client;
  }

  listeners(): Listener[] {
    return this.#open().map(([, listener]) => listener);
  }

  tell(news: News[], narrate: Narrator): void {
    for (const [socket, before] of this.#open()) {
      const listener = afterNews(before, news);
      if (listener !== before) socket.serializeAttachment(listener);
      for (const message of narrate(listener, news)) socket.send(JSON.stringify(message));
    }
    this.end(({ status }) => status === "Banned");
  }

  end(isOver: (listener: Listener) => boolean): void {
    for (const [socket, listener] of this.#open()) {
      if (isOver(listener)) socket.close(sessionEndedCode, "Session ended");
    }
  }

  /** Newest first. */
  #open(): [WebSocket, Listener][] {
    return this.ctx
      .getWebSockets()
      .filter((socket) => socket.readyState === WebSocket.OPEN)
      .map((socket): [WebSocket, Listener] => [socket, socket.deserializeAttachment()])
      .sort(([, a], [, b]) => b.connectedAt - a.connectedAt);
  }
}
