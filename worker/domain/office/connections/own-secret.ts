// A key that the shop makes and the owner copies to the service, as for the SMS forwarder. No other key is ever shown.
import { auditWrite, commit, newToken, type Shop } from "#domain/kernel";
import { confirmIdentity, type Proof, type User } from "#domain/people/accounts";
import { mapOk, ok, type Result, refuse } from "#values/result";
import { alertOf, alertWrites } from "./alert";
import { type ChangeRequest, changeConnection, refuseUnlessAdmin } from "./change";
import { lastShowings } from "./notices";
import { isOn, loadState } from "./state";

const notOurs = refuse("forbidden", "This service's key comes from the service, and is never shown.");

/** The value is the new secret, or null for a repeated request, which has proved nothing. */
export async function makeSecret(
  shop: Shop,
  admin: User,
  request: ChangeRequest,
): Promise<Result<string | null>> {
  let secret: string | null = null;
  const made = await changeConnection(shop, admin, request, ["make"], ({ service }) => {
    const { name, isGenerated } = service.settings.key;
    if (!isGenerated) return notOurs;
    secret = newToken(shop.random);
    return ok({ saved: { [name]: secret }, action: `made a new secret for ${service.label}` });
  });
  if (!made.ok || !secret) return mapOk(made, () => null);
  // Of two copies of one request, both succeed, and only one's secret is stored.
  return mapOk(await loadState(shop, request.service), ({ saved }) =>
    Object.values(saved).includes(secret ?? "") ? secret : null,
  );
}

export async function showSecret(
  shop: Shop,
  admin: User,
  name: string,
  proof: Proof,
): Promise<Result<string>> {
  const refusal = refuseUnlessAdmin(admin);
  if (refusal) return refusal;
  const state = await loadState(shop, name);
  if (!state.ok) return state;
  const { service, settings } = state.value;
  if (!service.settings.key.isGenerated) return notOurs;
  const secret = settings[service.settings.key.name];
  if (!secret || !isOn(state.value)) return refuse("wrong_status", "No secret is in use.");
  const proven = await confirmIdentity(shop, admin, proof);
  if (!proven.ok) return proven;
  const action = `viewed the secret for ${service.label}`;
  await commit(shop.db, [
    auditWrite(shop, admin.id, action),
    lastShowings.change(shop.db, { [name]: { text: `${admin.username} ${action}`, at: shop.now() } }),
    ...alertWrites(shop, await alertOf(shop, admin, action)),
  ]);
  return ok(secret);
}
