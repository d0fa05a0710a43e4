import { Link } from "@remix-run/react";
import type { ReactElement } from "react";
import type { Welcomes } from "#domain/messaging/messages";
import { formatCedis } from "#values/money";
import { plural } from "#values/text";
import { Form, SubmitButton } from "../../forms/form";
import { Card } from "../../ui/card";
import { Facts } from "../../ui/facts";
import { Message } from "../../ui/message";
import { ConnectLink } from "../connections/connect-link";
import { CountFacts } from "./count-facts";

/** Its form has the intent of the one that sends, so that it shows why a send was refused. */
function UncountedCard(): ReactElement {
  return (
    <Card title="Welcome links">
      <Form intent="welcome" replace preventScrollReset>
        <p className="text-sm text-muted">
          Hundreds of users have no password yet. Count them to see who still needs an SMS, and what it would
          cost. Counting sends nothing.
        </p>
        <SubmitButton className="sm:self-start">Count them</SubmitButton>
      </Form>
    </Card>
  );
}

export function WelcomeCard({ welcomes }: { welcomes: Welcomes }): ReactElement | null {
  const { untexted, texted, waiting, failed, costPesewas, hasSms } = welcomes;
  if (untexted + texted === 0) return null;
  if (welcomes.isPartial) return <UncountedCard />;
  const counts: [string, number][] = [
    ["Need an SMS", untexted],
    ["On their way", waiting],
    ["Sent, and not yet used", texted - waiting - failed],
  ];
  return (
    <Card title="Welcome links">
      <Form intent="welcome" values={{ count: untexted }} replace>
        <p className="text-sm text-muted">
          Each user with no password can get one SMS, with a link to choose theirs. It works once, for 14
          days.
        </p>
        <Facts boxed>
          <CountFacts counts={counts} />
        </Facts>
        {failed > 0 && (
          <Message tone="warning">
            {`${plural(failed, "link")} could not be sent. See `}
            <Link to="/admin/attention" className="underline">
              Needs attention
            </Link>
            .
          </Message>
        )}
        {untexted > 0 && !hasSms && (
          <Message tone="warning">
            To send them, <ConnectLink service="sms">connect an SMS service</ConnectLink>. You can also make
            one person a link under Users.
          </Message>
        )}
        {untexted > 0 && hasSms && (
          <SubmitButton className="sm:self-start">
            {`Send ${untexted.toLocaleString("en")} SMS${costPesewas > 0 ? ` for ${formatCedis(costPesewas)}` : ""}`}
          </SubmitButton>
        )}
      </Form>
    </Card>
  );
}
