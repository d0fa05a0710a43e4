import { Link } from "@remix-run/react";
import type { ReactElement } from "react";
import { ButtonLink } from "../../ui/button";
import { Message } from "../../ui/message";

const RESUME = "/admin/attention?trouble=work_paused&remedy=resume&subjects=shop";

export function PausedBanner({ mayResume }: { mayResume: boolean }): ReactElement {
  return (
    <Message tone="warning" className="mb-4">
      <p>
        The shop was restored from a backup, and no order or message goes out until an admin resumes. First
        see what{" "}
        <Link to="/admin/attention" className="underline">
          the restore holds
        </Link>
        .
      </p>
      {mayResume && (
        <ButtonLink to={RESUME} size="small" className="mt-3">
          Resume
        </ButtonLink>
      )}
    </Message>
  );
}
