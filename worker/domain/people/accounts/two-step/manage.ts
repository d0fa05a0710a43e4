import { and, eq, exists, isNotNull, ne, type SQL, sql } from "drizzle-orm";
import { auditIfChanged } from "#domain/kernel/audit/record";
import { commit, read, type Write } from "#domain/kernel/database/transaction";
import type { Shop } from "#domain/kernel/shop";
import { invalid, ok, type Result, refuse } from "#values/result";
import { closeSockets } from "../end-access";
import { confirmPassword } from "../password-attempts";
import { adminsOnly, handlesOrders, notWithKey } from "../permissions";
import type { Caller } from "../sessions";
import { recoveryCodes, secondSteps, sessions } from "../tables";
import type { User } from "../user";
import { clearSecondStep } from "./clear";
import { appSetUp, newRecoveryCodes, newSealedSecret, parseCode, spendCode } from "./codes";
import { isOnFor, type SecondStep } from "./state";

export type SecondStepView =
  { state: "off" } | { state: "setting up"; key: string; uri: string } | { state: "on"; codesLeft: number };

export interface Proof {
  currentPassword: string;
  code: string;
}

const notOn = refuse("wrong_status", "Two-step verification is not on.");
const notSettingUp = refuse("wrong_status", "This set-up has ended. Please reload the page.");

/** Null for someone who is not offered it. A former admin keeps theirs until they turn it off. */
export async function viewSecondStep(shop: Shop, { user, session }: Caller): Promise<SecondStepView | null> {
  const { db } = shop;
  const { steps, codes } = await read(db, {
    steps: db.select().from(secondSteps).where(eq(secondSteps.userId, user.id)),
    codes: db.select().from(recoveryCodes).where(eq(recoveryCodes.userId, user.id)),
  });
  const [step] = steps;
  if (step?.setUpSessionId === null) return { state: "on", codesLeft: codes.length };
  if (!handlesOrders(user)) return null;
  return step?.setUpSessionId === session.id
    ? { state: "setting up", ...appSetUp(shop, user, step) }
    : { state: "off" };
}

/** Makes a secret that only this session sees. Signing in is unchanged until `turnOnSecondStep`. */
export async function startSetUp(shop: Shop, { user, session }: Caller): Promise<Result<null>> {
  if (!handlesOrders(user)) return adminsOnly;
  const set = { sealedSecret: newSealedSecret(shop), setUpSessionId: session.id, lastPeriod: 0 };
  await shop.db
    .insert(secondSteps)
    .values({ userId: user.id, ...set })
    // Matches neither a step that is on nor this session's own set-up, which may be scanned already.
    .onConflictDoUpdate({
      target: secondSteps.userId,
      set,
      setWhere: ne(secondSteps.setUpSessionId, session.id),
    });
  return ok(null);
}

export async function cancelSetUp(shop: Shop, user: User): Promise<void> {
  await shop.db
    .delete(secondSteps)
    .where(and(eq(secondSteps.userId, user.id), isNotNull(secondSteps.setUpSessionId)));
}

/** Ends the user's other sessions. Gives the recovery codes, at the only moment when they are known. */
export async function turnOnSecondStep(shop: Shop, caller: Caller, typed: Proof): Promise<Result<string[]>> {
  const { db } = shop;
  const { user, session } = caller;
  if (!handlesOrders(user)) return adminsOnly;
  const isSettingUp = and(eq(secondSteps.userId, user.id), eq(secondSteps.setUpSessionId, session.id));
  const step = await prove(shop, user, isSettingUp, typed);
  if (!step.ok) return step;
  if (!step.value) return notSettingUp;
  const codes = newRecoveryCodes(shop, user);
  const isProven = and(isSettingUp, eq(secondSteps.sealedSecret, step.value.sealedSecret));
  const stored = db
    .select()
    .from(recoveryCodes)
    .where(eq(recoveryCodes.id, codes.ids[0] ?? ""));
  const others = and(eq(sessions.userId, user.id), ne(sessions.id, session.id), exists(stored));
  const rows = await commit(
    db,
    [
      storeCodes(codes.ids, isProven),
      db.update(secondSteps).set({ setUpSessionId: null }).where(isProven),
      auditIfChanged(shop, user.id, "turned on two-step verification", user.id),
    ],
    { stored, ended: db.delete(sessions).where(others).returning({ id: sessions.id }) },
  );
  await closeSockets(shop, user.id, rows.ended);
  return rows.stored.length > 0 ? ok(codes.shown) : notSettingUp;
}

export async function turnOffSecondStep(shop: Shop, user: User, typed: Proof): Promise<Result<null>> {
  const step = await prove(shop, user, isOnFor(user.id), typed);
  if (!step.ok) return step;
  if (step.value) await commit(shop.db, clearSecondStep(shop, user.id, user.id));
  return ok(null);
}

/** The earlier codes stop working. */
export async function renewRecoveryCodes(shop: Shop, user: User, typed: Proof): Promise<Result<string[]>> {
  const step = await prove(shop, user, isOnFor(user.id), typed);
  if (!step.ok) return step;
  if (!step.value) return notOn;
  const codes = newRecoveryCodes(shop, user);
  await commit(shop.db, [
    shop.db.delete(recoveryCodes).where(eq(recoveryCodes.userId, user.id)),
    storeCodes(codes.ids, isOnFor(user.id)),
    auditIfChanged(shop, user.id, "made new recovery codes", user.id),
  ]);
  return ok(codes.shown);
}

/** Checks the password and spends the code, against the step that `which` finds. Null if it finds none. */
async function prove(
  shop: Shop,
  user: User,
  which: SQL | undefined,
  typed: Proof,
): Promise<Result<SecondStep | null>> {
  if (user.viaKey) return notWithKey;
  const [step] = await shop.db.select().from(secondSteps).where(which);
  if (!step) return ok(null);
  if (typed.currentPassword === "") return invalid("currentPassword", "Enter your current password.");
  const code = parseCode(typed.code);
  if (!code.ok) return code;
  const confirmed = await confirmPassword(shop, user, typed.currentPassword);
  if (!confirmed.ok) return confirmed;
  const spent = await spendCode(shop, user, step, code.value);
  return spent.ok ? ok(step) : spent;
}

/** Stores nothing if the step has gone in the meantime. */
function storeCodes(ids: string[], step: SQL | undefined): Write {
  return sql`insert into ${recoveryCodes} (id, user_id)
    select value, ${secondSteps.userId} from ${secondSteps}, json_each(${JSON.stringify(ids)}) where ${step}`;
}
