import type { ReactElement } from "react";
import type { ConnectionView } from "#domain/office/connections";
import { Form, SubmitButton } from "../../forms/form";
import { ButtonLink, type ButtonLook } from "../../ui/button";
import { Card } from "../../ui/card";
import { DateTime } from "../../ui/date-time";
import { Message } from "../../ui/message";
import { Badge } from "../../ui/status-badge";
import type { Tone } from "../../ui/tone";
import { CopyLine } from "./copy-line";

type Props = { service: ConnectionView };

export function ConnectionCard({ service }: Props): ReactElement {
  const { label, purpose, fault, gaps, webhookUrl, host, lacksAddress } = service;
  const [tone, state] = stateOf(service);
  const happenings = [service.lastTest, service.lastChange].filter((one) => one !== null);
  return (
    <Card className="flex flex-col gap-3">
      <div>
        <div className="flex flex-wrap items-center justify-between gap-2">
          <h2 className="font-semibold">{label}</h2>
          <Badge tone={tone}>{state}</Badge>
        </div>
        <p className="mt-0.5 text-sm text-muted">{purpose}</p>
      </div>
      {fault && <Message tone="danger">{fault}</Message>}
      {gaps.map((gap) => (
        <Message key={gap} tone="warning">
          {gap}
        </Message>
      ))}
      <div className="flex flex-col gap-0.5 text-sm text-muted empty:hidden">
        {service.keyFrom && <p className="font-medium text-ink">{describeSource(service)}</p>}
        {lacksAddress && (
          <p>It needs {lacksAddress}, an address, which for safety is set only when deploying.</p>
        )}
        {host && <p className="wrap-anywhere">Its address is {host}.</p>}
        {happenings.map(({ text, at }) => (
          <p key={text} className="wrap-anywhere">
            <DateTime at={at} />: {text}
          </p>
        ))}
      </div>
      {webhookUrl && <CopyLine label="Webhook address" text={webhookUrl} what={`${label} webhook address`} />}
      <Actions service={service} />
    </Card>
  );
}

function Actions({ service }: Props): ReactElement {
  const { name, label, source, hasOwnSecret, keyFrom } = service;
  const opener = (
    dialog: string,
    words: string,
    variant: ButtonLook["variant"] = "secondary",
  ): ReactElement => (
    <ButtonLink to={`?${dialog}=${name}`} preventScrollReset size="small" variant={variant}>
      {words} <span className="sr-only">{label}</span>
    </ButtonLink>
  );
  return (
    <div className="mt-auto flex flex-wrap items-end gap-2 empty:hidden">
      {hasOwnSecret && keyFrom && opener("show", "Show secret")}
      {!service.lacksAddress &&
        (source === "none" ? opener("edit", "Connect", "soft") : opener("edit", "Replace"))}
      {service.canTest && (
        <Form intent={`test ${name}`} values={{ service: name }} replace preventScrollReset>
          <SubmitButton size="small" variant="secondary">
            Test <span className="sr-only">{label}</span>
          </SubmitButton>
        </Form>
      )}
      {service.canRequestSecret &&
        opener("register", "Register webhook", service.gaps.length > 0 ? "soft" : "secondary")}
      {service.removal && opener("remove", "Remove", "quiet")}
    </div>
  );
}

function stateOf({ source, fault, gaps, isTestMode, lastTest }: ConnectionView): [Tone, string] {
  if (source === "none") return ["neutral", "Not connected"];
  if (source === "restored") return ["warning", "To confirm"];
  if (fault) return ["danger", "Not working"];
  if (lastTest?.verdict === "refused") return ["danger", "Key refused"];
  if (isTestMode) return ["warning", "Test mode"];
  return gaps.length > 0 ? ["warning", "Incomplete"] : ["success", "Connected"];
}

function describeSource({ keyFrom, hidesSecret }: ConnectionView): string {
  if (keyFrom === "secret") return "Using the Worker's secret, set when deploying.";
  return hidesSecret ? "Using the key saved here, not the Worker's secret." : "Using the key saved here.";
}
