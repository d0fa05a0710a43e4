import { and, eq } from "drizzle-orm";
import type { Shop } from "#domain/kernel";
import { banned, type User } from "#domain/people/accounts";
import { orderNamed, orders } from "#domain/selling/orders";
import { guestAccountId } from "#values/guests";
import { problemCauses } from "#values/problem-causes";
import { invalid, type Refusal, type Result, refuse } from "#values/result";
import { noOpenProblem, type Problem, type ProblemDetails, parseNote } from "./problem";
import { writeNote } from "./write-note";

/** Lets a buyer reopen a closed problem twice. */
export const maxReportsOfOrder = 3;
/** Enough for an agent's bad day, and too few to bury the list. */
export const maxOpenProblems = 20;
/** Bounded because a page reads all of an order's notes. */
export const maxAdditions = 10;

type Buyer = Pick<User, "id" | "status">;

export function reportProblem(
  shop: Shop,
  buyer: Buyer,
  name: string,
  message: string,
  cause?: string,
): Promise<Result<Problem>> {
  return writeAsBuyer(shop, buyer, name, "reported", { message, cause }, ({ row, notes, openCount }) => {
    if (row?.status === "open")
      return refuse("problem_open", "You have already reported a problem with this order. Add to that one.");
    if (notes.filter(({ kind }) => kind === "reported").length >= maxReportsOfOrder)
      return tooMany(`This order has been reported ${maxReportsOfOrder} times.`);
    return openCount >= maxOpenProblems ? tooMany(`You have ${maxOpenProblems} problems open.`) : undefined;
  });
}

/** Adds the buyer's message to an open problem. */
export function addToProblem(
  shop: Shop,
  buyer: Buyer,
  name: string,
  message: string,
  cause?: string,
): Promise<Result<Problem>> {
  return writeAsBuyer(shop, buyer, name, "added", { message, cause }, ({ row, notes }) => {
    if (row?.status !== "open") return noOpenProblem;
    const isFull = notes.filter(({ kind }) => kind === "added").length >= maxAdditions;
    return isFull ? tooMany(`You have added ${maxAdditions} messages about this order.`) : undefined;
  });
}

/** Reports a problem with a guest's order, or adds to the open one. The caller has checked the guest's link. */
export async function writeAsGuest(
  shop: Shop,
  orderReference: string,
  message: string,
  cause?: string,
): Promise<Result<Problem>> {
  const guest = { id: guestAccountId, status: "Active" } as const;
  const reported = await reportProblem(shop, guest, orderReference, message, cause);
  return !reported.ok && reported.code === "problem_open"
    ? addToProblem(shop, guest, orderReference, message, cause)
    : reported;
}

async function writeAsBuyer(
  shop: Shop,
  buyer: Buyer,
  name: string,
  kind: "reported" | "added",
  typed: { message: string; cause: string | undefined },
  refusalFor: (details: ProblemDetails) => Refusal | undefined,
): Promise<Result<Problem>> {
  if (buyer.status === "Banned") return banned;
  const cause = problemCauses.find((known) => known === typed.cause) ?? null;
  if (typed.cause && !cause) return invalid("cause", "Choose one of the causes that are offered.");
  const text = parseNote(typed.message, { optional: true });
  if (!text.ok) return text;
  // One of the usual causes says enough by itself.
  if (text.value === "" && (cause === null || cause === "other")) {
    const mayChoose = kind === "reported" && cause === null;
    return invalid(
      "message",
      mayChoose ? "Choose a cause, or say what went wrong." : "A message is required.",
    );
  }
  const own = and(orderNamed(name), eq(orders.userId, buyer.id));
  return writeNote(shop, buyer, own, { kind, text: text.value, cause }, refusalFor);
}

function tooMany(cause: string): Refusal {
  return refuse("too_many_attempts", `${cause} That is the limit, so please contact support.`);
}
