import { useLocation } from "@remix-run/react";
import { type ReactElement, useEffect, useRef, useState } from "react";
import type { PriceListPreview } from "#domain/selling/price-lists";
import { networks } from "#values/networks";
import { amountLabels } from "#values/packages";
import { Form, SubmitButton } from "../../forms/form";
import { Preview } from "../../forms/preview";
import { Card } from "../../ui/card";
import { Field, Select, Textarea } from "../../ui/field";
import { Message } from "../../ui/message";
import { LeaveGuard } from "./leave-guard";
import { PriceListChanges } from "./price-list-changes";

/** A list that has been read, and not yet saved. */
export interface Draft {
  /** New for each reading, since a file's text replaces what the form holds. */
  id: string;
  typed: { list: string; network: string; level: string };
  preview: PriceListPreview;
  notices: string[];
}

/** What the action last answered. A refusal has no draft. */
type Answer = { draft?: Draft } | undefined;

const EXAMPLE = "MTN\n1GB - 4.50\n2GB - 9\n\nTelecel\n5GB - 23";

export function PriceListForm({ answer }: { answer: Answer }): ReactElement {
  const draft = useDraft(answer);
  return (
    <Form key={draft?.id} encType="multipart/form-data" fields={["list", "file"]}>
      <Card className="grid grid-cols-1 gap-4 sm:grid-cols-2">
        <Textarea
          name="list"
          label="Paste your prices"
          rows={7}
          defaultValue={draft?.typed.list}
          placeholder={EXAMPLE}
          hint="From WhatsApp or a spreadsheet. What the list leaves out stays as it is."
          spellCheck={false}
          className="sm:col-span-2"
        />
        <Field
          name="file"
          type="file"
          label="Or attach a file (CSV, .xlsx, text)"
          className="sm:col-span-2 [&_input]:py-3 [&_input]:file:mr-3 [&_input]:file:font-semibold [&_input]:file:text-accent"
        />
        <Select
          name="level"
          label="Where the list names no level"
          defaultValue={draft?.typed.level}
          options={Object.entries(amountLabels)}
        />
        <Select
          name="network"
          label="Where it names no network"
          defaultValue={draft?.typed.network}
          options={networks}
        >
          <option value="">Ask me</option>
        </Select>
        <SubmitButton
          name="press"
          value="preview"
          variant={draft ? "soft" : "primary"}
          className="sm:col-start-2 sm:justify-self-end"
        >
          Preview
        </SubmitButton>
      </Card>
      {draft && <DraftPreview draft={draft} />}
      <LeaveGuard isDirty={Boolean(draft?.preview.changes.length)} />
    </Form>
  );
}

/** The last draft outlasts a refusal, a lost reply and a live update. A save ends it, by leading to a new visit. */
function useDraft(answer: Answer): Draft | undefined {
  const { key } = useLocation();
  const [kept, setKept] = useState({ key, draft: answer?.draft });
  const draft = answer?.draft ?? (answer || key === kept.key ? kept.draft : undefined);
  if (draft !== kept.draft || key !== kept.key) setKept({ key, draft });
  return draft;
}

function DraftPreview({ draft: { typed, preview, notices } }: { draft: Draft }): ReactElement {
  const top = useRef<HTMLDivElement>(null);
  // On a phone the preview starts below the screen.
  useEffect(() => {
    top.current?.focus({ preventScroll: true });
    top.current?.scrollIntoView();
  }, []);
  return (
    // biome-ignore lint/a11y/noAutofocus: without scripts, only this brings the preview into view
    <div ref={top} tabIndex={-1} autoFocus className="scroll-mt-20 outline-none">
      <Preview of={typed} whenStale="Preview the changed list to check it and save it.">
        <input type="hidden" name="version" value={preview.version} />
        {notices.map((notice) => (
          <Message key={notice} tone="warning">
            {notice}
          </Message>
        ))}
        <PriceListChanges preview={preview} />
      </Preview>
    </div>
  );
}
