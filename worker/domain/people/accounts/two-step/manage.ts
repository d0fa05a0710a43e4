import { and, eq, exists, isNotNull, ne, type SQL, sql } from "drizzle-orm";
import { auditWriteIfChanged, commit, read, type Shop, type Write } from "#domain/kernel";
import { mapOk, ok, type Result, refuse } from "#values/result";
import { type Proof, verifyProof } from "../confirm-identity";
import { closeSockets } from "../end-access";
import { adminsOnly, handlesOrders, notWithKey } from "../permissions";
import type { Caller } from "../sessions";
import { recoveryCodes, sessions, twoStepSecrets } from "../tables";
import type { User } from "../user";
import { appSetUp, newRecoveryCodes, newSealedSecret } from "./codes";
import { clearTwoStepWrites, isTwoStepOn, type TwoStep } from "./state";

export type TwoStepView =
  { state: "off" } | { state: "setting up"; key: string; uri: string } | { state: "on"; codesLeft: number };

const notOn = refuse("wrong_status", "Two-step verification is not on.");
const notSettingUp = refuse("wrong_status", "This set-up has ended. Please reload the page.");

/** Null for a user who is not offered two-step. A former admin keeps it until they turn it off. */
export async function viewTwoStep(shop: Shop, { user, session }: Caller): Promise<TwoStepView | null> {
  const { db } = shop;
  const { steps, codes } = await read(db, {
    steps: db.select().from(twoStepSecrets).where(eq(twoStepSecrets.userId, user.id)),
    codes: db.select().from(recoveryCodes).where(eq(recoveryCodes.userId, user.id)),
  });
  const [twoStep] = steps;
  if (twoStep?.setUpSessionId === null) return { state: "on", codesLeft: codes.length };
  if (!handlesOrders(user)) return null;
  return twoStep?.setUpSessionId === session.id
    ? { state: "setting up", ...appSetUp(shop, user, twoStep) }
    : { state: "off" };
}

/** Makes a secret that only this session sees. Signing in is unchanged until `turnOnTwoStep`. */
export async function startTwoStepSetUp(shop: Shop, { user, session }: Caller): Promise<Result<null>> {
  if (!handlesOrders(user)) return adminsOnly;
  const set = { sealedSecret: newSealedSecret(shop), setUpSessionId: session.id, lastPeriod: 0 };
  await shop.db
    .insert(twoStepSecrets)
    .values({ userId: user.id, ...set })
    // Keeps the secret if two-step is on, or if this session began the set-up and may have scanned it.
    .onConflictDoUpdate({
      target: twoStepSecrets.userId,
      set,
      setWhere: ne(twoStepSecrets.setUpSessionId, session.id),
    });
  return ok(null);
}

export async function cancelTwoStepSetUp(shop: Shop, user: User): Promise<void> {
  await shop.db
    .delete(twoStepSecrets)
    .where(and(eq(twoStepSecrets.userId, user.id), isNotNull(twoStepSecrets.setUpSessionId)));
}

/** Also ends the user's other sessions. Returns the recovery codes, which are never available again. */
export async function turnOnTwoStep(shop: Shop, caller: Caller, typed: Proof): Promise<Result<string[]>> {
  const { db } = shop;
  const { user, session } = caller;
  if (!handlesOrders(user)) return adminsOnly;
  const isSettingUp = and(eq(twoStepSecrets.userId, user.id), eq(twoStepSecrets.setUpSessionId, session.id));
  const twoStep = await checkProof(shop, user, isSettingUp, typed);
  if (!twoStep.ok) return twoStep;
  if (!twoStep.value) return notSettingUp;
  const codes = newRecoveryCodes(shop, user);
  const isProven = and(isSettingUp, eq(twoStepSecrets.sealedSecret, twoStep.value.sealedSecret));
  const stored = db
    .select()
    .from(recoveryCodes)
    .where(eq(recoveryCodes.id, codes.ids[0] ?? ""));
  const others = and(eq(sessions.userId, user.id), ne(sessions.id, session.id), exists(stored));
  const rows = await commit(
    db,
    [
      recoveryCodesWrite(codes.ids, isProven),
      db.update(twoStepSecrets).set({ setUpSessionId: null }).where(isProven),
      auditWriteIfChanged(shop, user.id, "turned on two-step verification", user.id),
    ],
    { stored, ended: db.delete(sessions).where(others).returning({ id: sessions.id }) },
  );
  await closeSockets(shop, user.id, rows.ended);
  return rows.stored.length > 0 ? ok(codes.shown) : notSettingUp;
}

export async function turnOffTwoStep(shop: Shop, user: User, typed: Proof): Promise<Result<null>> {
  const twoStep = await checkProof(shop, user, isTwoStepOn(user.id), typed);
  if (!twoStep.ok) return twoStep;
  if (twoStep.value) await commit(shop.db, clearTwoStepWrites(shop, user.id, user.id));
  return ok(null);
}

/** The earlier codes stop working. */
export async function renewRecoveryCodes(shop: Shop, user: User, typed: Proof): Promise<Result<string[]>> {
  const twoStep = await checkProof(shop, user, isTwoStepOn(user.id), typed);
  if (!twoStep.ok) return twoStep;
  if (!twoStep.value) return notOn;
  const codes = newRecoveryCodes(shop, user);
  await commit(shop.db, [
    shop.db.delete(recoveryCodes).where(eq(recoveryCodes.userId, user.id)),
    recoveryCodesWrite(codes.ids, isTwoStepOn(user.id)),
    auditWriteIfChanged(shop, user.id, "made new recovery codes", user.id),
  ]);
  return ok(codes.shown);
}

/** Checks the password and uses up the code, against the row that `which` selects. Null if there is none. */
async function checkProof(
  shop: Shop,
  user: User,
  which: SQL | undefined,
  typed: Proof,
): Promise<Result<TwoStep | null>> {
  if (user.viaKey) return notWithKey;
  const [twoStep] = await shop.db.select().from(twoStepSecrets).where(which);
  if (!twoStep) return ok(null);
  return mapOk(await verifyProof(shop, user, twoStep, typed), () => twoStep);
}

/** Stores nothing if the two-step row has been deleted in the meantime. */
function recoveryCodesWrite(ids: string[], twoStep: SQL | undefined): Write {
  return sql`insert into ${recoveryCodes} (id, user_id)
    select value, ${twoStepSecrets.userId} from ${twoStepSecrets}, json_each(${JSON.stringify(ids)}) where ${twoStep}`;
}
