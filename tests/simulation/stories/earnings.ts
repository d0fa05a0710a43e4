import { getEarnings, moveToWallet } from "#domain/money/earnings";
import {
  approvePayout,
  cancelPayout,
  declinePayout,
  requestPayout,
  resendPayoutCode,
  submitPayoutCode,
} from "#domain/money/payouts";
import type { User } from "#domain/people/accounts";
import { password } from "../../support/password";
import { told } from "../model/diary";
import { transfersTo } from "../model/paystack";
import type { World } from "../world";
import type { Store } from "./stores";

export const minPayoutPesewas = 20;

/** Moves and payouts at once from one balance, which often cannot cover them all. */
export async function withdraw(world: World, store = world.chance.pick(world.stores)): Promise<void> {
  const { chance } = world;
  const available = (await world.inWorker((shop) => getEarnings(shop, store.agent)))?.availablePesewas;
  if (!available) return;
  const burst = Array.from({ length: chance.pick([1, 2, 3, 4]) }, () => {
    const pesewas = Math.max(Math.floor(available / chance.pick([1, 2, 2, 4, 6, 8])), minPayoutPesewas);
    return chance.oneIn(4) ? move(world, store, pesewas) : askForPayout(world, store, pesewas);
  });
  await Promise.all(burst);
}

async function move(world: World, store: Store, wanted: number): Promise<void> {
  const { agent, suspension } = store;
  const { moves } = world.diary;
  let pesewas = wanted;
  while (moves.some((other) => other.userId === agent.id && other.pesewas === pesewas)) pesewas--;
  if (pesewas <= 0) return;
  const entry = { userId: agent.id, pesewas, told: "unsure", wasSuspended: false };
  moves.push(entry);
  const moved = await world.request("earnings moved", (shop, idempotencyKey) =>
    moveToWallet(shop, agent, { amount: pesewas / 100, idempotencyKey }),
  );
  Object.assign(entry, { told: told(moved), wasSuspended: suspension && suspension === store.suspension });
}

/** Both admins may then decide it at once, while the agent changes her mind. */
async function askForPayout(world: World, store: Store, pesewas: number): Promise<void> {
  const { chance, clock, diary } = world;
  const { agent, suspension } = store;
  const phone = diary.newPhone("055");
  const asked = await world.request("payout asked for", (shop, idempotencyKey) =>
    requestPayout(shop, agent, { amount: pesewas / 100, phone, password, idempotencyKey }),
  );
  const wasSuspended = suspension && suspension === store.suspension;
  diary.payouts.push({ userId: agent.id, phone, pesewas, told: told(asked), wasSuspended });
  if (!asked.ok) return;
  const { reference } = asked.value;
  async function cancel(): Promise<void> {
    const cancelled = await world.request("payout cancelled", (shop, idempotencyKey) =>
      cancelPayout(shop, agent, reference, { idempotencyKey }),
    );
    if (cancelled.ok) diary.payoutEndings.push({ phone, ending: "cancelled" });
  }
  await clock.sleep(chance.below(3000));
  await Promise.all([
    chance.oneIn(6) && cancel(),
    ...world.admins.map((admin) => !chance.oneIn(3) && decidePayout(world, { reference, phone }, admin)),
  ]);
  await clock.sleep(chance.below(8000));
  await enterCode(world, { reference, phone });
}

/** An admin who pays by hand sends the money only once the shop has said that it is recorded. */
export async function decidePayout(
  world: World,
  { reference, phone },
  admin: User = world.chance.pick(world.admins),
): Promise<void> {
  const decision = world.chance.pick([
    "approved",
    "approved",
    "approved",
    "approved",
    "paid by hand",
    "declined",
  ]);
  const decided = await world.request(`payout ${decision}`, (shop, idempotencyKey) =>
    decision === "declined"
      ? declinePayout(shop, admin, reference, { idempotencyKey })
      : approvePayout(shop, admin, reference, { byHand: decision === "paid by hand", idempotencyKey }),
  );
  if (decided.ok && decision !== "approved") world.diary.payoutEndings.push({ phone, ending: decision });
}

/** Gives the one-time code, if Paystack has sent one to the business. */
export async function enterCode(world: World, { reference, phone }): Promise<void> {
  const { chance } = world;
  const admin = chance.pick(world.admins);
  const [transfer] = transfersTo(world, phone);
  if (!transfer?.code) return;
  if (chance.oneIn(5))
    await world.request("payout's code resent", (shop) => resendPayoutCode(shop, admin, reference));
  const code = chance.oneIn(5) ? "0000" : (transfer.code ?? "0000");
  await world.request("payout's code", (shop) => submitPayoutCode(shop, admin, reference, code));
  if (transfer.status === "pending") world.count("seen: a transfer's code accepted");
}
