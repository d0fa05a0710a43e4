import { and, eq, inArray, sql } from "drizzle-orm";
import { commit, read, type Shop, type Write } from "#domain/kernel";
import { done, hasDueJob, type JobOutcome, type Lane, slotsInRunner } from "#domain/kernel/outbox";
import { users } from "#domain/people/accounts";
import type { Channel } from "#values/announcements";
import { addresses, isActive } from "./audience";
import { type Answer, type Recipient, settleWrites, type Try, troubleIn } from "./settle-slice";
import { mailings, recipients } from "./tables";

export interface Sender {
  channel: Channel;
  /** The lane of the same service's other messages, which go first. */
  givesWayTo: Lane;
  /** A wave is as many messages as a runner can await at once. */
  waves: number;
  /** It never throws. `totalWrites` are committed with the answer. */
  send(address: string, text: string): Promise<{ answer: Answer; totalWrites?: Write[] }>;
}

const betweenSlicesMs = 1000;

const interrupted: Answer = { outcome: "unknown", problem: "The shop stopped while sending it." };

/** Sends the channel's oldest mailing to its next few recipients, and says when to go on. */
export async function sendSlice(shop: Shop, sender: Sender): Promise<JobOutcome> {
  const { db } = shop;
  if (await hasDueJob(shop, sender.givesWayTo)) return { end: "again", afterMs: betweenSlicesMs };
  const { mailing, abandoned, taken } = await takeSlice(shop, sender);
  if (!mailing) return done;

  const tries: Try[] = abandoned.map((recipient) => ({ recipient, answer: interrupted }));
  const untried = [...taken];
  let trouble: ReturnType<typeof troubleIn>;
  while (untried.length > 0 && !trouble) {
    const wave = await Promise.all(
      untried.splice(0, slotsInRunner).map(async ({ address, ...recipient }): Promise<Try> => {
        if (address === null) return { recipient, answer: { outcome: "unreachable" } };
        return { recipient, ...(await sender.send(address, mailing.text)) };
      }),
    );
    tries.push(...wave);
    trouble = troubleIn(wave);
  }
  await commit(db, settleWrites(shop, mailing, { tries, untried, pause: trouble?.pause }));
  return { end: "again", afterMs: Math.max(betweenSlicesMs, trouble?.waitMs ?? 0) };
}

/** Only one run of the job is alive at a time, so any that are already `sending` were left by a dead one. */
async function takeSlice({ db }: Shop, { channel, waves }: Sender) {
  const isOpen = and(eq(mailings.status, "sending"), eq(mailings.channel, channel));
  const oldest = db
    .select({ id: mailings.id })
    .from(mailings)
    .where(isOpen)
    .orderBy(mailings.createdAt)
    .limit(1);
  const inState = (state: "waiting" | "sending") =>
    and(eq(recipients.mailingId, sql`(${oldest})`), eq(recipients.state, state));
  const next = db
    .select({ id: recipients.id })
    .from(recipients)
    .where(inState("waiting"))
    .orderBy(recipients.id)
    .limit(waves * slotsInRunner);
  const columns = { id: recipients.id, tries: recipients.tries } satisfies Record<keyof Recipient, unknown>;
  const { open, abandoned, taken } = await read(db, {
    open: db.select().from(mailings).where(inArray(mailings.id, oldest)),
    abandoned: db.select(columns).from(recipients).where(inState("sending")),
    // The address is read now, so that a ban or an unlinked chat holds for a mailing that has begun.
    taken: db
      .select({ ...columns, address: sql<string | null>`iif(${isActive}, ${addresses[channel]}, null)` })
      .from(recipients)
      .leftJoin(users, eq(users.id, recipients.userId))
      .where(inArray(recipients.id, next)),
    marked: db
      .update(recipients)
      .set({ state: "sending" })
      .where(inArray(recipients.id, next))
      .returning({ id: recipients.id }),
  });
  return { mailing: open[0], abandoned, taken };
}
