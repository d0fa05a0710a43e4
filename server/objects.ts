import type { Shop } from "#domain/kernel";
import type { JobHandler } from "#domain/kernel/outbox";
import { toMessages } from "../worker/api/live/messages";
import { RunnerObject } from "../worker/objects/runner";
import { WalletObject } from "../worker/objects/wallet";
import type { Env } from "./env";
import { allJobHandlers } from "./jobs";
import { shopOf } from "./shop";

export { HubObject as Hub } from "../worker/objects/hub";

export class Wallet extends WalletObject<Env> {
  protected readonly getShop = (): Promise<Shop> => shopOf(this.env);
  protected readonly toMessages: typeof toMessages = toMessages;
}

export class Runner extends RunnerObject<Env> {
  protected readonly getShop = (): Promise<Shop> => shopOf(this.env);
  protected readonly handlers: JobHandler[] = allJobHandlers;

  /** The first sweep after the shop opens wakes it again. */
  override async alarm(): Promise<void> {
    if (!this.env.CLOSED_FOR_RESTORE) await super.alarm();
  }
}
