import { distrustReasons, reviewReasons } from "#domain/money/top-ups";
import { pricesPath } from "#values/costs";
import { formatTime } from "#values/dates";
import { unknownsPath } from "#values/incidents";
import { formatCedis } from "#values/money";
import { plural } from "#values/text";
import type { CashTransfer } from "./cash-transfers";
import type { Day } from "./day";
import type { MomoDay } from "./momo-day";
import type { DayText } from "./momo-texts";
import type { SupplierDay } from "./supplier-day";

/** Things of one kind that do not match. Each has the address at which it is settled or looked into. */
export interface Mismatch {
  heading: string;
  advice: string;
  items: { label: string; detail: string; to: string }[];
}

export function textMismatches(texts: readonly DayText[]): Mismatch[] {
  const itemsWhere = (isOfKind: (reason: string) => boolean): Mismatch["items"] =>
    texts.flatMap(({ reason, account, amountPesewas, sentAt, transactionId }) => {
      if (reason === null || !isOfKind(reason)) return [];
      const amount = amountPesewas ? formatCedis(amountPesewas) : "A text";
      return {
        label: `${amount} at ${formatTime(sentAt)}${account ? `, ${account}` : ""}`,
        detail: reviewReasons[reason],
        to: transactionId ? `/admin/momo?${new URLSearchParams({ q: transactionId })}` : "/admin/momo",
      };
    });
  return [
    {
      heading: "A text with no top-up",
      advice: "The money came, and no wallet has it. Credit it, match it to a top-up, or dismiss it.",
      items: itemsWhere((reason) => !(reason in distrustReasons) && reason !== "approval_differs"),
    },
    {
      heading: "A text that differs from its top-up",
      advice: "Compare the two.",
      items: itemsWhere((reason) => reason === "approval_differs"),
    },
    {
      heading: "A text that is not proven",
      advice:
        "It is not counted as received below. Look for it on the statement, then confirm or dismiss it.",
      items: itemsWhere((reason) => reason in distrustReasons),
    },
  ];
}

export function accountMismatches(
  accounts: readonly MomoDay[],
  transfers: readonly CashTransfer[],
): Mismatch[] {
  // A text can be missing only from an account whose texts the shop follows.
  const expectsText = ({ account }: CashTransfer): boolean =>
    accounts.some((one) => one.statement && (account === null || one.account === account));
  return [
    {
      heading: "A top-up approved with no text",
      advice: "Find the payment on the statement. If it never came, debit the wallet.",
      items: transfers
        .filter((one) => one.kind === "top_up" && one.textSentAt === null && expectsText(one))
        .map(({ cause, amountPesewas, account }) => ({
          label: `${formatCedis(amountPesewas)}, top-up ${cause}`,
          detail: account ? `Said to be paid to the ${account} account.` : "",
          to: `/admin/finance?q=${cause}`,
        })),
    },
    {
      heading: "A gap in an account's balance",
      advice: "A text is missing or false. The statement shows what moved the money.",
      items: accounts.flatMap(({ account, statement }) =>
        statement?.unexplainedPesewas
          ? {
              label: `${account} mobile money`,
              detail: `${moreOrLess(statement.unexplainedPesewas)} than its texts explain.`,
              to: "/admin/momo?all",
            }
          : [],
      ),
    },
  ];
}

export function supplierMismatches(suppliers: readonly SupplierDay[], { name: day }: Day): Mismatch[] {
  const itemsOf = (
    detailOf: (supplier: SupplierDay) => string | false | null,
    pathOf: (name: string) => string,
  ): Mismatch["items"] =>
    suppliers.flatMap((supplier) => {
      const detail = detailOf(supplier);
      return detail ? { label: supplier.label, detail, to: pathOf(supplier.name) } : [];
    });
  return [
    {
      heading: "Orders that a supplier may or may not have bought",
      advice: "They are left out of what was spent until that is known.",
      items: itemsOf(({ sent }) => sent.unknown > 0 && `${plural(sent.unknown, "order")}.`, unknownsPath),
    },
    {
      heading: "A supplier's charge differs from your cost",
      advice: "Profit already uses what was charged. Update your costs if you have not.",
      items: itemsOf(
        ({ differing: { count, valuePesewas } }) =>
          count > 0 && `${plural(count, "order")}, for ${moreOrLess(valuePesewas)} in all.`,
        pricesPath,
      ),
    },
    {
      heading: "A supplier's balance does not add up",
      advice: "The account may have been used outside the shop, or its prices may differ from your costs.",
      items: itemsOf(
        ({ sent: { balance } }) =>
          balance &&
          !balance.isWithinMargin &&
          `${moreOrLess(balance.unexplainedPesewas)} than the orders explain.`,
        () => `/admin/supplier-report?from=${day}&to=${day}`,
      ),
    },
  ];
}

function moreOrLess(pesewas: number): string {
  return `${formatCedis(Math.abs(pesewas))} ${pesewas < 0 ? "less" : "more"}`;
}
