import { and, eq, not, notExists, type SQL } from "drizzle-orm";
import { commit } from "#domain/kernel/database/transaction";
import type { Shop } from "#domain/kernel/shop";
import { parsePhone } from "#values/phone";
import { invalid, ok, type Result, refuse } from "#values/result";
import { tryPassword } from "./password-attempts";
import { banned } from "./permissions";
import { newSession, type SignedIn } from "./sessions";
import { secondSteps, sessions, users } from "./tables";
import { parseCode, spendCode } from "./two-step/codes";
import { hasSecondStep, isOnFor, type SecondStep } from "./two-step/state";
import { isValidTicket, newTicket, ticketHolder } from "./two-step/ticket";
import { type User, userColumns } from "./user";

interface Credentials {
  phone: string;
  password: string;
}

interface Account {
  user: User;
  passwordHash: string;
  step: SecondStep | null;
}

const wrongCredentials = refuse("wrong_credentials", "Wrong phone number or password.");
const codeRequired = refuse(
  "code_required",
  "This account also needs a code from its authenticator app, or a recovery code.",
  "code",
);
export const signInExpired = refuse("unauthenticated", "That sign-in has expired. Please start again.");

/** Both steps in one call. `code` is ignored for an account with no second step. */
export async function signIn(
  shop: Shop,
  typed: Credentials & { code?: string | undefined },
  userAgent?: string | null,
): Promise<Result<SignedIn>> {
  const started = await startSignIn(shop, typed, userAgent);
  if (!started.ok) return started;
  if (!("ticket" in started.value)) return ok(started.value);
  if (!typed.code?.trim()) return codeRequired;
  return finishSignIn(shop, { ticket: started.value.ticket, code: typed.code }, userAgent);
}

/** A session, or for an account with a second step a ticket to bring to `finishSignIn`. */
export async function startSignIn(
  shop: Shop,
  typed: Credentials,
  userAgent?: string | null,
): Promise<Result<SignedIn | { ticket: string }>> {
  const phone = parsePhone(typed.phone);
  if (!phone.ok) return phone;
  if (typed.password === "") return invalid("password", "Enter your password.");

  const account = await findAccount(shop, eq(users.phone, phone.value));
  const isRight = await tryPassword(shop, phone.value, typed.password, account?.passwordHash);
  if (!isRight.ok) return isRight;
  if (!account || !isRight.value) return wrongCredentials;
  if (account.user.status === "Banned") return banned;
  if (account.step) return ok({ ticket: newTicket(shop, account.user.id, account.passwordHash) });
  return openSession(shop, account, userAgent);
}

export async function finishSignIn(
  shop: Shop,
  typed: { ticket: string; code: string },
  userAgent?: string | null,
): Promise<Result<SignedIn>> {
  const account = await findAccount(shop, eq(users.id, ticketHolder(typed.ticket)));
  if (!account?.step || !isValidTicket(shop, typed.ticket, account.passwordHash)) return signInExpired;
  if (account.user.status === "Banned") return banned;
  const code = parseCode(typed.code);
  if (!code.ok) return code;
  const spent = await spendCode(shop, account.user, account.step, code.value);
  return spent.ok ? openSession(shop, account, userAgent) : spent;
}

async function findAccount(shop: Shop, which: SQL): Promise<Account | undefined> {
  const [account] = await shop.db
    .select({ user: userColumns, passwordHash: users.passwordHash, step: secondSteps })
    .from(users)
    .leftJoin(secondSteps, isOnFor(users.id))
    .where(which);
  return account;
}

async function openSession(
  shop: Shop,
  { user, passwordHash, step }: Account,
  userAgent: string | null | undefined,
): Promise<Result<SignedIn>> {
  const { session, token, write } = newSession(shop, user.id, userAgent);
  // Checking a password is slow. A reset, or a second step turned on, in the meantime
  // could not end a session that did not exist yet.
  const noStepMissed = step ? undefined : not(hasSecondStep(user.id));
  const unchanged = shop.db
    .select({ id: users.id })
    .from(users)
    .where(and(eq(users.id, user.id), eq(users.passwordHash, passwordHash), noStepMissed));
  const undo = shop.db.delete(sessions).where(and(eq(sessions.id, session.id), notExists(unchanged)));
  const rows = await commit(shop.db, [write, undo], { unchanged });
  return rows.unchanged.length > 0 ? ok({ user, session, token }) : wrongCredentials;
}
