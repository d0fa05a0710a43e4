import type { ReactElement } from "react";
import type { OwnSessions } from "#domain/accounts/own-sessions";
import { formatDateTime } from "#values/dates";
import { Card } from "../ui/card";
import { DateTime } from "../ui/date-time";
import { Form, SubmitButton } from "../ui/form";
import { Badge } from "../ui/status-badge";

export function SessionsCard({ rows, hasMore }: OwnSessions): ReactElement {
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
        <Form intent="sign-out-everywhere" replace>
          <SubmitButton variant="secondary">Sign Out Everywhere</SubmitButton>
        </Form>
      </div>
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
        <Form intent="end-session" replace>
          <input type="hidden" name="sessionId" value={id} />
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
