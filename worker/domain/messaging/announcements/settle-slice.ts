// What a service's answers mean for each recipient, and for the mailing.
import { and, eq, type SQL, sql } from "drizzle-orm";
import { among, type Shop, type Write } from "#domain/kernel";
import { incidentWrites, withdrawIncidentsWrite } from "#domain/kernel/incidents";
import { isAboutAccount, type SendAnswer } from "#domain/messaging/messages";
import { channelLabels } from "#values/announcements";
import { type Mailing, mailings, recipients } from "./tables";

export type Answer = SendAnswer | { outcome: "unreachable" };
export type Recipient = { id: number; tries: number };
export type Try = { recipient: Recipient; answer: Answer; totalWrites?: Write[] };

/** `busy` uses up one of the recipient's tries, and `held` does not. */
type Fate = "sent" | "skipped" | "failed" | "busy" | "held";

const maxTries = 3;
const busyWaitMs = 30_000;

/** Why the next wave must not follow: a wait that the service needs, or a fault that needs an admin. */
export function troubleIn(wave: readonly Try[]): { waitMs?: number; pause?: string } | undefined {
  const answers = wave.flatMap(({ answer }) => (answer.outcome === "unreachable" ? [] : [answer]));
  const aboutAccount = answers.find(isAboutAccount);
  if (aboutAccount) return { pause: aboutAccount.problem };

  // A service that is down would otherwise fail everyone in turn.
  const lost = wave.filter((one) => fateOf(one) === "failed" && one.answer.outcome !== "refused");
  if (lost[0] && lost.length > 1 && lost.length === answers.length)
    return { pause: problemOf(lost[0].answer) };

  const waits = answers.flatMap((answer) =>
    answer.outcome === "later" ? [answer.afterMs ?? busyWaitMs] : [],
  );
  return waits.length > 0 ? { waitMs: Math.max(...waits) } : undefined;
}

export function settleWrites(
  shop: Shop,
  mailing: Mailing,
  { tries, untried, pause }: { tries: Try[]; untried: Recipient[]; pause: string | undefined },
): Write[] {
  const { db } = shop;
  const withFate = (...fates: Fate[]): Try[] => tries.filter((one) => fates.includes(fateOf(one)));
  // A run that outlived its lease finds that its recipients were settled, and counts none twice.
  const isOneOf = (some: Try[], more: Recipient[] = []): SQL | undefined => {
    const ids = [...some.map(({ recipient }) => recipient), ...more].map(({ id }) => id);
    return and(among(recipients.id, ids), eq(recipients.state, "sending"));
  };
  const add = (fate: "sent" | "skipped" | "failed"): SQL =>
    sql`${mailings[fate]} + (select count(*) from ${recipients} where ${isOneOf(withFate(fate))})`;
  const isIt = eq(mailings.id, mailing.id);
  return [
    db
      .update(mailings)
      .set({ sent: add("sent"), skipped: add("skipped"), failed: add("failed") })
      .where(isIt),
    db.delete(recipients).where(isOneOf(withFate("sent", "skipped"))),
    ...withFate("failed").map((one) =>
      db
        .update(recipients)
        .set({ state: "failed", problem: failureOf(one.answer) })
        .where(isOneOf([one])),
    ),
    db
      .update(recipients)
      .set({ state: "waiting", tries: sql`tries + 1` })
      .where(isOneOf(withFate("busy"))),
    db
      .update(recipients)
      .set({ state: "waiting" })
      .where(isOneOf(withFate("held"), untried)),
    db
      .update(mailings)
      .set({ status: "done", problem: "" })
      .where(and(isIt, sql`sent + skipped + failed >= total`)),
    ...(pause === undefined ? [] : pauseWrites(shop, mailing, pause)),
    ...tries.flatMap(({ totalWrites = [] }) => totalWrites),
  ];
}

/** A mailing that has just ended, or that an admin stopped meanwhile, is left as it is. */
function pauseWrites(shop: Shop, { id, channel }: Mailing, problem: string): Write[] {
  const { db } = shop;
  const kind = "announcement_paused";
  const isNotPaused = sql`(select status from ${mailings} where id = ${id}) != 'paused'`;
  return [
    db
      .update(mailings)
      .set({ status: "paused", problem })
      .where(and(eq(mailings.id, id), eq(mailings.status, "sending"))),
    ...incidentWrites(shop, [{ kind, subject: id, detail: `By ${channelLabels[channel]}: ${problem}` }]),
    withdrawIncidentsWrite(db, { kinds: [kind], subject: id }, isNotPaused),
  ];
}

function fateOf({ recipient, answer }: Try): Fate {
  if (answer.outcome === "accepted") return "sent";
  if (answer.outcome === "unreachable") return "skipped";
  if ("isAboutAccount" in answer) return "held";
  // One whose reply was lost is never repeated: it most likely arrived, and an SMS would be billed again.
  if (answer.outcome !== "later") return "failed";
  if (answer.afterMs !== undefined) return "held";
  return recipient.tries + 1 < maxTries ? "busy" : "failed";
}

function failureOf(answer: Answer): string {
  return `${answer.outcome === "unknown" ? "It may or may not have arrived. " : ""}${problemOf(answer)}`;
}

function problemOf(answer: Answer): string {
  return "problem" in answer ? answer.problem.slice(0, 500) : "";
}
