import { eq } from "drizzle-orm";
import { type Database, insertRows, type Read, type Shop, type Write } from "#domain/kernel";
import { dayOf } from "#values/dates";
import { smsParts } from "./gsm";
import type { SendAnswer, SmsGateway } from "./ports";
import { smsTotals } from "./tables";

/**
 * The only call that sends an SMS. Commit `totalWrites` with its outcome. One whose reply was lost is
 * counted, since it was most likely billed.
 */
export async function transmitSms(
  shop: Shop,
  gateway: SmsGateway,
  { kind, phone, text }: { kind: string; phone: string; text: string },
): Promise<{ answer: SendAnswer; totalWrites: Write[] }> {
  const answer = await gateway.send(phone, text);
  const isBilled = answer.outcome === "accepted" || answer.outcome === "unknown";
  const rows = isBilled ? [{ day: dayOf(shop.now()), kind, messages: 1, parts: smsParts(text) }] : [];
  const add = "on conflict do update set messages = messages + 1, parts = parts + excluded.parts";
  return { answer, totalWrites: insertRows(smsTotals, rows, add) };
}

/** A row for each kind of job that sent any on that `2026-03-05` day. */
export function smsSentOn(db: Database, day: string): Read<(typeof smsTotals.$inferSelect)[]> {
  return db.select().from(smsTotals).where(eq(smsTotals.day, day)).orderBy(smsTotals.kind);
}
