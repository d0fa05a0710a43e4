import { Link } from "@remix-run/react";
import { type ReactElement, useEffect, useId } from "react";
import type { Outlook, UnknownOrder } from "#domain/fulfilment/delivery";
import { formatTime } from "#values/dates";
import { bundleName } from "#values/networks";
import { useRefresh } from "../../live/use-refresh";
import { Button } from "../../ui/button";
import { Card } from "../../ui/card";
import { DateTime } from "../../ui/date-time";
import { Badge } from "../../ui/status-badge";
import type { Tone } from "../../ui/tone";
import { useHydrated } from "../../ui/use-hydrated";
import { useSelection } from "../../ui/use-selection";
import { BulkBar } from "../lists/list-parts";
import { FINDING_NAMES, FINDINGS } from "./findings";

const OUTLOOKS: Record<Outlook, { label: string; tone: Tone; meaning: string }> = {
  manual: { label: "Needs you", tone: "danger", meaning: "The shop cannot ask about it." },
  other_key: {
    label: "Other key",
    tone: "danger",
    meaning:
      "It was sent under an API key that the shop no longer has. Look in that account's dashboard, or put the key back.",
  },
  look_up_only: {
    label: "May need you",
    tone: "warning",
    meaning: "The shop keeps asking, but cannot safely send it again if the supplier has no record of it.",
  },
  automatic: {
    label: "Settles itself",
    tone: "success",
    meaning: "Once the supplier answers, the shop finds it there or safely sends it again.",
  },
  in_flight: { label: "Just sent", tone: "neutral", meaning: "No answer can be recorded for half a minute." },
};

/** Nothing happens in the shop when an order stops being "Just sent", so the page asks again. */
const justSentRefreshMs = 5000;

export function UnknownList({ orders }: { orders: UnknownOrder[] }): ReactElement {
  const { rows, ids, all, toggle, toggleAll } = useSelection(orders, ({ version }) => version);
  const [form, hydrated] = [useId(), useHydrated()];
  const refresh = useRefresh();
  useEffect(() => {
    if (orders.some(({ outlook }) => outlook === "in_flight")) refresh(justSentRefreshMs);
  }, [orders, refresh]);
  const present = Object.entries(OUTLOOKS).filter(([name]) => rows.some(({ outlook }) => outlook === name));
  return (
    <div>
      <Card className="pb-0">
        <dl className="grid gap-2 text-sm">
          {present.map(([name, { label, tone, meaning }]) => (
            <div key={name}>
              <dt className="mr-2 inline">
                <Badge tone={tone}>{label}</Badge>
              </dt>
              <dd className="inline text-muted">{meaning}</dd>
            </div>
          ))}
        </dl>
        <label className="mt-2 flex min-h-11 items-center gap-3 text-sm font-medium">
          {/* Without scripts it cannot tick the others, so it sends them all itself. */}
          <input
            type="checkbox"
            className="size-5"
            checked={all}
            onChange={toggleAll}
            {...(!hydrated && { form, name: "all", value: rows.map(({ version }) => version).join("_") })}
          />
          {`Select all ${rows.length}`}
        </label>
        <ul aria-label="Unknown orders">
          {rows.map((row) => (
            <li key={row.version} className="flex items-center gap-x-3 border-t border-line">
              <label className="flex min-w-0 grow items-center gap-3 py-2.5">
                <input
                  type="checkbox"
                  className="size-5 shrink-0"
                  name="attempt"
                  form={form}
                  value={row.version}
                  checked={ids.includes(row.version)}
                  onChange={() => toggle(row.version)}
                />
                <Facts row={row} />
              </label>
              <Link
                to={`/admin/orders/${row.reference}`}
                aria-label={`Open order ${row.reference}`}
                className="link py-3 text-sm"
              >
                Open
              </Link>
            </li>
          ))}
        </ul>
      </Card>
      {(ids.length > 0 || !hydrated) && (
        <BulkBar id={form} label="The supplier's answer" count={hydrated ? ids.length : undefined}>
          {FINDING_NAMES.map((finding) => (
            <Button
              key={finding}
              type="submit"
              name="finding"
              value={finding}
              variant={finding === "delivered" ? "soft" : "softDanger"}
              size="small"
              className="max-sm:grow max-sm:px-2"
            >
              {FINDINGS[finding].label}
            </Button>
          ))}
        </BulkBar>
      )}
    </div>
  );
}

function Facts({ row }: { row: UnknownOrder }): ReactElement {
  const { label, tone } = OUTLOOKS[row.outlook];
  return (
    <span className="grid min-w-0 grow items-center gap-x-4 text-sm wrap-anywhere lg:grid-cols-3">
      <span className="font-semibold">{`${row.receiver} · ${bundleName(row)}`}</span>
      <span className="font-mono text-xs">{row.supplierReference}</span>
      <span className="flex flex-wrap items-center gap-x-2 text-xs text-muted">
        <DateTime at={row.createdAt} />
        {row.sends > 1 && <span>{`sent ${row.sends} times, last at ${formatTime(row.lastSentAt)}`}</span>}
        <Badge tone={tone}>{label}</Badge>
      </span>
    </span>
  );
}
