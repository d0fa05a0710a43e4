import type { HubObject } from "./hub";
import type { WalletObject } from "./wallet";

export interface ObjectBindings {
  WALLETS: DurableObjectNamespace<WalletObject>;
  HUB: DurableObjectNamespace<HubObject>;
}

/** An object stays where it is first used, and it should be beside the database. */
const nearDatabase = { locationHint: "weur" } as const;

export function walletOf({ WALLETS }: ObjectBindings, userId: string): DurableObjectStub<WalletObject> {
  return WALLETS.get(WALLETS.idFromName(userId), nearDatabase);
}

export function hubOf({ HUB }: ObjectBindings): DurableObjectStub<HubObject> {
  return HUB.get(HUB.idFromName("hub"), nearDatabase);
}
