// A password reset by a short code. Whoever holds the phone number gets the code, and numbers are recycled and
// SIMs swapped, so it is only for accounts that have no better way in. Requests and tries are stored by number,
// registered or not, so that no answer reveals whose a number is.
import { and, eq, gt, isNotNull, lt, type SQL, sql } from "drizzle-orm";
import { commit, newId, read, type Shop, type Write, withRetries } from "#domain/kernel";
import { incidentWrites } from "#domain/kernel/incidents";
import { only } from "#values/assert";
import { dayMs, minuteMs } from "#values/dates";
import { noEmailSuffix } from "#values/email";
import { invalid, ok, type Result, refuse } from "#values/result";
import { cleanLine } from "#values/text";
import { noPassword } from "./passwords";
import { resetCodes, users } from "./tables";
import { type User, userColumns } from "./user";

const codeLifeMs = 10 * minuteMs;
const maxCodeTries = 5;
/** With five tries each, a stranger has 15 guesses a day among a million codes. */
const maxCodesForNumberInDay = 3;
/** Bounds both the cost of the SMS and the guesses at all accounts together. */
export const maxCodesInDay = 200;
/** A second request this soon is a double tap. */
const repeatMs = minuteMs;
/** Changing the number needs no password, so whoever borrows a signed-in phone could have a code sent to their own. */
const newNumberWaitMs = 3 * dayMs;

/** A condition on `users`. Someone who has yet to choose a password was invited by SMS in the first place. */
export const mayResetByCode: SQL = sql`(${users.status} = 'Active' and ${users.level} != 'Admin'
  and (${users.email} like ${`%${noEmailSuffix}`} or ${users.passwordHash} = ${noPassword}))`;

export const wrongCode = invalid(
  "code",
  "That code is not right. Check it against the message, and try again.",
);
const noLiveCode = refuse(
  "link_expired",
  "That code has expired or has been tried five times. Please ask for a new one.",
);
const numberFull = refuse(
  "too_many_attempts",
  `A code was asked for ${maxCodesForNumberInDay} times in the last day for this number. Try again tomorrow, or contact support.`,
);

export interface CodeDelivery {
  /** A condition on `users`: a code can get to them. */
  isReachable: SQL;
  /** The jobs that send it. `recipient` selects the request's id as `subject`, if `where` holds for its user. */
  writes(code: { code: string; isFirstToday: boolean; recipient(where: SQL): SQL }): Write[];
}

/** Makes a code for the number within the limits, and commits it with the jobs that send it. */
export function issueResetCode(shop: Shop, phone: string, delivery: CodeDelivery): Promise<Result<null>> {
  const { db } = shop;
  return withRetries(shop, async () => {
    const now = shop.now();
    const counts = countsOf(phone, now);
    const rows = await read(db, { counts: db.select(counts).from(sql`(select 1)`) });
    const { justNow, forNumber, forShop } = only(rows.counts, "the counts");
    if (justNow > 0) return ok(null);
    if (forNumber >= maxCodesForNumberInDay) return numberFull;
    // Only real accounts count towards the shop's limit, so a refusal would show which request had used it up.
    const hasRoom = sql`${counts.forShop} < ${maxCodesInDay}`;
    const warning =
      forShop >= maxCodesInDay
        ? incidentWrites(shop, [{ kind: "reset_codes_used_up", subject: "shop", detail: "" }])
        : [];

    const id = newId(shop.random);
    const code = String(Buffer.from(shop.random(6)).readUIntBE(0, 6) % 1_000_000).padStart(6, "0");
    const request = db.insert(resetCodes).values({
      id,
      // If another request came first, the phone is null and the transaction fails.
      phone: sql`iif(${counts.justNow} > 0, null, ${phone})`,
      userId: sql`(select id from ${users} where ${users.phone} = ${phone} and ${mayResetByCode}
        and coalesce(${users.phoneChangedAt}, 0) <= ${now - newNumberWaitMs} and ${delivery.isReachable} and ${hasRoom})`,
      codeHash: hashCode(shop, id, code),
      createdAt: now,
    });
    const recipient = (where: SQL): SQL =>
      sql`select ${resetCodes.id} as subject from ${resetCodes} join ${users} on ${users.id} = ${resetCodes.userId}
        where ${resetCodes.id} = ${id} and ${where}`;
    await commit(db, [
      request,
      ...warning,
      ...delivery.writes({ code, isFirstToday: forNumber === 0, recipient }),
    ]);
    return ok(null);
  });
}

function countsOf(phone: string, now: number): Record<"justNow" | "forNumber" | "forShop", SQL<number>> {
  const countOf = (sinceMs: number, which: SQL): SQL<number> =>
    sql`(select count(*) from ${resetCodes} where ${which} and created_at > ${now - sinceMs})`;
  return {
    justNow: countOf(repeatMs, sql`phone = ${phone}`),
    forNumber: countOf(dayMs, sql`phone = ${phone}`),
    forShop: countOf(dayMs, sql`user_id is not null`),
  };
}

/** The user whose password this request's code can still set. */
export async function resetCodeOwner({ db, now }: Shop, id: string): Promise<User | undefined> {
  const [user] = await db
    .select(userColumns)
    .from(resetCodes)
    .innerJoin(users, and(eq(users.id, resetCodes.userId), eq(users.phone, resetCodes.phone)))
    .where(and(eq(resetCodes.id, id), isLive(now()), isNotNull(resetCodes.codeHash), mayResetByCode));
  return user;
}

/** Takes the six digits alone, spaced out, or inside the whole message. */
export function parseResetCode(typed: string): Result<string> {
  const text = cleanLine(typed).normalize("NFKC");
  const [code] = /(?<!\d)\d{6}(?!\d)/.exec(text) ?? /^\d{6}$/.exec(text.replace(/[\s.\p{Pd}]/gu, "")) ?? [];
  return code ? ok(code) : invalid("code", "Enter the 6 digits from the message.");
}

/**
 * Returns the id of the request that the code belongs to. The try is counted first, in one statement, so that
 * concurrent guesses cannot share one. A slow SMS may be overtaken by the next, so every live code is tried.
 */
export async function tryResetCode(shop: Shop, phone: string, code: string): Promise<Result<string>> {
  const { tried } = await read(shop.db, {
    tried: shop.db
      .update(resetCodes)
      .set({ tries: sql`${resetCodes.tries} + 1` })
      .where(and(eq(resetCodes.phone, phone), isLive(shop.now()), lt(resetCodes.tries, maxCodeTries)))
      .returning(),
  });
  const matched = tried.find(({ id, codeHash }) => codeHash === hashCode(shop, id, code));
  if (matched) return ok(matched.id);
  return tried.some(({ tries }) => tries < maxCodeTries) ? wrongCode : noLiveCode;
}

/** The rows stay, since they count against the day's limits. */
export function cancelResetCodesWrite({ db }: Shop, phone: string, onlyIf: SQL): Write {
  return db
    .update(resetCodes)
    .set({ codeHash: null })
    .where(and(eq(resetCodes.phone, phone), onlyIf));
}

function isLive(now: number): SQL {
  return gt(resetCodes.createdAt, now - codeLifeMs);
}

function hashCode({ vault }: Shop, id: string, code: string): string {
  return vault.fingerprint(`reset code ${id} ${code}`);
}
