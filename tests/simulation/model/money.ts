import type { World } from "../world";
import { bookEarnings } from "./earnings";
import { bookGuests, guestAccount } from "./guests";
import { feeOn, promptsTo, wasPaid } from "./paystack";
import { grouped, type Move, must, mustMatch, total } from "./violation";

/** Works out every account from what happened outside, and compares the ledger and the wallets with that. */
export function checkMoney(world: World): void {
  const { sqlite, ledger } = world;
  const { expected, move } = newAccounts();
  for (const part of [bookOrders, bookAdjustments, bookCards, bookMobileMoney]) part(world, move);
  bookEarnings(world, move, bookGuests(world, move));
  for (const [account, pesewas] of expected) {
    const booked = ledger.balanceOf(account) + ledger.balanceOf(`debt of ${account}`);
    must(booked === pesewas, "The books balance", { account, booked, pesewas });
  }
  // The model keeps one figure for each user. Below zero, it is their debt.
  for (const user of sqlite.rows(
    "select id, balance_pesewas as balance, wallet_debt_pesewas as debt from users",
  )) {
    const due = expected.get(user.id) ?? 0;
    must(user.balance === Math.max(due, 0) && user.debt === Math.max(-due, 0), "The books balance", {
      ...user,
      due,
    });
  }
}

/** For the time when guests still have refunds on offer. */
export function checkOwedToGuests(world: World): void {
  const { expected, move } = newAccounts();
  bookGuests(world, move);
  const [booked, owed] = [world.ledger.balanceOf(guestAccount), expected.get(guestAccount) ?? 0];
  must(booked === owed, "The guest account holds what guests are owed", { booked, owed });
}

function newAccounts(): { expected: Map<string, number>; move: Move } {
  const expected = new Map<string, number>();
  const move: Move = (from, to, pesewas) => {
    expected.set(from, (expected.get(from) ?? 0) - pesewas);
    expected.set(to, (expected.get(to) ?? 0) + pesewas);
  };
  return { expected, move };
}

/** Of requests that have been answered. It holds at any moment, so it is checked as the run goes. */
export function checkAcknowledged({ sqlite, diary }: World): void {
  const ordersFor = grouped(sqlite.rows("select receiver, user_id from orders"), "receiver");
  for (const purchase of diary.purchases) {
    const counts = purchase.receivers.map((receiver) => ordersFor(receiver).length);
    must(new Set(counts).size === 1, "A lot is bought whole or not at all", purchase);
    mustMatch(purchase, counts[0]);
  }
  const withReason = grouped(sqlite.rows("select memo, kind, cause from transfers"), "memo");
  for (const adjustment of diary.adjustments) {
    // A debit that leaves a debt may be two transfers, with one cause.
    const parts = withReason(adjustment.reason);
    mustMatch(adjustment, new Set(parts.map(({ cause }) => cause)).size);
    const leftDebt = parts.some(({ kind }) => kind === "debit_debt");
    must(adjustment.allowDebt || !leftDebt, "A debt is recorded only when an admin allows it", adjustment);
  }
  for (const promise of diary.promises) {
    const [row] = sqlite.rows(`select * from ${promise.table} where reference = ?`, promise.reference);
    const isKept = row && Object.entries(promise.fields).every(([name, value]) => row[name] === value);
    must(isKept, "Nothing acknowledged is lost", { promise, row });
  }
}

function bookOrders({ sqlite, diary }: World, move: Move): void {
  const payerOf = new Map([
    ...diary.purchases.flatMap(({ userId, receivers }) => receivers.map((one) => [one, userId] as const)),
    ...[...diary.checkouts, ...diary.promptedPurchases].map(
      ({ userId, receiver }) => [receiver, userId] as const,
    ),
    ...diary.guestCheckouts.flatMap(({ receivers }) => receivers.map((one) => [one, guestAccount] as const)),
  ]);
  for (const order of sqlite.rows("select * from orders")) {
    must(payerOf.get(order.receiver) === order.user_id, "Every order was asked for", order);
    if (order.user_id === guestAccount) continue;
    const isKept = order.status !== "rejected" && !order.is_refunded;
    move(order.user_id, "sales", isKept ? diary.prices.get(order.receiver) : 0);
  }
}

