import { DurableObject } from "cloudflare:workers";
import { type CommandMessage, inLogScope, logError, type News, type Shop } from "#domain/kernel";
import { WalletQueue } from "#domain/money/wallet";
import type { ConnectionsReading } from "#domain/office/connections";
import { type Listener, pageMessage, specialPricesToTell } from "#domain/office/live";
import { handlesOrders } from "#domain/people/accounts";
import type { Buyer } from "#domain/selling/catalog";
import type { LiveMessage } from "#values/live";
import type { Result } from "#values/result";
import { listenerHeader, Sockets } from "./sockets";
import { hubOf, type ObjectBindings } from "./stubs";

/** One for each user: the queue of their wallet's commands, and their open sockets. It stores no money. */
export abstract class WalletObject<Env extends ObjectBindings = ObjectBindings> extends DurableObject<Env> {
  protected abstract readonly getShop: () => Promise<Shop>;
  protected abstract readonly toMessages: (
    shop: Shop,
    listener: Listener & Buyer,
    news: News[],
  ) => LiveMessage[];
  protected abstract readonly adoptConnections: (reading: ConnectionsReading) => void;
  readonly #sockets = new Sockets(this.ctx, async (listener, change) =>
    pageMessage(await this.getShop(), listener, change),
  );
  #queue: WalletQueue | undefined;

  /** With the caller's reading of the connections, a wallet that has just woken need not wait for its own. */
  run(userId: string, command: CommandMessage, connections?: ConnectionsReading): Promise<Result<unknown>> {
    if (connections) this.adoptConnections(connections);
    this.#queue ??= new WalletQueue(this.getShop, userId, (news) => {
      this.publish(userId, news).catch((error: unknown) => logError("Could not publish news", error));
    });
    const queue = this.#queue;
    return inLogScope({ route: "wallet" }, () => queue.run(command));
  }

  /** Tells this user's pages, then the admins'. */
  async publish(userId: string, news: News[]): Promise<void> {
    const wasAdmin = this.#hasAdminPage();
    await this.hear(news);
    if (this.#hasAdminPage() !== wasAdmin) await hubOf(this.env).join(userId, !wasAdmin);
    await hubOf(this.env).tellAdmins(news, userId);
  }

  /** Passes news to this user's pages, and says whether any is still open. */
  async hear(news: News[]): Promise<boolean> {
    const shop = await this.getShop();
    const specialPrices = await specialPricesToTell(shop, this.#sockets.listeners(), news);
    this.#endExpiredSessions();
    this.#sockets.tell(news, (listener) => this.toMessages(shop, { ...listener, specialPrices }, news));
    return this.#sockets.listeners().length > 0;
  }

  closeSessions(sessionIds: string[]): void {
    this.#sockets.end(({ sessionId }) => sessionIds.includes(sessionId));
  }

  override async fetch(request: Request): Promise<Response> {
    const listener: Listener = JSON.parse(request.headers.get(listenerHeader) ?? "");
    const webSocket = this.#sockets.accept(listener);
    await this.#wakeAtNextExpiry();
    await hubOf(this.env).join(listener.userId, this.#hasAdminPage());
    return new Response(null, { status: 101, webSocket });
  }

  override async alarm(): Promise<void> {
    this.#endExpiredSessions();
    await this.#wakeAtNextExpiry();
  }

  /** A page sends only the record that it shows. Its heartbeat is answered without waking the object. */
  override webSocketMessage(socket: WebSocket, message: string | ArrayBuffer): void {
    if (typeof message === "string") this.#sockets.watch(socket, message);
  }

  override webSocketClose(socket: WebSocket): void {
    if (socket.readyState !== WebSocket.CLOSED) socket.close();
  }

  /** Checks every socket, since one opened with an admin's API key does not count as an admin's. */
  #hasAdminPage(): boolean {
    return this.#sockets.listeners().some(handlesOrders);
  }

  #endExpiredSessions(): void {
    this.#sockets.end(({ expiresAt }) => expiresAt <= Date.now());
  }

  async #wakeAtNextExpiry(): Promise<void> {
    const expiries = this.#sockets.listeners().map(({ expiresAt }) => expiresAt);
    if (expiries.length > 0) await this.ctx.storage.setAlarm(Math.min(...expiries));
  }
}
