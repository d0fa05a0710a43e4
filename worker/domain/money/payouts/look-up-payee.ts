import { eq } from "drizzle-orm";
import { commit, eventWrites } from "#domain/kernel";
import { done, handle } from "#domain/kernel/outbox";
import { minuteMs } from "#values/dates";
import { cleanLine } from "#values/text";
import { payoutChanged } from "./events";
import { lookUpPayeeJob } from "./jobs";
import { payoutByReference } from "./payout";
import { transferPort } from "./port";
import { payouts } from "./tables";

/** The same number can fail to resolve, and pass some minutes later. */
const maxLookUps = 3;
const retryMs = 3 * minuteMs;
const maxNameLength = 100;

/** Finds whose number a pending payout goes to. Failing to is ordinary, so it troubles no admin. */
export const lookUpPayee = handle(lookUpPayeeJob, async (shop, reference, { takes }) => {
  const { db } = shop;
  const [payout] = await payoutByReference(db, reference);
  const gateway = transferPort.of(shop);
  if (!gateway || payout?.status !== "pending" || payout.payeeName !== null) return done;
  const answer = await gateway.resolveName(payout);
  const payeeName = answer.outcome === "resolved" ? cleanLine(answer.name).slice(0, maxNameLength) : "";
  if (payeeName === "") return takes < maxLookUps ? { end: "again", afterMs: retryMs } : done;
  await commit(db, [
    db.update(payouts).set({ payeeName }).where(eq(payouts.reference, reference)),
    ...eventWrites(shop, payoutChanged, { actorId: null, reference }),
  ]);
  return done;
});