function bookAdjustments({ sqlite, diary }: World, move: Move): void {
  const withReason = grouped(sqlite.rows("select memo from transfers"), "memo");
  for (const { userId, reason, pesewas, account } of diary.adjustments) {
    if (withReason(reason).length > 0) move(account, userId, pesewas);
  }
}

function bookCards(world: World, move: Move): void {
  const { sqlite, diary, sandbox } = world;
  const promise = "Every payment ends as an order, a credit or an admin's task";
  const incidentsOf = grouped(sqlite.rows("select subject from concerns"), "subject");
  const ordersFor = grouped(sqlite.rows("select receiver from orders"), "receiver");
  const prompts = diary.promptedPurchases.flatMap((purchase) =>
    promptsTo(world, purchase.payerPhone).map(({ reference }) => ({ ...purchase, reference })),
  );
  const checkouts = [...diary.checkouts, ...prompts].map((checkout) => {
    const charge = sandbox.paystack.transactions.get(checkout.reference);
    const [payment] = sqlite.rows("select * from payments where reference = ?", checkout.reference);
    const isCredited = ["paid", "reversed"].includes(payment.status);
    return { ...checkout, charge, payment, isCredited, isInFull: charge.amount === charge.requestedAmount };
  });
  const paidFor = grouped(
    checkouts.filter(({ isCredited, isInFull }) => isCredited && isInFull),
    "receiver",
  );
  for (const { userId, reference, pesewas, receiver, charge, payment, isCredited, isInFull } of checkouts) {
    const fee = feeOn(pesewas);
    must(charge.requestedAmount === pesewas + fee, "A checkout asks for the price and 3%", charge);
    // However many of a purchase's prompts were paid.
    const bought = receiver && paidFor(receiver).length > 0 ? 1 : 0;
    must(ordersFor(receiver).length === bought, promise, { charge, payment });
    if (!wasPaid(charge)) {
      must(!isCredited, "Only money that arrived is credited", payment);
      continue;
    }
    const refunds = sandbox.paystack.refunds.filter(
      (one) => one.transaction === charge && one.status === "processed",
    );
    const sentBack = total(refunds, (refund) => refund.amount);
    const booked = payment.taken_back_pesewas + payment.lost_pesewas + payment.owed_pesewas;
    must(booked <= sentBack, "A card refund is booked once", { refunds, payment });
    const hasEnded = isCredited ? booked === sentBack : sentBack === charge.amount;
    must(hasEnded || incidentsOf(reference).length > 0, promise, { charge, refunds, payment });
    if (!isCredited) continue;
    move("card", userId, charge.amount);
    if (isInFull) move(userId, "fees", fee);
    move(userId, "card", payment.taken_back_pesewas + payment.owed_pesewas);
    move("losses", "card", payment.lost_pesewas);
    // Nobody is paid twice: the order's refund first repays what the shop had lost on its payment by then.
    const lostBeforeRefund = sqlite.rows(
      `select loss.amount_pesewas from transfers as loss join transfers as refund on loss.id < refund.id
      where loss.kind = 'card_loss' and loss.cause glob ? and refund.kind = 'refund' and refund.cause = ?`,
      `${reference}*`,
      payment.order_reference,
    );
    move(
      userId,
      "losses",
      Math.min(
        total(lostBeforeRefund, (loss) => loss.amount_pesewas),
        pesewas,
      ),
    );
  }
}

function bookMobileMoney({ sqlite, diary }: World, move: Move): void {
  const credits = sqlite.rows("select * from transfers where from_account = 'momo'");
  const creditsOf = grouped(credits, "amount_pesewas");
  const inReview = grouped(
    sqlite.rows("select * from momo_messages where reason is not null"),
    "transaction_id",
  );
  for (const [pesewas, { userId, transactionId }] of diary.momoPayments) {
    const own = creditsOf(pesewas);
    must(own.length <= 1, "A payment is credited once", own);
    const hasEnded = own.length === 1 || inReview(transactionId).length > 0;
    must(hasEnded, "Every payment ends as an order, a credit or an admin's task", { transactionId, pesewas });
    move(
      "momo",
      userId,
      total(own, () => pesewas),
    );
  }
  for (const credit of credits) {
    must(diary.momoPayments.has(credit.amount_pesewas), "Only money that arrived is credited", credit);
  }
}
