import { setTimeout } from "node:timers/promises";
import { type Shop, secureRandom } from "#domain/kernel";
import { localWallets } from "#domain/money/wallet";
import { registry } from "#domain/registry";
import { connectServices } from "./services";

const nothing = async (): Promise<void> => {};

/** A shop in this process, for the command line and the demo. It calls no service and tells no open page. */
export function localShop(ports: Pick<Shop, "db" | "vault" | "url"> & Partial<Shop>): Shop {
  const shop: Shop = {
    now: () => Date.now(),
    sleep: setTimeout,
    waitAtMost: (_ms, work) => work,
    random: secureRandom,
    registry,
    wallets: localWallets(() => shop),
    live: { tellUser: nothing, tellEveryone: nothing, tellAdmins: nothing, closeSessions: nothing },
    services: connectServices({}),
    connector: {
      secrets: () => ({}),
      fetch: () => Promise.reject(new Error("It calls no service.")),
      reload: nothing,
    },
    wakeRunners: nothing,
    ...ports,
  };
  return shop;
}
