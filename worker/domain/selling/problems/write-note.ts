import type { SQL } from "drizzle-orm";
import { audit } from "#domain/kernel/audit/record";
import { newId } from "#domain/kernel/crypto/random";
import { withRetries } from "#domain/kernel/database/retry";
import { commit, type Write } from "#domain/kernel/database/transaction";
import { announce } from "#domain/kernel/outbox/announce";
import type { Shop } from "#domain/kernel/shop";
import { touchAlerts } from "#domain/office/inbox/alerts/touch";
import type { User } from "#domain/people/accounts/user";
import { ok, type Refusal, type Result } from "#values/result";
import { type Note, type Problem, type ProblemFile, type ProblemStatus, readProblemFile } from "./problem";
import { problemNotes, problems } from "./tables";

/** What each kind of note leaves the problem as. The shop's own have a deed for the audit log. */
const effects: Record<Note["kind"], { status: ProblemStatus; deed?: string }> = {
  reported: { status: "open" },
  added: { status: "open" },
  replied: { status: "open", deed: "replied to" },
  closed: { status: "closed", deed: "closed" },
  refunded: { status: "refunded", deed: "closed with a refund" },
};

/**
 * Every change to a problem, apart from the closing that comes with its order's refund (`settleProblems`).
 * A note that repeats the last one is that request arriving twice.
 */
export function writeNote(
  shop: Shop,
  author: User,
  whereOrder: SQL | undefined,
  { kind, text }: Pick<Note, "kind" | "text">,
  refusalFor: (file: ProblemFile) => Refusal | undefined,
): Promise<Result<Problem>> {
  return withRetries(shop, async () => {
    const file = await readProblemFile(shop, whereOrder);
    if (!file.ok) return file;
    const { order, notes } = file.value;
    const problem = { orderReference: order.reference, status: effects[kind].status, notes };
    const last = notes.at(-1);
    if (last?.kind === kind && last.text === text) return ok(problem);
    const refusal = refusalFor(file.value);
    if (refusal) return refusal;

    const note = { number: notes.length + 1, kind, text, createdAt: shop.now() };
    await commit(shop.db, noteWrites(shop, author, file.value, note));
    await shop.live.tellUser(order.userId, [{ kind: "orders", records: [order] }]);
    return ok({ ...problem, notes: [...notes, note] });
  });
}

function noteWrites(shop: Shop, author: User, { order, row }: ProblemFile, note: Note): Write[] {
  const { db } = shop;
  const { reference: orderReference, userId } = order;
  const { status, deed } = effects[note.kind];
  const id = row?.id ?? newId(shop.random);
  const set = {
    status,
    isAnswered: deed !== undefined,
    complaint: deed && row ? row.complaint : note.text,
    createdAt: note.kind !== "reported" && row ? row.createdAt : note.createdAt,
  };
  return [
    db
      .insert(problems)
      .values({ ...set, id, orderReference, userId })
      .onConflictDoUpdate({ target: problems.orderReference, set }),
    db.insert(problemNotes).values({ ...note, orderReference, authorId: author.id }),
    ...(deed
      ? [
          audit(shop, author.id, `${deed} the problem on order ${orderReference}`, userId),
          ...touchAlerts(shop, author.id, [id]),
          ...announce(shop, "problem_answered", [`${orderReference}/${note.number}`]),
        ]
      : announce(shop, "problem_reported", [id])),
  ];
}
