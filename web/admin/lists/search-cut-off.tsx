import { useLocation } from "@remix-run/react";
import type { ReactElement } from "react";
import { formatDateTime } from "#values/dates";
import type { Page } from "#values/page";
import { ButtonLink } from "../../ui/button";
import { listParams } from "../../ui/list-address";

type Props = {
  page: Page<unknown>;
  /** Describes the exact keys that this list finds however old the record is. */
  keys: string;
  canExport?: boolean;
};

/** Says how far back a search went and links to older rows, which may still hold a match. */
export function SearchCutOff({ page: { cutOff }, keys, canExport = true }: Props): ReactElement | null {
  const params = new URLSearchParams(listParams(useLocation()));
  if (!cutOff) return null;
  params.set("cursor", cutOff.cursor);
  return (
    <div className="mb-3 flex flex-wrap items-center justify-between gap-2 rounded-2xl bg-sunken p-3 text-sm">
      <p className="grow basis-64">
        {`This search went back to ${formatDateTime(cutOff.at)}. Before that, it finds only ${keys}.`}
        {canExport && " A download holds every match."}
      </p>
      <ButtonLink to={`?${params}`} variant="secondary" size="small">
        Search further back
      </ButtonLink>
    </div>
  );
}
