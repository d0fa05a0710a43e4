import type { HubObject } from "./hub";
import type { RunnerObject } from "./runner";
import type { WalletObject } from "./wallet";

export interface ObjectBindings {
  WALLETS: DurableObjectNamespace<WalletObject>;
  HUB: DurableObjectNamespace<HubObject>;
  RUNNERS: DurableObjectNamespace<RunnerObject>;
}

/** An object stays where it is first used, and it should be beside the database. */
const nearDatabase = { locationHint: "weur" } as const;

export function walletOf({ WALLETS }: ObjectBindings, userId: string): DurableObjectStub<WalletObject> {
  return WALLETS.get(WALLETS.idFromName(userId), nearDatabase);
}

export function hubOf({ HUB }: ObjectBindings): DurableObjectStub<HubObject> {
  return HUB.get(HUB.idFromName("hub"), nearDatabase);
}

/** The dispatcher, or one of a lane's runners. The first is named by the lane alone. */
export function runnerOf(
  { RUNNERS }: ObjectBindings,
  role: string,
  number = 0,
): DurableObjectStub<RunnerObject> {
  return RUNNERS.get(RUNNERS.idFromName(number === 0 ? role : `${role}/${number}`), nearDatabase);
}

export function pacerOf(env: ObjectBindings, supplier: string): DurableObjectStub<RunnerObject> {
  return runnerOf(env, `${supplier}/pacer`);
}
