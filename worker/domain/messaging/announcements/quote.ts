import { and, count, desc, eq, gt } from "drizzle-orm";
import { read, type Shop } from "#domain/kernel";
import { costlyCharacters, smsParts, smsPort, toLongGsm } from "#domain/messaging/messages";
import { telegramPort } from "#domain/messaging/telegram";
import { adminsOnly, isAdmin, type User, users } from "#domain/people/accounts";
import { type Audience, maxAnnouncementLength, type SmsChoice } from "#values/announcements";
import { only } from "#values/assert";
import { dayMs } from "#values/dates";
import { invalid, ok, type Result, refuse } from "#values/result";
import { parseSmsPrice, smsCostPesewas } from "#values/sms-price";
import { parseText } from "#values/text";
import { addresses, isInAudience } from "./audience";
import { announcements } from "./tables";

/** An announcement as it was typed. */
export interface Draft {
  audience: Audience;
  text: string;
  sms: SmsChoice;
  /** The price of one SMS in cedis. */
  smsPrice?: string | undefined;
}

/** Whom a draft would reach, and what that would cost. */
export interface Quote {
  text: string;
  people: number;
  chats: number;
  sms: SmsQuote | null;
  /** When these people were last sent this very text, if that was in the last day. */
  sentBeforeAt: number | null;
}

export interface SmsQuote {
  text: string;
  /** How many SMS each person's message is billed as. */
  parts: number;
  perHundredPesewas: number;
  costPesewas: number;
  /** The typed characters that make an SMS dearer, and the cost with and without them. */
  costly: { characters: string[]; exactPesewas: number; plainPesewas: number };
}

/** It also asks the gateway for how many SMS it has credit, which is null when it does not say. */
export async function quoteAnnouncement(
  shop: Shop,
  admin: User,
  draft: Draft,
): Promise<Result<Quote & { smsCredit: number | null }>> {
  if (!isAdmin(admin)) return adminsOnly;
  const quote = await quoteDraft(shop, draft);
  if (!quote.ok) return quote;
  const smsCredit = quote.value.sms && (await smsPort.of(shop)?.credit?.());
  return ok({ ...quote.value, smsCredit: smsCredit ?? null });
}

export async function quoteDraft(shop: Shop, draft: Draft): Promise<Result<Quote>> {
  const { db, now } = shop;
  const rule = { field: "text", label: "A message", maxLength: maxAnnouncementLength, multiline: true };
  const parsed = parseText(draft.text, rule);
  if (!parsed.ok) return parsed;
  const text = parsed.value;
  const { reach, same } = await read(db, {
    reach: db
      .select({ people: count(), chats: count(addresses.chat) })
      .from(users)
      .where(isInAudience(draft.audience)),
    same: db
      .select({ at: announcements.createdAt })
      .from(announcements)
      .where(
        and(
          gt(announcements.createdAt, now() - dayMs),
          eq(announcements.audience, draft.audience),
          eq(announcements.text, text),
        ),
      )
      .orderBy(desc(announcements.createdAt))
      .limit(1),
  });
  const { people, chats } = only(reach, "the audience's size");
  if (people === 0) return invalid("audience", "Nobody is at this level yet. Choose another.");
  const sms = draft.sms === "none" ? ok(null) : quoteSms(shop, { ...draft, text }, people);
  if (!sms.ok) return sms;
  const sentBeforeAt = same[0]?.at ?? null;
  return ok({ text, people, chats: telegramPort.of(shop) ? chats : 0, sms: sms.value, sentBeforeAt });
}

function quoteSms(shop: Shop, { text: exact, sms, smsPrice = "" }: Draft, people: number): Result<SmsQuote> {
  if (!smsPort.of(shop))
    return refuse("no_sms_service", "No SMS gateway is connected. Add one under Connections.");
  const price = parseSmsPrice(smsPrice);
  if (!price.ok) return price;
  const plain = toLongGsm(exact);
  const text = sms === "plain" ? plain : exact;
  if (text === "")
    return invalid("text", "Nothing of this message is left in plain letters. Add some words.");
  const costOf = (one: string): number => smsCostPesewas(smsParts(one) * people, price.value);
  return ok({
    text,
    parts: smsParts(text),
    perHundredPesewas: price.value,
    costPesewas: costOf(text),
    costly: { characters: costlyCharacters(exact), exactPesewas: costOf(exact), plainPesewas: costOf(plain) },
  });
}
