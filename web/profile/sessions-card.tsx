import { useSearchParams } from "@remix-run/react";
import type { ReactElement } from "react";
import type { OwnSessions } from "#domain/people/accounts";
import { formatDateTime } from "#values/dates";
import { Form, SubmitButton } from "../forms/form";
import { ButtonLink } from "../ui/button";
import { Card } from "../ui/card";
import { Confirm } from "../ui/confirm";
import { DateTime } from "../ui/date-time";
import { Badge } from "../ui/status-badge";

export function SessionsCard({ rows, hasMore, alsoEnds }: OwnSessions & { alsoEnds: string }): ReactElement {
  const [search] = useSearchParams();

  return (
    <Card title="Where you are signed in">
      <div className="flex flex-col gap-4">
        <ul className="flex flex-col gap-4">
          {rows.map((session) => (
            <SessionRow key={session.id} {...session} />
          ))}
        </ul>
        <p className="text-muted text-sm">
          {hasMore && "Older sessions are not shown. "}
          Every session ends at midnight. If you see one that is not yours, change your password.
        </p>
        <ButtonLink to="?everywhere" variant="secondary" replace preventScrollReset>
          Sign Out Everywhere
        </ButtonLink>
      </div>
      {search.has("everywhere") && (
        <Confirm title="Sign out everywhere?" intent="sign-out-everywhere" confirmLabel="Sign Out All" danger>
          <p>This signs out every device, this one included. {alsoEnds}</p>
          <p className="text-muted text-sm">
            Anyone who knows your password can sign in again. If someone may, change it instead.
          </p>
        </Confirm>
      )}
    </Card>
  );
}

function SessionRow({ id, device, createdAt, isCurrent }: OwnSessions["rows"][number]): ReactElement {
  return (
    <li className="flex items-center gap-3">
      <div className="min-w-0 flex-1">
        <p className="flex flex-wrap items-center gap-x-2 font-medium">
          {device}
          {isCurrent && <Badge tone="success">This device</Badge>}
        </p>
        <p className="text-muted text-sm">
          Since <DateTime at={createdAt} />
        </p>
      </div>
      {!isCurrent && (
        <Form intent="end-session" values={{ sessionId: id }} replace>
          <SubmitButton
            variant="softDanger"
            size="small"
            aria-label={`End ${device}, since ${formatDateTime(createdAt)}`}
          >
            End
          </SubmitButton>
        </Form>
      )}
    </li>
  );
}
