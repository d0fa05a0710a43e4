import { and, eq, ne, or } from "drizzle-orm";
import { z } from "zod";
import type { Database } from "#domain/kernel";
import { realEmail } from "#values/email";
import { invalid, ok, type Refusal, type Result, refuse } from "#values/result";
import { cleanLine, parseText } from "#values/text";
import { users } from "./tables";

export function parseUsername(typed: string): Result<string> {
  return parseText(typed.toLowerCase(), { field: "username", label: "Username", maxLength: 60 });
}

const emailShape = z.email({ pattern: z.regexes.unicodeEmail });

/** Refuses a placeholder, so that nobody can claim one or have mail sent to it. */
export function parseEmail(typed: string): Result<string> {
  const email = realEmail(cleanLine(typed).toLowerCase());
  const isValid =
    email.length <= 254 && /@[^.]+(\.[^.]+)+$/.test(email) && emailShape.safeParse(email).success;
  return isValid ? ok(email) : invalid("email", "Enter a valid email address, such as name@example.com.");
}

const uniqueDetails = [
  ["phone", "That phone number already has an account."],
  ["email", "That email address already has an account."],
  ["username", "That username is taken. Please choose another."],
] as const;

/** Returns a refusal if any of these details belongs to an account other than `userId`. */
export async function refuseTakenDetails(
  db: Database,
  userId: string,
  details: { username?: string; email?: string; phone?: string },
): Promise<Refusal | undefined> {
  const matches = uniqueDetails.map(([field]) => eq(users[field], details[field] ?? ""));
  const others = await db
    .select({ username: users.username, email: users.email, phone: users.phone })
    .from(users)
    .where(and(or(...matches), ne(users.id, userId)));
  const taken = uniqueDetails.find(([field]) => others.some((other) => other[field] === details[field]));
  return taken && refuse("already_taken", taken[1], taken[0]);
}
