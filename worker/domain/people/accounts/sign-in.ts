import { and, eq, not, notExists, type SQL } from "drizzle-orm";
import { commit, type Shop } from "#domain/kernel";
import { parsePhone } from "#values/phone";
import { invalid, ok, type Result, refuse } from "#values/result";
import { tryPassword } from "./password-attempts";
import { banned } from "./permissions";
import { newSession, type SignedIn } from "./sessions";
import { sessions, twoStepSecrets, users } from "./tables";
import { parseCode, spendCode } from "./two-step/codes";
import { hasTwoStep, isTwoStepOn, type TwoStep } from "./two-step/state";
import { isValidTicket, newTicket, ticketHolder } from "./two-step/ticket";
import { upgradeHash } from "./upgrade-hash";
import { type User, userColumns } from "./user";

interface Credentials {
  phone: string;
  password: string;
}

interface Account {
  user: User;
  passwordHash: string;
  twoStep: TwoStep | null;
}

const wrongCredentials = refuse("wrong_credentials", "Wrong phone number or password.");
const codeRequired = refuse(
  "code_required",
  "This account also needs a code from its authenticator app, or a recovery code.",
  "code",
);
export const signInExpired = refuse("unauthenticated", "That sign-in has expired. Please start again.");

/** Checks the password and the code in one call. `code` is ignored unless two-step verification is on. */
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

/** Checks the password. Returns a session or, if two-step verification is on, a ticket for `finishSignIn`. */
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
  const passwordHash = await upgradeHash(shop, account.user.id, typed.password, account.passwordHash);
  if (!passwordHash) return wrongCredentials;
  if (account.twoStep) return ok({ ticket: newTicket(shop, account.user.id, passwordHash) });
  return openSession(shop, { ...account, passwordHash }, userAgent);
}

export async function finishSignIn(
  shop: Shop,
  typed: { ticket: string; code: string },
  userAgent?: string | null,
): Promise<Result<SignedIn>> {
  const account = await findAccount(shop, eq(users.id, ticketHolder(typed.ticket)));
  if (!account?.twoStep || !isValidTicket(shop, typed.ticket, account.passwordHash)) return signInExpired;
  if (account.user.status === "Banned") return banned;
  const code = parseCode(typed.code);
  if (!code.ok) return code;
  const spent = await spendCode(shop, account.user, account.twoStep, code.value);
  return spent.ok ? openSession(shop, account, userAgent) : spent;
}

async function findAccount(shop: Shop, which: SQL): Promise<Account | undefined> {
  const [account] = await shop.db
    .select({ user: userColumns, passwordHash: users.passwordHash, twoStep: twoStepSecrets })
    .from(users)
    .leftJoin(twoStepSecrets, isTwoStepOn(users.id))
    .where(which);
  return account;
}

async function openSession(
  shop: Shop,
  { user, passwordHash, twoStep }: Account,
  userAgent: string | null | undefined,
): Promise<Result<SignedIn>> {
  const { session, token, write } = newSession(shop, user.id, userAgent);
  // Checking a password is slow. If it was reset or two-step verification was turned on in the meantime, that
  // could not revoke this session, which did not exist yet. So the transaction checks, and deletes it again.
  const twoStepStillOff = twoStep ? undefined : not(hasTwoStep(user.id));
  const unchanged = shop.db
    .select({ id: users.id })
    .from(users)
    .where(and(eq(users.id, user.id), eq(users.passwordHash, passwordHash), twoStepStillOff));
  const undo = shop.db.delete(sessions).where(and(eq(sessions.id, session.id), notExists(unchanged)));
  const rows = await commit(shop.db, [write, undo], { unchanged });
  return rows.unchanged.length > 0 ? ok({ user, session, token }) : wrongCredentials;
}
