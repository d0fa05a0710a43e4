import { useActionData } from "@remix-run/react";
import { type ReactElement, useState } from "react";
import type { PrivateNote } from "#domain/people/accounts";
import { formatDateTime } from "#values/dates";
import { Card } from "../../ui/card";
import { Confirm } from "../../ui/confirm";
import { Textarea } from "../../ui/field";
import { RowButton } from "../lists/list-parts";

type Props = { note: PrivateNote | null };

const WHO_SEES = "Only admins see it: never the user, and never staff.";

export function UserNote({ note }: Props): ReactElement {
  return (
    <Card title="Private note">
      <div className="-mt-2 mb-3">
        {note?.text ? <NoteText note={note} /> : <p className="text-sm text-muted">{WHO_SEES}</p>}
      </div>
      <RowButton opens={{ change: "note" }} variant="secondary">
        {note?.text ? "Edit note" : "Add a note"}
      </RowButton>
    </Card>
  );
}

export function NoteDialog({ note }: Props): ReactElement {
  // The version that this admin has read. A live update must not advance it, or a save would undo another's unseen.
  const [started] = useState(note);
  const [newer, setNewer] = useState<PrivateNote>();
  const refused = useActionData<{ newerNote?: PrivateNote }>()?.newerNote;
  if (refused && refused !== newer) setNewer(refused);
  return (
    <Confirm
      title="Private note"
      confirmLabel="Save note"
      intent="note"
      values={{ version: Math.max(started?.version ?? 0, newer?.version ?? 0) }}
      fields={["note"]}
    >
      {newer && (
        <div className="rounded-xl bg-page p-3">
          <NoteText note={newer} />
        </div>
      )}
      <Textarea name="note" label="Note" rows={6} hint={WHO_SEES} defaultValue={started?.text} />
    </Confirm>
  );
}

function NoteText({ note: { text, by, savedAt } }: { note: PrivateNote }): ReactElement {
  return (
    <>
      <p className="whitespace-pre-line wrap-anywhere">{text || "(empty)"}</p>
      <p className="mt-1 text-xs text-muted wrap-anywhere">{`${by}, ${formatDateTime(savedAt)}`}</p>
    </>
  );
}
