// Each SMS costs the owner money, so the SMS that one customer can cause are rate-limited. Nothing is
// dropped: an SMS over the limit waits, and those that follow meanwhile join it in one digest.
import { and, count, desc, eq, gt, type SQL, sql } from "drizzle-orm";
import { read, type Shop } from "#domain/kernel";
import { done, handle, type Job, type JobHandler, type JobType } from "#domain/kernel/outbox";
import { dayMs, minuteMs } from "#values/dates";
import { sendSms } from "./send-sms";
import { smsItems, smsSends } from "./tables";

export interface Sms {
  /** The customer who caused it: a user's id, or a guest's number. */
  userId: string;
  phone: string;
  text: string;
}

/** One kind of SMS. Its conditions are given the SQL for a job's subject. */
export interface SmsTopic {
  /** One SMS about all that `subjects` selects, as they stand now. Undefined when there is nothing to tell. */
  compose(shop: Shop, subjects: SQL, hasWaited: boolean): Promise<Sms | undefined>;
  /** Whether the subject brought the shop money. */
  isEarned(subject: SQL): SQL;
  /** Whether the customer made sure it never will. An open order, or one the shop rejected, is neither. */
  isWasted(subject: SQL): SQL;
}

type Item = typeof smsItems.$inferSelect;

/** Someone who buys one bundle at a time rarely does so faster than this. */
const maxInBurst = 5;
const burstMs = 10 * minuteMs;
const digestAfterMs = 2 * minuteMs;
/** A whole burst may be an honest mistake. Each further wasted SMS doubles the next one's wait, up to a day. */
const wastedAllowed = maxInBurst;
const maxWaitMs = dayMs;

const item = smsItems;
const isLeader = sql`${item.leader} = ${item.subject}`;
const member = sql`member.subject`;

export function pacedSms<Payload>(type: JobType<Payload>, topic: SmsTopic): JobHandler {
  return handle(type, async (shop, _payload, job) => {
    const { db, now } = shop;
    const [known] = await db.select().from(item).where(itemOf(job));
    // Another job for the same subject came first, and the SMS is that one's to send.
    if (known && job.takes === 1) return done;
    const alone = known ? undefined : await topic.compose(shop, sql`select ${job.subject} as subject`, false);
    const own = known ?? (alone && (await addItem(shop, topic, job, alone.userId)));
    if (own?.leader !== job.subject) return done;
    if (own.sendAt > now()) return { end: "again", afterMs: own.sendAt - now() };

    // The digest is closed before its items are read, so that none can join it too late to be included.
    if (own.isOpen) await db.update(item).set({ isOpen: false }).where(itemOf(job));
    const subjects = sql`select subject from ${item} where kind = ${job.kind} and leader = ${job.subject}`;
    const sms = alone && !own.isOpen ? alone : await topic.compose(shop, subjects, true);
    return sms ? sendSms(shop, job, sms.phone, sms.text) : done;
  });
}

function itemOf({ kind, subject }: Job): SQL | undefined {
  return and(eq(item.kind, kind), eq(item.subject, subject));
}

/** Whether any `member` of this leader's SMS meets the condition. A digest is unbounded, so it checks 20. */
function hasItem(condition: SQL): SQL {
  return sql`exists (select 1 from (
    select subject from sms_items as one where one.kind = sms_items.kind and one.leader = sms_items.subject limit 20
  ) as member where ${condition})`;
}

function leadersOf(kind: string, userId: string): SQL | undefined {
  return and(eq(item.kind, kind), eq(item.userId, userId), isLeader);
}

/**
 * Joins the customer's waiting digest, or else starts an SMS that is due now or later. One statement
 * counts and inserts, so jobs that run together cannot pass the limit. Undefined if the item exists.
 */
async function addItem(shop: Shop, topic: SmsTopic, job: Job, userId: string): Promise<Item | undefined> {
  const { db } = shop;
  const { kind, subject } = job;
  const at = shop.now();
  const leaders = leadersOf(kind, userId);
  // A digest that is delayed by wasted SMS takes no more items once the customer has brought in money.
  const hasEarned = sql`(${topic.isEarned(sql`${subject}`)} or ${hasItem(topic.isEarned(member))})`;
  const isSoonEnough = sql`(${item.sendAt} <= ${at + digestAfterMs} or not ${hasEarned})`;
  const digest = db
    .select({ subject: item.subject })
    .from(item)
    .where(and(leaders, eq(item.isOpen, true), gt(item.sendAt, at), isSoonEnough))
    .orderBy(item.sendAt)
    .limit(1);
  const waiting = await digest;
  const wasteWaitMs = waiting[0] ? 0 : await wastePenaltyMs(shop, topic, job, userId);
  const lately = db
    .select({ count: count() })
    .from(item)
    .where(and(leaders, gt(item.sendAt, at - burstMs)));
  const waitMs = sql`max(${wasteWaitMs}, iif(${lately} >= ${maxInBurst}, ${digestAfterMs}, 0))`;
  const insert = db
    .insert(item)
    .values({
      kind,
      subject,
      userId,
      leader: sql`coalesce(${digest}, ${subject})`,
      sendAt: sql`${at} + ${waitMs}`,
      isOpen: sql`${waitMs} > 0`,
      createdAt: at,
    })
    .onConflictDoNothing()
    .returning();
  return (await read(db, { insert })).insert[0];
}

/** The delay to the customer's next SMS, for those wasted since the last one that earned money. */
async function wastePenaltyMs({ db }: Shop, topic: SmsTopic, job: Job, userId: string): Promise<number> {
  const leaders = leadersOf(job.kind, userId);
  const lastEarned = db
    .select({ sendAt: item.sendAt })
    .from(item)
    .where(and(leaders, hasItem(topic.isEarned(member))))
    .orderBy(desc(item.sendAt))
    .limit(1);
  const wasted = await db.$count(
    item,
    and(
      sql`not ${topic.isEarned(sql`${job.subject}`)}`,
      leaders,
      sql`${item.sendAt} > coalesce(${lastEarned}, 0)`,
      sql`exists (select 1 from ${smsSends} where ${smsSends.key} = sms_items.kind || ' ' || sms_items.subject)`,
      sql`not ${hasItem(sql`not ${topic.isWasted(member)}`)}`,
    ),
  );
  return wasted < wastedAllowed ? 0 : Math.min(digestAfterMs * 2 ** (wasted - wastedAllowed), maxWaitMs);
}
