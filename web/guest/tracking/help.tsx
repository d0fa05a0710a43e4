import type { ReactElement } from "react";
import type { Note } from "#domain/selling/problems";
import { formatDateTime } from "#values/dates";
import { causeLabels, problemCauses, withCause, wrongNumberAdvice } from "#values/problem-causes";
import { Field, Hidden, Submit } from "../layout/form";
import { ButtonLink } from "../layout/parts";
import { formOf, type Tracked } from "./tracked";

const noteHeadings: Record<Note["kind"], string> = {
  reported: "You reported",
  added: "You added",
  replied: "The shop replied",
  closed: "The shop closed it",
  refunded: "The shop refunded the order",
};

export function ProblemThread({ purchase: { problem } }: Tracked): ReactElement | null {
  if (!problem) return null;
  return (
    <section className="card">
      <h2>Your problem</h2>
      {problem.notes.map(({ number, kind, text, cause, createdAt }) => (
        <div key={number}>
          <small>{`${noteHeadings[kind]}, ${formatDateTime(createdAt)}`}</small>
          <p className="message">{withCause(cause, text)}</p>
        </div>
      ))}
      {problem.status === "open" && <small>This is open. The shop's answers show here.</small>}
    </section>
  );
}

export function Help(tracked: Tracked): ReactElement {
  const { purchase, path } = tracked;
  return (
    <>
      {purchase.order && <ButtonLink href={`${path}?show=problem`}>{problemTitle(tracked)}</ButtonLink>}
      {tracked.canSendLink && (
        <form className="stack" method="post" action={path}>
          <Hidden values={{ intent: "send-link" }} />
          <Submit form={formOf(tracked, "send-link")} isPrimary={false}>
            Send me this link by SMS
          </Submit>
        </form>
      )}
      <small className="centred">Keep this link private: it opens your order.</small>
    </>
  );
}

export function ProblemForm(tracked: Tracked): ReactElement {
  const form = formOf(tracked, "problem");
  const isOpen = tracked.purchase.problem?.status === "open";
  const hint = `The staff of ${tracked.brand.seller} read it. Never share your mobile-money PIN.`;
  return (
    <form className="card" method="post" action={tracked.path}>
      {!isOpen && (
        <Field form={form} name="cause" label="Cause" hint={`Wrong number? ${wrongNumberAdvice}`}>
          {(control) => (
            <select {...control}>
              <option value="">Choose one</option>
              {problemCauses.map((cause) => (
                <option key={cause} value={cause}>
                  {causeLabels[cause]}
                </option>
              ))}
            </select>
          )}
        </Field>
      )}
      <Field form={form} name="message" label="What went wrong?" hint={hint}>
        {(control) => <textarea {...control} rows={4} required={isOpen} />}
      </Field>
      <Hidden values={{ intent: "problem" }} />
      <Submit form={form} fields={["cause", "message"]}>
        Send to the shop
      </Submit>
    </form>
  );
}

export function problemTitle({ purchase }: Tracked): string {
  return purchase.problem?.status === "open" ? "Add a message" : "Report a problem";
}
