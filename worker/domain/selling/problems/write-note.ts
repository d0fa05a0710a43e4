import type { SQL } from "drizzle-orm";
import { auditWrite, commit, eventWrites, newId, type Shop, type Write, withRetries } from "#domain/kernel";
import type { User } from "#domain/people/accounts";
import { orderNews } from "#domain/selling/orders";
import { ok, type Refusal, type Result } from "#values/result";
import { answerNews, problemAnswered, problemReported } from "./events";
import {
  type Note,
  type Problem,
  type ProblemDetails,
  type ProblemStatus,
  readProblemDetails,
} from "./problem";
import { problemNotes, problems } from "./tables";

/** The problem's status after each kind of note. The shop's notes also have an action for the audit log. */
const effects: Record<Note["kind"], { status: ProblemStatus; action?: string }> = {
  reported: { status: "open" },
  added: { status: "open" },
  replied: { status: "open", action: "replied to" },
  closed: { status: "closed", action: "closed" },
  refunded: { status: "refunded", action: "closed with a refund" },
};

/**
 * Every change to a problem, apart from the closing that comes with its order's refund (`refundedProblemWrites`).
 * A note that repeats the last one is that request arriving twice.
 */
export function writeNote(
  shop: Shop,
  author: Pick<User, "id">,
  whereOrder: SQL | undefined,
  { kind, text, cause = null }: Pick<Note, "kind" | "text"> & Partial<Pick<Note, "cause">>,
  refusalFor: (details: ProblemDetails) => Refusal | undefined,
): Promise<Result<Problem>> {
  return withRetries(shop, async () => {
    const details = await readProblemDetails(shop, whereOrder);
    if (!details.ok) return details;
    const { order, notes } = details.value;
    const problem = { orderReference: order.reference, status: effects[kind].status, notes };
    const last = notes.at(-1);
    if (last?.kind === kind && last.text === text && last.cause === cause) return ok(problem);
    const refusal = refusalFor(details.value);
    if (refusal) return refusal;

    const note = { number: notes.length + 1, kind, text, cause, createdAt: shop.now() };
    await commit(shop.db, noteWrites(shop, author, details.value, note));
    const answered = answerNews.of(effects[kind].action ? [order.userId] : []);
    await shop.live.tellUser(order.userId, [...orderNews.of([order]), ...answered]);
    return ok({ ...problem, notes: [...notes, note] });
  });
}

function noteWrites(
  shop: Shop,
  author: Pick<User, "id">,
  { order, row }: ProblemDetails,
  note: Note,
): Write[] {
  const { db } = shop;
  const { reference: orderReference, userId } = order;
  const { status, action } = effects[note.kind];
  const id = row?.id ?? newId(shop.random);
  const set = {
    status,
    isAnswered: action !== undefined,
    complaint: action && row ? row.complaint : note.text,
    cause: note.kind === "reported" ? note.cause : (note.cause ?? row?.cause ?? null),
    createdAt: note.kind !== "reported" && row ? row.createdAt : note.createdAt,
  };
  return [
    db
      .insert(problems)
      .values({ ...set, id, orderReference, userId })
      .onConflictDoUpdate({ target: problems.orderReference, set }),
    db.insert(problemNotes).values({ ...note, orderReference, authorId: author.id }),
    ...(action
      ? [
          auditWrite(shop, author.id, `${action} the problem on order ${orderReference}`, userId),
          ...eventWrites(shop, problemAnswered, {
            actorId: author.id,
            problemId: id,
            orderReference,
            number: note.number,
            order,
            note,
          }),
        ]
      : eventWrites(shop, problemReported, id)),
  ];
}
