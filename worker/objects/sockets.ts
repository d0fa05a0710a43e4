import { logError, type News } from "#domain/kernel";
import { afterNews, type Listener, type PageChange, type PageMessage, topicsOf } from "#domain/office/live";
import { type LiveMessage, sessionEndedCode } from "#values/live";
import { PageFeed } from "./page-feed";

export const listenerHeader = "X-Listener";

/** Builds the socket messages for one listener, leaving out what they may not see. */
type MessageBuilder = (listener: Listener) => LiveMessage[];

/** Enough for every tab on every device. Beyond it, the oldest socket is closed. */
const maxSockets = 50;
/** Longer than any reference or id. */
const maxSubjectLength = 64;

/** One user's open sockets. Each keeps its listener in its attachment, since hibernation wipes memory. */
export class Sockets {
  /** A feed's timer keeps the object awake, so hibernation loses only feeds that have nothing to send. */
  readonly #feeds = new WeakMap<WebSocket, PageFeed>();

  constructor(
    private readonly ctx: DurableObjectState,
    private readonly pageMessage: (listener: Listener, change: PageChange) => Promise<PageMessage>,
  ) {
    ctx.setWebSocketAutoResponse(new WebSocketRequestResponsePair("ping", "pong"));
  }

  /** Opens a socket for the listener, and returns the client's end. */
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

  tell(news: News[], toMessages: MessageBuilder): void {
    for (const [socket, before] of this.#open()) {
      const listener = afterNews(before, news);
      if (listener !== before) socket.serializeAttachment(listener);
      if (listener.area) this.#feedOf(socket).add(topicsOf(listener, news));
      else for (const message of toMessages(listener)) socket.send(JSON.stringify(message));
    }
    this.end(({ status }) => status === "Banned");
  }

  /**
   * Sets the order, lot or user that a page shows. It may have changed since the page's loader read it, so
   * after any recent change the page is told to refetch.
   */
  watch(socket: WebSocket, subject: string): void {
    const listener: Listener = socket.deserializeAttachment();
    if (!listener.area || subject.length > maxSubjectLength) return;
    socket.serializeAttachment({ ...listener, subject });
    const feed = this.#feedOf(socket);
    if (subject && feed.isBusy()) feed.add(["subjectUpdated"]);
  }

  end(isOver: (listener: Listener) => boolean): void {
    for (const [socket, listener] of this.#open()) {
      if (isOver(listener)) socket.close(sessionEndedCode, "Session ended");
    }
  }

  #feedOf(socket: WebSocket): PageFeed {
    const feed = this.#feeds.get(socket) ?? new PageFeed((change) => this.#tellPage(socket, change));
    this.#feeds.set(socket, feed);
    return feed;
  }

  async #tellPage(socket: WebSocket, change: PageChange): Promise<void> {
    if (socket.readyState !== WebSocket.OPEN) return;
    try {
      const message = await this.pageMessage(socket.deserializeAttachment(), change);
      if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
    } catch (error) {
      logError("Could not tell a page what changed", error);
      this.#feedOf(socket).add(change.topics);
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
