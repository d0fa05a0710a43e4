import { useSearchParams } from "@remix-run/react";
import type { ReactElement } from "react";
import { searchWindowRows } from "#values/page";

/** Says how far back a search looked, so that finding nothing is not taken for there being nothing. */
export function SearchReach({
  anyAge = "A whole reference, phone number or username",
}: {
  anyAge?: string;
}): ReactElement | null {
  if (!useSearchParams()[0].get("q")?.trim()) return null;
  return (
    <p className="mb-3 text-sm text-muted">
      {`${anyAge} is found at any age. Other text is looked for in the newest ${searchWindowRows} rows; set dates to look further back. A download holds every match.`}
    </p>
  );
}
