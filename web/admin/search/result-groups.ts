import type { Found, Matches } from "#domain/office/search";
import { formatDateTime } from "#values/dates";
import { levelLabel } from "#values/levels";
import { formatCedis } from "#values/money";
import { bundleName } from "#values/networks";
import { shownStatus } from "#values/outcomes";
import { payoutStatusLabels } from "#values/payouts";
import { formatPhone } from "#values/phone";
import { storePath } from "#values/store-links";
import { plural } from "#values/text";
import { PAYMENT_STATUS_LABELS } from "../payments/status-labels";

export type Hit = { to: string; title: string; status?: string; detail: string; aside?: string };

/** `allAt` is the full list under the same search, when it has more than is shown. */
export type ResultGroup = { label: string; hits: Hit[]; allAt: string | null };

/** Words what was found, people first. A kind with no match is left out. */
export function resultGroups(found: Found, text: string): ResultGroup[] {
  function group<Row>(
    label: string,
    list: string | null,
    matches: Matches<Row>,
    word: (row: Row) => Hit,
  ): ResultGroup {
    const allAt = matches.hasMore && list ? searchOf(list, text) : null;
    return { label, hits: matches.rows.map(word), allAt };
  }
  const lots = found.orders.rows.filter(({ reference, lot, lotSize }) => reference === lot && lotSize > 1);
  return [
    group("Users", "/admin/users", found.users, (user) => ({
      to: `/admin/users/${user.id}`,
      title: user.username,
      status: user.status,
      detail: `${formatPhone(user.phone)} · ${levelLabel(user)}`,
      aside: formatCedis(user.balancePesewas),
    })),
    group("Stores", "/admin/stores", found.stores, ({ name, slug }) => ({
      to: searchOf("/admin/stores", slug),
      title: name,
      detail: storePath(slug),
    })),
    // A list shares its reference with its first order.
    group("Lists", null, { rows: found.isReference ? lots : [], hasMore: false }, (order) => ({
      to: `/admin/orders?lot=${order.lot}`,
      title: `List of ${plural(order.lotSize, "order")}`,
      ...ownerAndTime(order),
    })),
    group("Orders", "/admin/orders", found.orders, (order) => ({
      to: `/admin/orders/${order.reference}`,
      title: `${order.receiver} · ${bundleName(order)}`,
      status: shownStatus(order),
      ...ownerAndTime(order),
    })),
    group("Batches", null, found.batches, ({ reference, network, size, createdAt }) => ({
      to: `/admin/batches/${reference}`,
      title: reference,
      detail: `${network} · ${plural(size, "order")}`,
      aside: formatDateTime(createdAt),
    })),
    group("Topups", "/admin/finance", found.topUps, (topUp) => ({
      to: searchOf("/admin/finance", topUp.reference),
      title: formatCedis(topUp.amountPesewas),
      status: topUp.status,
      ...ownerAndTime(topUp),
    })),
    group("Top-up codes not yet used", null, found.openCodes, ({ id, userId, username }) => ({
      to: `/admin/users/${userId}`,
      title: id,
      detail: `Given to ${username}`,
    })),
    group("MoMo texts", "/admin/momo", found.momoTexts, (message) => ({
      to: searchOf("/admin/momo", text),
      title: message.amountPesewas === null ? "A text" : formatCedis(message.amountPesewas),
      detail: `From ${message.sender}`,
      aside: formatDateTime(message.createdAt),
    })),
    group("Paystack payments", "/admin/payments", found.payments, (payment) => ({
      to: `/admin/payments/${payment.reference}`,
      title: formatCedis(payment.amountPesewas),
      status: PAYMENT_STATUS_LABELS[payment.status] ?? payment.status,
      ...ownerAndTime(payment),
    })),
    group("Payouts", "/admin/payouts", found.payouts, (payout) => ({
      to: `${searchOf("/admin/payouts", payout.reference)}&payout=${payout.reference}`,
      title: formatCedis(payout.amountPesewas),
      status: payoutStatusLabels[payout.status],
      ...ownerAndTime(payout),
    })),
  ].filter(({ hits }) => hits.length > 0);
}

function ownerAndTime(row: {
  username: string;
  reference: string;
  createdAt: number;
}): Pick<Hit, "detail" | "aside"> {
  return { detail: `${row.reference} · ${row.username}`, aside: formatDateTime(row.createdAt) };
}

function searchOf(list: string, q: string): string {
  return `${list}?${new URLSearchParams({ q })}`;
}
