import { auditWrite, commit, defineSetting, type Shop } from "#domain/kernel";
import { adminsOnly, isAdmin, type User } from "#domain/people/accounts";
import { formatCedis, parseSignedCedis } from "#values/money";
import { allOk, invalid, ok, type Result } from "#values/result";
import { cleanLine } from "#values/text";

export const momoSettings = defineSetting("momo", {
  perPaymentPesewas: 50_000,
  perDayPesewas: 500_000,
  /** Longer than a quiet night. Zero for no limit. */
  silentHours: 12,
  /** Zero until the phone first calls. */
  lastHeardAt: 0,
});

const maxSilentHours = 168;

export async function setMomoLimits(
  shop: Shop,
  admin: User,
  typed: { perPayment: string; perDay: string; silentHours: string },
): Promise<Result<null>> {
  if (!isAdmin(admin)) return adminsOnly;
  const hours = cleanLine(typed.silentHours);
  const parsed = allOk({
    perPaymentPesewas: parseZeroOrMore(typed.perPayment, "perPayment"),
    perDayPesewas: parseZeroOrMore(typed.perDay, "perDay"),
    silentHours:
      /^\d+$/.test(hours) && Number(hours) <= maxSilentHours
        ? ok(Number(hours))
        : invalid("silentHours", `Enter a whole number of hours from 0 to ${maxSilentHours}.`),
  });
  if (!parsed.ok) return parsed;
  const { perPaymentPesewas, perDayPesewas } = parsed.value;
  const action = `limited automatic credit to ${formatCedis(perPaymentPesewas)} a payment and ${formatCedis(perDayPesewas)} a day`;
  await commit(shop.db, [momoSettings.change(shop.db, parsed.value), auditWrite(shop, admin.id, action)]);
  return ok(null);
}

export function parseZeroOrMore(typed: string | number, field: string): Result<number> {
  const pesewas = parseSignedCedis(typed, field);
  return pesewas.ok && pesewas.value < 0 ? invalid(field, "The amount cannot be less than zero.") : pesewas;
}
