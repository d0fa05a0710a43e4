import type { Shop } from "#domain/kernel";
import type { JobHandler } from "#domain/kernel/outbox";
import { type ConnectionsReading, takeUpAfterMs } from "#domain/office/connections";
import { toMessages } from "../worker/api/live/messages";
import { RunnerObject } from "../worker/objects/runner";
import { WalletObject } from "../worker/objects/wallet";
import type { Env } from "./env";
import { allJobHandlers } from "./jobs";
import { adoptConnections, currentConnections } from "./saved-connections";
import { shopOf } from "./shop";

export { HubObject as Hub } from "../worker/objects/hub";

export class Wallet extends WalletObject<Env> {
  protected readonly getShop = (): Promise<Shop> => shopOf(this.env);
  protected readonly toMessages: typeof toMessages = toMessages;
  protected readonly adoptConnections = (reading: ConnectionsReading): void =>
    adoptConnections(this.env, reading);
}

export class Runner extends RunnerObject<Env> {
  protected readonly getShop = (): Promise<Shop> => shopOf(this.env);
  protected readonly handlers: JobHandler[] = allJobHandlers;

  /** The first sweep after the shop opens wakes it again. */
  override async alarm(): Promise<void> {
    if (this.env.CLOSED_FOR_RESTORE) return;
    // Its jobs may have been queued under a key that was saved a moment ago. A failure shows in the work itself.
    await currentConnections(this.env, takeUpAfterMs).catch(() => undefined);
    await super.alarm();
  }
}
