import type { ReactElement, ReactNode } from "react";
import type { TwoStepView } from "#domain/people/accounts";
import { plural } from "#values/text";
import { Form, SubmitButton } from "../forms/form";
import { useAnswer } from "../forms/use-answer";
import { CodeField } from "../sign-in/code-field";
import { Card } from "../ui/card";
import { CopyButton } from "../ui/copy-button";
import { Message } from "../ui/message";
import { PasswordField } from "../ui/password-field";
import { Badge } from "../ui/status-badge";
import type { QrCode } from "./two-step.server";

type SetUpData = Extract<TwoStepView, { state: "setting up" }> & { qr: QrCode };
export type TwoStepData = Exclude<TwoStepView, { state: "setting up" }> | SetUpData;

export interface NewRecoveryCodes {
  recoveryCodes: string[];
}

/** Without scripts, a submission loads a new page, which must scroll to this card. */
export const twoStepAnchor = "second-step";
const inPlace = { action: `#${twoStepAnchor}`, replace: true, preventScrollReset: true };

export function TwoStepCard({ step }: { step: TwoStepData }): ReactElement {
  const answer = useAnswer<NewRecoveryCodes>();
  const codes = answer && "recoveryCodes" in answer ? answer.recoveryCodes : null;
  return (
    <div id={twoStepAnchor} className="scroll-mt-20">
      <Card title="Two-step verification">
        <div className="flex flex-col gap-4">
          {step.state === "off" && <Off />}
          {step.state === "setting up" && <SetUp setUp={step} />}
          {step.state === "on" &&
            (codes ? <RecoveryCodes codes={codes} /> : <On codesLeft={step.codesLeft} />)}
        </div>
      </Card>
    </div>
  );
}

function Off(): ReactElement {
  return (
    <>
      <p className="text-sm text-muted">
        Ask for a code from an authenticator app as well as your password, so that a stolen password does not
        open the shop.
      </p>
      <Form intent="start-second-step" {...inPlace}>
        <SubmitButton variant="secondary">Set Up Two-Step Verification</SubmitButton>
      </Form>
    </>
  );
}

function SetUp({ setUp: { key, uri, qr } }: { setUp: SetUpData }): ReactElement {
  return (
    <>
      <p className="text-sm text-muted">
        Scan this with an authenticator app, such as Google Authenticator. If the app is on this phone,{" "}
        <a href={uri} className="text-accent underline">
          open it there
        </a>{" "}
        or paste the key.
      </p>
      <svg
        role="img"
        aria-label="QR code for an authenticator app"
        viewBox={`0 0 ${qr.size} ${qr.size}`}
        shapeRendering="crispEdges"
        className="size-52 self-center rounded-xl bg-white"
      >
        <path d={qr.path} stroke="#000" />
      </svg>
      <div className="flex items-center gap-2 rounded-xl bg-sunken px-3.5 py-3">
        <code className="min-w-0 flex-1 font-mono text-sm">{key}</code>
        <CopyButton text={key.replaceAll(" ", "")} what="key" />
      </div>
      <ProofForm intent="turn-on-second-step" hint="The 6 digits that the app now shows.">
        <SubmitButton>Turn On</SubmitButton>
      </ProofForm>
      <Form intent="cancel-second-step" {...inPlace}>
        <SubmitButton variant="quiet">Cancel</SubmitButton>
      </Form>
    </>
  );
}

function RecoveryCodes({ codes }: { codes: string[] }): ReactElement {
  return (
    <>
      <Message tone="success">Two-step verification is on.</Message>
      <div className="flex items-start gap-2 rounded-xl bg-sunken px-3.5 py-3">
        <ul aria-label="Recovery codes" className="flex-1 font-mono text-sm/7">
          {codes.map((code) => (
            <li key={code}>{code}</li>
          ))}
        </ul>
        <CopyButton text={codes.join("\n")} what="recovery codes" />
      </div>
      <Message tone="warning">
        Save these recovery codes now, away from your phone: they are not shown again. Each stands in for the
        app once.
      </Message>
    </>
  );
}

function On({ codesLeft }: { codesLeft: number }): ReactElement {
  return (
    <>
      <p className="flex items-center gap-3 text-muted">
        <Badge tone="success">On</Badge>
        {plural(codesLeft, "recovery code")} left
      </p>
      <ProofForm intent="change-second-step" hint="From the app, or a recovery code.">
        <SubmitButton variant="secondary" name="change" value="renew">
          Make New Recovery Codes
        </SubmitButton>
        <SubmitButton variant="softDanger" name="change" value="off">
          Turn Off
        </SubmitButton>
      </ProofForm>
    </>
  );
}

function ProofForm(props: { intent: string; hint: string; children: ReactNode }): ReactElement {
  return (
    <Form intent={props.intent} fields={["currentPassword", "code"]} {...inPlace}>
      <PasswordField name="currentPassword" label="Your password" autoComplete="current-password" required />
      <CodeField hint={props.hint} />
      {props.children}
    </Form>
  );
}
