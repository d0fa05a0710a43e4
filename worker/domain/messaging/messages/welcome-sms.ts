// Welcome links by SMS, for imported users who have no password.
import { and, count, not, sql } from "drizzle-orm";
import { among, auditWrite, commit, newId, type RowsOf, read, type Shop, withRetries } from "#domain/kernel";
import { countJobs, defineJob, done, handle, jobWrites } from "#domain/kernel/outbox";
import {
  adminsOnly,
  awaitsWelcome,
  cancelLinkWrite,
  hasTextedLink,
  isAdmin,
  newTextedLinks,
  type User,
  users,
  welcomeLinkOwner,
} from "#domain/people/accounts";
import { getShopInfo } from "#domain/people/shop-settings";
import { only } from "#values/assert";
import { ok, type Result, refuse } from "#values/result";
import { smsCostPesewas } from "#values/sms-price";
import { maxSmsLength, toGsm } from "./gsm";
import { bulkSms } from "./jobs";
import { smsPort } from "./ports";
import { sendBulkSms } from "./send-sms";
import { smsPrice } from "./sms-price";

/** `id` tells this SMS from an earlier one to the same person, whose link has expired. */
const welcomeSmsJob = defineJob<{ id: string; token: string }>("sms_welcome", {
  ...bulkSms,
  encode: ({ id, token }) => ({ subject: id, secret: token }),
  decode: ({ subject, secret }) => ({ id: subject, token: secret }),
});

/** Keeps each transaction short, since orders wait for it. */
const usersAtOnce = 500;

/** A page counts only this many people, so that its reads do not grow with the shop. */
const maxCounted = 300;

export interface Welcomes {
  /** There are more people than were counted, so the figures are too low. `countWelcomes` has the true ones. */
  isPartial: boolean;
  /** People with no password, who have no working link by SMS. Each takes one SMS. */
  untexted: number;
  /** Zero until the owner has given the price of an SMS. */
  costPesewas: number;
  /** People with no password, whose link has been sent or is on its way. */
  texted: number;
  /** SMS that have yet to go, and those that were given up. */
  waiting: number;
  failed: number;
  hasSms: boolean;
}

export function welcomeReads(shop: Shop, limit = maxCounted) {
  const { db } = shop;
  const some = db
    .select({ isTexted: hasTextedLink(shop.now()).as("is_texted") })
    .from(users)
    .where(awaitsWelcome)
    .limit(limit + 1)
    .as("some");
  const texted = sql<number>`count(*) filter (where ${some.isTexted})`;
  const isPartial = sql`count(*) > ${limit}`.mapWith(Boolean);
  return {
    newcomers: db.select({ all: count(), texted, isPartial }).from(some),
    welcomeJobs: countJobs(shop, welcomeSmsJob, limit),
    smsPrice: smsPrice.query(db),
  };
}

export function toWelcomes(shop: Shop, rows: RowsOf<ReturnType<typeof welcomeReads>>): Welcomes {
  const { all, texted, isPartial } = only(rows.newcomers, "the counts");
  const { waiting, dead } = only(rows.welcomeJobs, "the counts");
  const untexted = all - texted;
  const costPesewas = smsCostPesewas(untexted, smsPrice.from(rows.smsPrice).perHundredPesewas);
  return {
    isPartial,
    untexted,
    costPesewas,
    texted,
    waiting,
    failed: dead,
    hasSms: Boolean(smsPort.of(shop)),
  };
}

/** Counts everyone, and so reads as much as sending does. */
export async function countWelcomes(shop: Shop, admin: User): Promise<Result<Welcomes>> {
  if (!isAdmin(admin)) return adminsOnly;
  return ok(toWelcomes(shop, await read(shop.db, welcomeReads(shop, 2 ** 30))));
}

/** Sends one SMS to each person who has had none, provided that they are no more than the admin agreed to. */
export async function sendWelcomeTexts(shop: Shop, admin: User, agreedCount: number): Promise<Result<null>> {
  if (!isAdmin(admin)) return adminsOnly;
  if (!smsPort.of(shop)) return refuse("no_sms_service", "Connect an SMS service first.");
  const untexted = await shop.db
    .select({ id: users.id })
    .from(users)
    .where(and(awaitsWelcome, not(hasTextedLink(shop.now()))));
  if (untexted.length > agreedCount)
    return refuse(
      "wrong_status",
      `It would now take ${untexted.length} SMS. Check the cost, and send again.`,
    );
  for (let at = 0; at < untexted.length; at += usersAtOnce) {
    const ids = untexted.slice(at, at + usersAtOnce).map(({ id }) => id);
    await withRetries(shop, () => queueTexts(shop, admin, ids));
  }
  return ok(null);
}

async function queueTexts(shop: Shop, admin: User, userIds: string[]): Promise<void> {
  const left = await shop.db
    .select({ id: users.id })
    .from(users)
    .where(and(among(users.id, userIds), awaitsWelcome, not(hasTextedLink(shop.now()))));
  if (left.length === 0) return;
  const { tokens, writes } = newTextedLinks(
    shop,
    left.map(({ id }) => id),
  );
  await commit(shop.db, [
    ...writes,
    ...jobWrites(
      shop,
      welcomeSmsJob,
      tokens.map((token) => ({ id: newId(shop.random), token })),
    ),
    auditWrite(shop, admin.id, `sent ${left.length} welcome SMS`),
  ]);
}

export const sendWelcomeSms = handle(welcomeSmsJob, async (shop, { token }, job) => {
  if (!smsPort.of(shop)) {
    // They count as untexted again, to be sent once a service is connected.
    await commit(shop.db, [cancelLinkWrite(shop, token)]);
    return done;
  }
  const [user, { name }] = await Promise.all([welcomeLinkOwner(shop, token), getShopInfo(shop)]);
  if (!user) return done;
  const url = `${shop.url}/welcome/${token}`;
  const words = `Welcome to ${toGsm(name, 30)}. Choose a password for your account:`;
  // The words are cut to fit, and never the link.
  return sendBulkSms(shop, job, user.phone, `${toGsm(words, maxSmsLength - url.length - 1)} ${url}`);
});
