import { useActionData } from "@remix-run/react";
import { type ReactElement, useContext, useRef, useState } from "react";
import { audienceNames, audiences, maxAnnouncementLength } from "#values/announcements";
import { Form, SubmitButton } from "../../forms/form";
import { FormContext } from "../../forms/form-context";
import { Preview } from "../../forms/preview";
import { Card } from "../../ui/card";
import { AmountField, type Option, Select, Textarea } from "../../ui/field";
import { DRAFT_FIELDS, type Previewed } from "./draft";
import { QuoteView } from "./quote-view";

type Props = { hasSms: boolean; smsPrice: string };

const AUDIENCES = audienceNames.map((name): Option => [name, audiences[name].label]);
const SMS_CHOICES: Option[] = [
  ["none", "No"],
  ["plain", "Yes, plain letters (cheapest)"],
  ["exact", "Yes, exactly as typed"],
];

/** The form starts afresh after each announcement that is sent. */
export function Composer(props: Props): ReactElement {
  const [sentCount, setSentCount] = useState(0);
  return (
    <Card title="New announcement">
      <DraftForm key={sentCount} {...props} onSent={() => setSentCount(sentCount + 1)} />
    </Card>
  );
}

function DraftForm({ hasSms, smsPrice, onSent }: Props & { onSent: () => void }): ReactElement {
  const previewed = useLastPreview();
  const isSending = useRef(false);
  const { audience, text, sms = "none", smsPrice: price = smsPrice } = previewed?.draft ?? {};
  return (
    <Form
      intent="draft"
      aria-label="New announcement"
      fields={DRAFT_FIELDS}
      onSuccess={() => isSending.current && onSent()}
      movesMoney
      preventScrollReset
      replace
    >
      <Select name="audience" label="To" options={AUDIENCES} defaultValue={audience} />
      <Textarea
        name="text"
        label="Message"
        rows={5}
        defaultValue={text}
        hint={`Up to ${maxAnnouncementLength.toLocaleString("en")} characters. Links can be tapped.`}
      />
      <Select
        name="sms"
        label="Also by SMS"
        options={hasSms ? SMS_CHOICES : SMS_CHOICES.slice(0, 1)}
        defaultValue={sms}
        hint={!hasSms && "Add an SMS gateway under Connections first."}
      />
      <PriceField defaultValue={price} />
      <SubmitButton
        name="press"
        value="preview"
        variant="soft"
        onClick={() => {
          isSending.current = false;
        }}
      >
        Preview
      </SubmitButton>
      {previewed && (
        <Preview of={previewed.draft} whenStale="Preview it again to send it.">
          <QuoteView
            quote={previewed.quote}
            onSend={() => {
              isSending.current = true;
            }}
          />
        </Preview>
      )}
    </Form>
  );
}

/** It outlasts a live update, and a send whose reply was lost, so that Send can be tapped again. */
function useLastPreview(): Previewed | undefined {
  const answer = useActionData() as Previewed | object | undefined;
  const fresh = answer && "quote" in answer ? answer : undefined;
  const [held, setHeld] = useState(fresh);
  if (fresh && fresh !== held) setHeld(fresh);
  return fresh ?? held;
}

function PriceField({ defaultValue }: { defaultValue: string }): ReactElement {
  const { current } = useContext(FormContext);
  return (
    <div hidden={current?.sms === "none"}>
      <AmountField
        name="smsPrice"
        label="Price of one SMS"
        placeholder="0.035"
        defaultValue={defaultValue}
        hint="What your gateway charges. It is kept for next time."
      />
    </div>
  );
}
