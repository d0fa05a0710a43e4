import { Link } from "@remix-run/react";
import type { ReactElement, ReactNode } from "react";
import { connectionPath } from "#values/connections";

/** A link within a sentence, to the form for a service's key. */
export function ConnectLink({ service, children }: { service: string; children: ReactNode }): ReactElement {
  return (
    <Link to={connectionPath(service)} className="underline">
      {children}
    </Link>
  );
}
