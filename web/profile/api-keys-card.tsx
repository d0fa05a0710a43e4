import { useSearchParams } from "@remix-run/react";
import type { ReactElement } from "react";
import type { ApiKey } from "#domain/people/accounts";
import { Form, SubmitButton } from "../forms/form";
import { useAnswer } from "../forms/use-answer";
import { ButtonLink } from "../ui/button";
import { Card } from "../ui/card";
import { Confirm } from "../ui/confirm";
import { CopyButton } from "../ui/copy-button";
import { DateTime } from "../ui/date-time";
import { Field } from "../ui/field";
import { Message } from "../ui/message";

export interface NewKey {
  newKey: { id: string; secret: string };
}

export function ApiKeysCard({ keys }: { keys: ApiKey[] }): ReactElement {
  const answer = useAnswer<NewKey>();
  const made = answer && "newKey" in answer ? answer.newKey : null;
  const [search] = useSearchParams();
  const keyToRevoke = keys.find(({ id }) => id === search.get("revoke"));
  return (
    <Card title="API keys">
      <div className="flex flex-col gap-4">
        <p className="text-sm text-muted">
          A key lets your own site or program buy from your wallet.{" "}
          <a href="/api/docs" className="text-accent underline">
            API reference
          </a>
        </p>
        {keys.length > 0 && (
          <ul className="flex flex-col gap-4">
            {keys.map((key) => (
              <li key={key.id} className="flex flex-col gap-3">
                <KeyRow {...key} />
                {key.id === made?.id && <Secret secret={made.secret} />}
              </li>
            ))}
          </ul>
        )}
        <Form intent="create-key" fields={["keyName"]} resetOnSuccess replace preventScrollReset>
          <Field
            name="keyName"
            label="Key name"
            hint="Where you will use it, such as My website."
            autoComplete="off"
            required
          />
          <SubmitButton variant="secondary">Create Key</SubmitButton>
        </Form>
      </div>
      {keyToRevoke && <Revoke {...keyToRevoke} />}
    </Card>
  );
}

function KeyRow({ id, name, ending, lastUsedAt }: ApiKey): ReactElement {
  return (
    <div className="flex items-center gap-3">
      <div className="min-w-0 flex-1">
        <p className="wrap-anywhere">
          <bdi className="font-medium">{name}</bdi>{" "}
          <span className="font-mono text-muted text-xs">…{ending}</span>
        </p>
        <p className="text-muted text-sm">
          {lastUsedAt === null ? (
            "Never used"
          ) : (
            <>
              Last used <DateTime at={lastUsedAt} />
            </>
          )}
        </p>
      </div>
      <ButtonLink
        to={`?revoke=${id}`}
        variant="softDanger"
        replace
        preventScrollReset
        aria-label={`Revoke ${name}`}
      >
        Revoke
      </ButtonLink>
    </div>
  );
}

function Secret({ secret }: { secret: string }): ReactElement {
  return (
    <>
      <div className="flex items-center gap-2 rounded-xl bg-sunken px-3.5 py-3">
        <code className="wrap-anywhere min-w-0 flex-1 font-mono text-sm">{secret}</code>
        <CopyButton text={secret} what="key" />
      </div>
      <Message tone="warning">
        Copy this key now: it is not shown again. Keep it on your server, because whoever has it can spend
        from your wallet.
      </Message>
    </>
  );
}

function Revoke({ id, name }: ApiKey): ReactElement {
  return (
    <Confirm
      title="Revoke this key?"
      intent="revoke-key"
      values={{ keyId: id }}
      confirmLabel="Revoke Key"
      danger
    >
      <p className="wrap-anywhere">
        Anything that uses <bdi className="font-medium">{name}</bdi> stops working at once. Orders that it
        placed go on.
      </p>
    </Confirm>
  );
}
