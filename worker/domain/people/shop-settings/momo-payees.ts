import type { Shop } from "#domain/kernel";
import type { User } from "#domain/people/accounts";
import { type DataNetwork, dataNetworks } from "#values/networks";
import { formatPhone, networkOfPrefix, parsePhone } from "#values/phone";
import { allOk, invalid, ok, type Result } from "#values/result";
import type { MomoPayee } from "#values/send-money";
import { cleanLine, parseText } from "#values/text";
import { type Saved, saveShopInfo } from "./save-shop-info";
import { getShopInfo, type ShopInfo } from "./shop-info";

/** A network whose number and name are both empty has no account. */
export type TypedPayees = Partial<Record<`${"phone" | "name"}${DataNetwork}`, string | undefined>>;

export const maxAccountNameLength = 80;

/**
 * Where top-ups are sent, the main account first. The main account can also be set by itself, and then it
 * replaces both the main account that was saved with the others, and any other on its network.
 */
export function momoPayees({
  momoPhoneNumber: phone,
  momoAccountName: name,
  momoAccounts,
}: ShopInfo): MomoPayee[] {
  if (phone === "") return [];
  const network =
    momoAccounts.find((saved) => saved.phone === phone)?.network ?? networkOfPrefix(phone) ?? "MTN";
  return [{ network, phone, name }, ...momoAccounts.slice(1).filter((saved) => saved.network !== network)];
}

/** Replaces all the accounts. The main one stays on its network while that has an account. */
export async function setMomoPayees(shop: Shop, admin: User, typed: TypedPayees): Saved {
  const [main] = momoPayees(await getShopInfo(shop));
  return saveShopInfo(shop, admin, parsePayees(typed, main?.network), ({ momoAccounts }) =>
    momoAccounts.length > 0
      ? `set the mobile-money accounts to ${describePayees(momoAccounts)}`
      : "removed the mobile-money details",
  );
}

export function describePayees(payees: readonly MomoPayee[]): string {
  return payees.map(({ network, phone, name }) => `${network} ${formatPhone(phone)} (${name})`).join(", ");
}

function parsePayees(
  typed: TypedPayees,
  mainNetwork: DataNetwork | undefined,
): Result<Pick<ShopInfo, "momoAccounts" | "momoPhoneNumber" | "momoAccountName">> {
  const momoAccounts: MomoPayee[] = [];
  for (const network of dataNetworks) {
    const [phone = "", name = ""] = [typed[`phone${network}`], typed[`name${network}`]];
    if (cleanLine(phone + name) === "") continue;
    const parsed = allOk({
      phone: parsePhone(phone, `phone${network}`),
      name: parseText(name, {
        field: `name${network}`,
        label: "The account's name",
        maxLength: maxAccountNameLength,
      }),
    });
    if (!parsed.ok) return parsed;
    const twin = momoAccounts.find((other) => other.phone === parsed.value.phone);
    if (twin)
      return invalid(
        `phone${network}`,
        `This is also the ${twin.network} number. A number is on one network.`,
      );
    momoAccounts.splice(network === mainNetwork ? 0 : momoAccounts.length, 0, { network, ...parsed.value });
  }
  const [main] = momoAccounts;
  return ok({ momoAccounts, momoPhoneNumber: main?.phone ?? "", momoAccountName: main?.name ?? "" });
}
