import { claimTopUp, decideTopUp } from "#domain/money/top-ups";
import { adjustWallet, writeOffDebt } from "#domain/money/wallet";
import { approveTopUp } from "#domain/office/top-up-approval";
import { checkOutOrder, checkOutTopUp, checkOwnPayment, creditMismatch } from "#domain/selling/checkout";
import { reserveTopUpCode } from "#internal/money/top-ups/codes";
import { ok } from "#values/result";
import { told } from "../model/diary";
import type { World } from "../world";
import { buy, newLine } from "./buying";
import { refundCard } from "./refunding";

export function adjust(world: World): Promise<void> {
  const { chance } = world;
  return adjustBy(world, chance.pick(world.buyers).id, (1 + chance.below(4000)) * (chance.oneIn(2) ? -1 : 1));
}

/** A debit that may become a debt, while a credit, a purchase and a write-off race to end it. */
export async function runUpDebt(world: World): Promise<void> {
  const { chance, clock } = world;
  const buyer = chance.pick(world.buyers);
  const [{ balance }] = world.sqlite.rows(
    "select balance_pesewas as balance from users where id = ?",
    buyer.id,
  );
  const pesewas = 1 + chance.below(2000);
  const steps = [
    () => adjustBy(world, buyer.id, 1 + chance.below(2 * pesewas)),
    () => writeOff(world, buyer.id, chance.oneIn(2) ? pesewas : 1 + chance.below(pesewas)),
    () => buy(world, buyer),
  ];
  await Promise.all([
    adjustBy(world, buyer.id, -(balance + pesewas), true),
    ...steps.map((step) => chance.oneIn(4) || clock.sleep(chance.below(600)).then(step)),
  ]);
}

async function writeOff(world: World, userId: string, pesewas: number): Promise<void> {
  const admin = world.chance.pick(world.admins);
  const reason = `Write-off ${world.operations}`;
  const done = await world.request("write-off", (shop, idempotencyKey) =>
    writeOffDebt(shop, admin, { userId, amount: pesewas / 100, reason, idempotencyKey }),
  );
  world.diary.adjustments.push({ userId, reason, pesewas, account: "losses", told: told(done) });
}

async function adjustBy(world: World, userId: string, pesewas: number, allowDebt = false): Promise<void> {
  const { chance, diary } = world;
  const admin = chance.pick(world.admins);
  const reason = `Adjustment ${world.operations}`;
  const adjusted = await world.request("adjustment", (shop, idempotencyKey) =>
    adjustWallet(shop, admin, { userId, amount: pesewas / 100, reason, allowDebt, idempotencyKey }),
  );
  diary.adjustments.push({
    userId,
    reason,
    pesewas,
    account: "adjustments",
    allowDebt,
    told: told(adjusted),
  });
}

/** For a bundle or a top-up. Some payers walk away, some pay too little, and some get their money back. */
export async function payByCard(world: World): Promise<void> {
  const { chance, clock, diary } = world;
  const { paystack } = world.sandbox;
  const [admin, buyer] = [chance.pick(world.admins), chance.pick(world.buyers)];
  const line = chance.oneIn(2) ? newLine(world, buyer) : undefined;
  const pesewas = line ? diary.prices.get(line.receiver) : 1000 + chance.below(4000);
  const started = await world.request("card checkout", (shop, idempotencyKey) =>
    line
      ? checkOutOrder(shop, buyer, { line, idempotencyKey })
      : checkOutTopUp(shop, buyer, { amount: pesewas / 100, idempotencyKey }),
  );
  if (!started.ok) return;
  const { reference } = started.value;
  diary.checkouts.push({ userId: buyer.id, reference, pesewas, receiver: line?.receiver });
  if (chance.oneIn(20)) return;

  await clock.sleep(chance.below(20_000));
  const isShort = chance.oneIn(12);
  const how = { ...(isShort && { amount: pesewas - 100 }), quietly: world.strikes("webhook lost", 5) };
  await Promise.all([
    paystack.pay(reference, how),
    chance.oneIn(2) &&
      world.request("return from checkout", (shop) => checkOwnPayment(shop, buyer, reference)),
  ]);
  if (isShort) {
    await world.request("credit of a short payment", (shop, idempotencyKey) =>
      creditMismatch(shop, admin, { reference, amount: how.amount / 100, idempotencyKey }),
    );
  }
  if (!chance.oneIn(4)) return;
  // An empty wallet makes the reversal a loss or a debt, which a refund of the order must then repay.
  const [{ balance }] = world.sqlite.rows(
    "select balance_pesewas as balance from users where id = ?",
    buyer.id,
  );
  if (balance > 0 && !chance.oneIn(3)) await adjustBy(world, buyer.id, -balance);
  await refundCard(world, buyer, reference);
}

/** The text from the network, the payer's claim and an admin's decision all race. A few claims are false. */
export async function payByMobileMoney(world: World): Promise<void> {
  const { chance, clock, diary } = world;
  const buyer = chance.pick(world.buyers);
  const { value: code } = await world.request("top-up code", async (shop) =>
    ok(await reserveTopUpCode(shop, buyer)),
  );
  const isTrue = !chance.oneIn(10);
  const pesewas = isTrue ? 2000 + diary.momoPayments.size : 1999;
  const amount = pesewas / 100;
  const movement = {
    account: chance.pick(["MTN", "Telecel"]),
    amount,
    reference: chance.pick([code, "data"]),
  };
  const text = isTrue ? world.sandbox.momo.compose(movement) : undefined;
  const transactionId = text?.transactionId;
  if (text) diary.momoPayments.set(pesewas, { userId: buyer.id, transactionId });

  async function claim(): Promise<void> {
    await clock.sleep(chance.below(400));
    const claimed = await world.request("top-up claim", (shop, idempotencyKey) =>
      claimTopUp(shop, buyer, { amount, code, transactionId, idempotencyKey }),
    );
    if (!claimed.ok) return;
    const { reference } = claimed.value;
    diary.promises.push({ table: "top_ups", reference, fields: { user_id: buyer.id } });
    await Promise.all(world.admins.map(() => chance.oneIn(3) && decide(world, reference)));
  }
  await Promise.all([text && world.sandbox.momo.forward(text), !chance.oneIn(4) && claim()]);
}

/** An admin approves what their own statement shows, and declines the rest. */
export async function decide(world: World, reference: string): Promise<void> {
  const { chance, diary } = world;
  const [topUp] = world.sqlite.rows("select * from top_ups where reference = ?", reference);
  const admin = chance.pick(world.admins);
  for (const status of diary.momoPayments.has(topUp.amount_pesewas)
    ? ["approved", "declined"]
    : ["declined"]) {
    const decided = await world.request("top-up decision", (shop, idempotencyKey) =>
      status === "approved"
        ? approveTopUp(shop, admin, reference, { idempotencyKey })
        : decideTopUp(shop, admin, reference, { status, idempotencyKey }),
    );
    if (decided.ok) diary.promises.push({ table: "top_ups", reference, fields: { status } });
    if (decided.ok || !decided.message.includes("Decline this one")) return;
  }
}
