import type { World } from "../world";
import { grouped, must, total } from "./violation";

/** Works out every account from what happened outside, and compares the ledger and the wallets with that. */
export function checkMoney(world: World): void {
  const { sqlite, ledger } = world;
  const expected = new Map<string, number>();
  const move: Move = (from, to, pesewas) => {
    expected.set(from, (expected.get(from) ?? 0) - pesewas);
    expected.set(to, (expected.get(to) ?? 0) + pesewas);
  };
  for (const part of [bookOrders, bookAdjustments, bookCards, bookMobileMoney]) part(world, move);
  for (const [account, pesewas] of expected) {
    const booked = ledger.balanceOf(account);
    must(booked === pesewas, "The books balance", { account, booked, pesewas });
  }
  for (const { id, stored } of sqlite.rows("select id, balance_pesewas as stored from users")) {
    must(stored === (expected.get(id) ?? 0), "The books balance", { id, stored, due: expected.get(id) });
  }
}

type Move = (from: string, to: string, pesewas: number) => void;

/** Of requests that have been answered. It holds at any moment, so it is checked as the run goes. */
export function checkAcknowledged({ sqlite, diary }: World): void {
  const ordersFor = grouped(sqlite.rows("select receiver, user_id from orders"), "receiver");
  for (const purchase of diary.purchases) {
    const counts = purchase.receivers.map((receiver) => ordersFor(receiver).length);
    must(new Set(counts).size === 1, "A lot is bought whole or not at all", purchase);
    mustMatch(purchase, counts[0]);
  }
  const withReason = grouped(sqlite.rows("select memo from transfers"), "memo");
  for (const adjustment of diary.adjustments) mustMatch(adjustment, withReason(adjustment.reason).length);
  for (const promise of diary.promises) {
    const [row] = sqlite.rows(`select * from ${promise.table} where reference = ?`, promise.reference);
    const isKept = row && Object.entries(promise.fields).every(([name, value]) => row[name] === value);
    must(isKept, "Nothing acknowledged is lost", { promise, row });
  }
}

function mustMatch(request: { told: string }, times: number): void {
  must(times <= 1, "A request acts once", request);
  must(request.told !== "done" || times === 1, "Nothing acknowledged is lost", request);
  must(request.told !== "refused" || times === 0, "A refused request does nothing", request);
}

function bookOrders({ sqlite, diary }: World, move: Move): void {
  const payerOf = new Map([
    ...diary.purchases.flatMap(({ userId, receivers }) => receivers.map((one) => [one, userId] as const)),
    ...diary.checkouts.map(({ userId, receiver }) => [receiver, userId] as const),
  ]);
  for (const order of sqlite.rows("select * from orders")) {
    must(payerOf.get(order.receiver) === order.user_id, "Every order was asked for", order);
    const isKept = order.status !== "rejected" && !order.is_refunded;
    move(order.user_id, "sales", isKept ? diary.prices.get(order.receiver) : 0);
  }
}

function bookAdjustments({ sqlite, diary }: World, move: Move): void {
  const withReason = grouped(sqlite.rows("select memo from transfers"), "memo");
  for (const { userId, reason, pesewas } of diary.adjustments) {
    if (withReason(reason).length > 0) move("adjustments", userId, pesewas);
  }
}

function bookCards({ sqlite, diary, sandbox }: World, move: Move): void {
  const promise = "Every payment ends as an order, a credit or an admin's task";
  const incidentsOf = grouped(sqlite.rows("select subject from concerns"), "subject");
  const ordersFor = grouped(sqlite.rows("select receiver from orders"), "receiver");
  for (const { userId, reference, pesewas, receiver } of diary.checkouts) {
    const charge = sandbox.paystack.transactions.get(reference);
    const [payment] = sqlite.rows("select * from payments where reference = ?", reference);
    const fee = Math.floor((pesewas * 3 + 50) / 100);
    must(charge.requestedAmount === pesewas + fee, "A checkout asks for the price and 3%", charge);
    const isCredited = ["paid", "reversed"].includes(payment.status);
    const isInFull = charge.amount === charge.requestedAmount;
    const bought = receiver && isCredited && isInFull ? 1 : 0;
    must(ordersFor(receiver).length === bought, promise, { charge, payment });
    if (charge.status === "abandoned") {
      must(!isCredited, "Only money that arrived is credited", payment);
      continue;
    }
    const refunds = sandbox.paystack.refunds.filter(
      (one) => one.transaction === charge && one.status === "processed",
    );
    const sentBack = total(refunds, (refund) => refund.amount);
    const booked = payment.taken_back_pesewas + payment.lost_pesewas;
    must(booked <= sentBack, "A card refund is booked once", { refunds, payment });
    const hasEnded = isCredited ? booked === sentBack : sentBack === charge.amount;
    must(hasEnded || incidentsOf(reference).length > 0, promise, { charge, refunds, payment });
    if (!isCredited) continue;
    move("card", userId, charge.amount);
    if (isInFull) move(userId, "fees", fee);
    move(userId, "card", payment.taken_back_pesewas);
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
