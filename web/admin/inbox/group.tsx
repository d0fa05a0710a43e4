import { Link } from "@remix-run/react";
import type { ReactElement } from "react";
import type { IncidentGroup, ListedIncident } from "#domain/office/inbox";
import { type IncidentDefinition, incidentKinds, type Remedy, remedies } from "#values/incidents";
import { rawReply, wordReply } from "#values/replies";
import { ButtonLink } from "../../ui/button";
import { Card } from "../../ui/card";
import { DateTime } from "../../ui/date-time";
import { RawReply } from "../../ui/raw-reply";
import { Badge } from "../../ui/status-badge";

export function Group({ group }: { group: IncidentGroup }): ReactElement {
  const { kind, items, hasMore } = group;
  const { heading, advice, inBulk, path, pathLabel } = incidentKinds[kind];
  return (
    <Card>
      <div className="flex items-start justify-between gap-3">
        <h2 className="font-semibold">{heading}</h2>
        <Badge tone="warning">{`${items.length}${hasMore ? "+" : ""}`}</Badge>
      </div>
      <p className="mt-1 text-sm text-muted">{advice}</p>
      {inBulk && items.length > 1 && (
        <Remedies group={group} items={items} suffix={hasMore ? ` these ${items.length}` : " all"} />
      )}
      <ul className="mt-4 divide-y divide-line border-t border-line">
        {items.map((item) => (
          <li
            key={item.subject}
            className="py-3 last:pb-0 md:flex md:items-center md:justify-between md:gap-6"
          >
            <Item definition={incidentKinds[kind]} item={item} />
            {path && (
              <ButtonLink to={path(item.subject)} variant="soft" size="small" className="mt-3 md:shrink-0">
                {pathLabel}
              </ButtonLink>
            )}
            <Remedies group={group} items={[item]} suffix="" />
          </li>
        ))}
      </ul>
    </Card>
  );
}

function Item({ definition, item }: { definition: IncidentDefinition; item: ListedIncident }): ReactElement {
  const { about, path } = definition;
  const { subject, summary, detail, since } = item;
  const to = {
    order: `/admin/orders/${subject}`,
    payment: `/admin/payments/${subject}`,
    top_up: "/admin/finance?status=pending",
    books: "/admin/books",
    momo: "/admin/momo",
  }[about as string];
  return (
    <div className="min-w-0 grow text-sm wrap-anywhere">
      <p className="flex flex-wrap items-center gap-x-2 font-semibold">
        {about !== "job" && about !== "shop" && (
          <Link
            to={path?.(subject) ?? to ?? "/admin/suppliers"}
            className="link inline-flex min-h-11 items-center"
          >
            {item.label ?? subject}
          </Link>
        )}
        {summary && <span>{summary}</span>}
      </p>
      <p>{wordReply(detail)}</p>
      <p className="mt-0.5 text-xs text-muted">
        Since <DateTime at={since} />
      </p>
      <RawReply text={rawReply(detail)} />
    </div>
  );
}

type RemediesProps = { group: IncidentGroup; items: ListedIncident[]; suffix: string };

function Remedies({ group: { kind }, items, suffix }: RemediesProps): ReactElement {
  const subjects = items.map(({ subject }) => subject).join();
  const attempt = items.length === 1 && items[0]?.attempt;
  const address = (remedy: Remedy): string =>
    `?${new URLSearchParams({ trouble: kind, remedy, subjects, ...(attempt && { attempt }) })}`;
  return (
    <div className="mt-3 flex flex-wrap gap-2 empty:hidden max-md:*:grow md:shrink-0">
      {incidentKinds[kind].remedies?.map((remedy) => (
        <ButtonLink
          key={remedy}
          to={address(remedy)}
          variant={remedies[remedy].danger ? "softDanger" : "soft"}
          size="small"
          preventScrollReset
        >
          {`${remedies[remedy].label}${suffix && `:${suffix}`}`}
        </ButtonLink>
      ))}
    </div>
  );
}
