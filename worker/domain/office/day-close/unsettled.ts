import { and, count, eq, inArray, sql } from "drizzle-orm";
import type { Database, RowsOf } from "#domain/kernel";
import { checkState } from "#domain/office/books";
import { incidents } from "#tables/kernel/incidents";
import { topUps } from "#tables/money/top-ups";
import { formatDateTime } from "#values/dates";
import { incidentKinds, type StoredIncidentKind } from "#values/incidents";
import { formatCedis } from "#values/money";
import { wordReply } from "#values/replies";
import { type Day, during } from "./day";
import type { Mismatch } from "./mismatches";

/** The incidents in which money and its record may differ, less those that the day's own figures show. */
const moneyKinds: StoredIncidentKind[] = [
  "momo_reversed",
  "momo_withheld",
  "momo_silent",
  "payment_mismatch",
  "payment_disputed",
  "payment_refunded",
  "payments_unseen",
  "payout_mismatch",
  "payout_unknown",
  "payout_unseen",
  "guest_refund",
  "failed_after_delivery",
  "accepted_unexpectedly",
  "delivered_unexpectedly",
];

export function unsettledReads(db: Database, day: Day) {
  const isAboutMoney = inArray(incidents.kind, moneyKinds);
  return {
    incidents: db
      .select()
      .from(incidents)
      .where(and(isAboutMoney, during(day, incidents.createdAt))),
    elsewhere: db
      .select({ count: count().as("open") })
      .from(incidents)
      .where(and(isAboutMoney, sql`not ${during(day, incidents.createdAt)}`)),
    requests: db
      .select({ reference: topUps.reference, amountPesewas: topUps.amountPesewas })
      .from(topUps)
      .where(and(eq(topUps.status, "pending"), during(day, topUps.createdAt))),
    check: checkState.query(db),
  };
}

/** What arose on the day and still waits for an admin, and whatever the last books check found. */
export function unsettledMismatches(rows: RowsOf<ReturnType<typeof unsettledReads>>): Mismatch[] {
  const { last } = checkState.from(rows.check);
  return [
    {
      heading: incidentKinds.books_differ.heading,
      advice: "The check covers every day, so a difference may be from another.",
      items: last?.problems.length
        ? [
            {
              label: `Check of ${formatDateTime(last.at)}`,
              detail: last.problems[0] ?? "",
              to: "/admin/books",
            },
          ]
        : [],
    },
    ...moneyKinds.map((kind): Mismatch => {
      const { about, heading, advice, path } = incidentKinds[kind];
      const items = rows.incidents
        .filter((incident) => incident.kind === kind)
        .map(({ subject, detail }) => ({
          label: about === "momo" ? "MoMo texts" : about === "shop" ? "The list" : subject,
          detail: wordReply(detail),
          to: path?.(subject) ?? (about === "momo" ? "/admin/momo" : `/admin/${about}s/${subject}`),
        }));
      return { heading, advice, items };
    }),
    {
      heading: "A top-up request with no decision",
      advice: "If its money is on the statement, approve it. If not, decline it.",
      items: rows.requests.map(({ reference, amountPesewas }) => ({
        label: `${formatCedis(amountPesewas)}, top-up ${reference}`,
        detail: "",
        to: `/admin/finance?q=${reference}`,
      })),
    },
  ];
}
