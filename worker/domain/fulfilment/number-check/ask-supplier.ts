import type { NumberCheck, SupplierName } from "#domain/fulfilment/suppliers";
import { commit, logWarning, newId, type Shop } from "#domain/kernel";
import { callFailedWrite, type Reservation, reservedCalls, reservedCount, reserveWrite } from "./allowance";
import { type Answer, answerWrites, askedWrite, unansweredWrite } from "./answers";

/** A request may await six replies at once. One is left for the database and for Telegram. */
const callsAtOnce = 5;
/** Four rounds of calls, which end within the 30 seconds that work may go on after a response. */
const maxCalls = 4 * callsAtOnce;

export interface Question {
  supplier: SupplierName;
  check: NumberCheck;
  receivers: readonly string[];
}

/** Asks about as many of the numbers as the allowance lets this buyer, and stores each reply as it comes. */
export async function askSupplier(
  shop: Shop,
  buyerId: string,
  { supplier, check, receivers }: Question,
  onAnswers: (answers: Answer[]) => void,
): Promise<void> {
  const reservation: Reservation = { id: newId(shop.random), supplier, check, buyerId };
  const { numbersPerCall } = check;
  const wanted = Math.min(Math.ceil(receivers.length / numbersPerCall), maxCalls);
  const { reserved } = await commit(
    shop.db,
    [
      reserveWrite(shop, reservation, wanted),
      askedWrite(shop, supplier, receivers, reservedCount(reservation), numbersPerCall),
    ],
    { reserved: reservedCalls(shop, reservation) },
  );

  const unanswered = new Set(receivers.slice(0, reserved.length * numbersPerCall));
  let next = 0;
  let hasFailed = false;
  async function callInTurn(): Promise<void> {
    while (next < reserved.length && !hasFailed) {
      const place = next++;
      const asked = receivers.slice(place * numbersPerCall, (place + 1) * numbersPerCall);
      const { isListed, isRateLimited, retryAfterMs } = await check.check(asked);
      const answers = asked
        .map((receiver) => ({
          supplier,
          receiver,
          isListed: isListed.get(receiver) ?? null,
          isAwaited: false,
        }))
        .filter((answer) => answer.isListed !== null);
      onAnswers(answers);
      for (const { receiver } of answers) unanswered.delete(receiver);
      if (answers.length > 0) {
        await commit(shop.db, answerWrites(shop, answers));
        continue;
      }
      hasFailed = true;
      logWarning(isRateLimited ? "A number check was rate-limited" : "A number check failed", { supplier });
      await commit(shop.db, [callFailedWrite(shop, reservation, place, retryAfterMs)]);
    }
  }
  await Promise.all(Array.from({ length: callsAtOnce }, callInTurn));
  if (unanswered.size > 0) await commit(shop.db, [unansweredWrite(shop, supplier, [...unanswered])]);
}
