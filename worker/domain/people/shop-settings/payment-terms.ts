import type { Shop } from "#domain/kernel";
import type { User } from "#domain/people/accounts";
import { formatRate } from "#values/card-fee";
import { formatCedis, parseSignedCedis } from "#values/money";
import { allOk, invalid, mapOk, ok, type Result } from "#values/result";
import { cleanLine } from "#values/text";
import { type Saved, saveShopInfo } from "./save-shop-info";

/** Several times what the gateway takes, so that 30 typed for 3.0 is caught. */
const maxFeeBasisPoints = 1_000;
const minimumRange = { lowPesewas: 100, highPesewas: 100_000 };

/** The minimum is in cedis and the fee in percent. One that is left out stays as it is. */
export interface TypedTerms {
  minTopUp?: string | number | undefined;
  cardFeePercent?: string | number | undefined;
}

export function setPaymentTerms(shop: Shop, admin: User, { minTopUp, cardFeePercent }: TypedTerms): Saved {
  const parsed = allOk({
    minimum: minTopUp === undefined ? ok(null) : parseMinimum(minTopUp),
    rate: cardFeePercent === undefined ? ok(null) : parseRate(cardFeePercent),
  });
  const fields = mapOk(parsed, ({ minimum, rate }) => ({
    ...(minimum !== null && { minTopUpPesewas: minimum }),
    ...(rate !== null && { cardFeeBasisPoints: rate }),
  }));
  return saveShopInfo(shop, admin, fields, ({ minTopUpPesewas, cardFeeBasisPoints }) => {
    const parts = [
      minTopUpPesewas !== undefined && `the minimum top-up to ${formatCedis(minTopUpPesewas)}`,
      cardFeeBasisPoints !== undefined && `the card fee to ${formatRate(cardFeeBasisPoints)}`,
    ];
    return `set ${parts.filter(Boolean).join(" and ")}`;
  });
}

function parseMinimum(typed: string | number): Result<number> {
  const { lowPesewas, highPesewas } = minimumRange;
  const pesewas = parseSignedCedis(typed, "minTopUp");
  return pesewas.ok && (pesewas.value < lowPesewas || pesewas.value > highPesewas)
    ? invalid(
        "minTopUp",
        `The minimum can be from ${formatCedis(lowPesewas)} to ${formatCedis(highPesewas)}.`,
      )
    : pesewas;
}

/** Reads a percentage into whole basis points, with no floating-point step. */
function parseRate(typed: string | number): Result<number> {
  const text = cleanLine(String(typed)).normalize("NFKC");
  const [match, whole = "", fraction = ""] = /^(?=[.,]?\d)(\d*)(?:[.,](\d{0,2}))? ?%?$/.exec(text) ?? [];
  const basisPoints = Number(whole) * 100 + Number(fraction.padEnd(2, "0"));
  return match && basisPoints <= maxFeeBasisPoints
    ? ok(basisPoints)
    : invalid(
        "cardFeePercent",
        `Enter a percentage from 0 to ${formatRate(maxFeeBasisPoints)} with at most two decimals, such as 3 or 1.95.`,
      );
}
