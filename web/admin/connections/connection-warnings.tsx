import { Link } from "@remix-run/react";
import type { ReactElement } from "react";
import type { ConnectionNotices } from "#domain/office/connections";
import { connectionsPath } from "#values/connections";
import { plural } from "#values/text";
import { DateTime } from "../../ui/date-time";
import { Message } from "../../ui/message";

/** For the dashboard. */
export function ConnectionWarnings({ faults, recent }: ConnectionNotices): ReactElement {
  const link = (
    <Link to={connectionsPath} className="whitespace-nowrap underline">
      See Connections
    </Link>
  );
  const [latest, ...earlier] = recent.map(({ text, at }) => (
    <p key={text} className="wrap-anywhere">
      <DateTime at={at} />: {text}.
    </p>
  ));
  return (
    <>
      {faults.map((fault) => (
        <Message key={fault} tone="warning" className="mb-4">
          {fault} {link}
        </Message>
      ))}
      {latest && (
        <Message tone="info" className="mb-4">
          {latest}
          {earlier.length > 0 && (
            <details>
              <summary className="py-2">{plural(earlier.length, "earlier change")}</summary>
              {earlier}
            </details>
          )}
          {link}
        </Message>
      )}
    </>
  );
}
