import { and, eq, exists, lt } from "drizzle-orm";
import { Secret, TOTP } from "otpauth";
import { auditWriteIf, commit, type Shop } from "#domain/kernel";
import { invalid, ok, type Result, refuse } from "#values/result";
import { clearFailuresWrite, reserveAttempt } from "../password-attempts";
import { recoveryCodes, twoStepSecrets } from "../tables";
import type { User } from "../user";
import type { TwoStep } from "./state";

const appDigits = 6;
const periodMs = 30_000;
/** Digits only, so that one field with a number pad takes both kinds of code. */
const recoveryDigits = 16;
const recoveryCodeCount = 10;

const wrongCode = refuse(
  "wrong_code",
  "That code is wrong or has been used. Wait for the next one, and check your phone's clock.",
  "code",
);

/** Parses an authenticator code or a recovery code, ignoring spaces and dashes. */
export function parseCode(typed: string): Result<string> {
  const code = typed.normalize("NFKC").replace(/[\s\p{Pd}\p{Cf}]/gu, "");
  return /^\d+$/.test(code) && [appDigits, recoveryDigits].includes(code.length)
    ? ok(code)
    : invalid("code", `A code from the app has ${appDigits} digits, and a recovery code ${recoveryDigits}.`);
}

/** Checks a parsed code and uses it up. A wrong code is throttled like a wrong password. */
export async function spendCode(
  shop: Shop,
  user: User,
  twoStep: TwoStep,
  code: string,
): Promise<Result<null>> {
  const attempt = await reserveAttempt(shop, user.phone);
  if (!attempt.ok) return attempt;
  const isSpent = await (code.length === appDigits
    ? spendAppCode(shop, twoStep, code)
    : spendRecoveryCode(shop, user, code));
  if (!isSpent) return wrongCode;
  await commit(shop.db, [clearFailuresWrite(shop, user.phone)]);
  return ok(null);
}

async function spendAppCode(shop: Shop, twoStep: TwoStep, token: string): Promise<boolean> {
  const timestamp = shop.now();
  // One period either way allows for a slow network and a phone's clock.
  const drift = TOTP.validate({ token, secret: secretOf(shop, twoStep), timestamp, window: 1 });
  if (drift === null) return false;
  const period = Math.floor(timestamp / periodMs) + drift;
  const spent = await shop.db
    .update(twoStepSecrets)
    .set({ lastPeriod: period })
    .where(
      and(
        eq(twoStepSecrets.userId, twoStep.userId),
        eq(twoStepSecrets.sealedSecret, twoStep.sealedSecret),
        lt(twoStepSecrets.lastPeriod, period),
      ),
    )
    .returning({ userId: twoStepSecrets.userId });
  return spent.length > 0;
}

async function spendRecoveryCode(shop: Shop, user: User, code: string): Promise<boolean> {
  const isCode = eq(recoveryCodes.id, recoveryCodeId(shop, user, code));
  const isUnused = exists(shop.db.select().from(recoveryCodes).where(isCode));
  const { spent } = await commit(
    shop.db,
    [auditWriteIf(shop, isUnused, { actorId: user.id, action: "used a recovery code", userId: user.id })],
    { spent: shop.db.delete(recoveryCodes).where(isCode).returning() },
  );
  return spent.length > 0;
}

/** 160 bits, as RFC 4226 recommends. */
export function newSealedSecret(shop: Shop): string {
  return shop.vault.seal(Secret.fromHex(Buffer.from(shop.random(20)).toString("hex")).base32);
}

/** What an authenticator app needs: the key to type in, and the URI for a QR code or a link. */
export function appSetUp(shop: Shop, user: User, twoStep: TwoStep): { key: string; uri: string } {
  const secret = secretOf(shop, twoStep);
  const app = new TOTP({ issuer: new URL(shop.url).hostname, label: user.username, secret });
  return { key: inFours(secret.base32), uri: app.toString() };
}

/** The codes to show, and the ids under which to store them. */
export function newRecoveryCodes(shop: Shop, user: User): { shown: string[]; ids: string[] } {
  const codes = Array.from({ length: recoveryCodeCount }, () =>
    String(Buffer.from(shop.random(8)).readBigUInt64BE())
      .padStart(recoveryDigits, "0")
      .slice(-recoveryDigits),
  );
  return { shown: codes.map(inFours), ids: codes.map((code) => recoveryCodeId(shop, user, code)) };
}

/** A keyed hash, since a plain hash of so few digits could be brute-forced from a copy of the database. */
function recoveryCodeId(shop: Shop, user: User, code: string): string {
  return shop.vault.fingerprint(`recovery code ${user.id} ${code}`);
}

function secretOf(shop: Shop, twoStep: TwoStep): Secret {
  return Secret.fromBase32(shop.vault.open(twoStep.sealedSecret));
}

function inFours(text: string): string {
  return text.replace(/.{4}(?=.)/g, "$& ");
}
