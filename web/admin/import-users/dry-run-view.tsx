import { type ReactElement, useState } from "react";
import type { DryRun } from "#domain/office/user-import";
import { levelLabels } from "#values/levels";
import { formatCedis } from "#values/money";
import { formatPhone } from "#values/phone";
import { plural } from "#values/text";
import { Form, SubmitButton } from "../../forms/form";
import { Card } from "../../ui/card";
import { Facts, MoneyFact } from "../../ui/facts";
import { Message } from "../../ui/message";
import { Money } from "../../ui/money";
import { CountFacts } from "./count-facts";
import { MapWords } from "./map-words";
import { RowMessages } from "./row-messages";

export function DryRunView({ id, dryRun }: { id: string; dryRun: DryRun }): ReactElement {
  const { fileName, unknownWords, problems, notes, userCount, creditPesewas } = dryRun;
  // The figures are those of the last check, so a changed choice hides them until the next.
  const [isEdited, setIsEdited] = useState(false);
  const isMapped = !isEdited && unknownWords.every(({ choice }) => choice);
  const isSound = isMapped && problems.count === 0;
  return (
    <>
      <div className="flex items-center justify-between gap-3">
        <p className="min-w-0 text-sm text-muted wrap-anywhere">
          <span className="block text-base font-semibold text-ink">{fileName}</span> Nothing is imported yet.
        </p>
        <Form intent="discard" values={{ id }} replace>
          <SubmitButton variant="secondary" size="small">
            Discard
          </SubmitButton>
        </Form>
      </div>
      {unknownWords.length > 0 && (
        <MapWords id={id} dryRun={dryRun} isSettled={isMapped} onEdit={() => setIsEdited(true)} />
      )}
      {isMapped && problems.count > 0 && (
        <Card title={plural(problems.count, "bad row")}>
          <Message tone="danger">
            Nothing is imported while a row is bad. Fix or remove each, then choose the file again.
          </Message>
          <RowMessages {...problems} />
        </Card>
      )}
      {isSound && (
        <Card title={userCount > 0 ? "What the import would do" : "Nobody new to import"}>
          <div className="flex flex-col gap-4">
            <Cautions dryRun={dryRun} />
            <Figures dryRun={dryRun} />
            {userCount > 0 && <Sample users={dryRun.sample} />}
            {userCount > 0 && (
              <Form intent="start" values={{ id }} replace>
                <SubmitButton className="py-2 sm:self-start">
                  {`Import ${plural(userCount, "user")}${creditPesewas > 0 ? ` with ${formatCedis(creditPesewas)}` : ""}`}
                </SubmitButton>
              </Form>
            )}
          </div>
        </Card>
      )}
      {isSound && notes.count > 0 && (
        <Card title={`${plural(notes.count, "row")} to settle by hand`}>
          <RowMessages {...notes} />
        </Card>
      )}
    </>
  );
}

function Cautions({ dryRun }: { dryRun: DryRun }): ReactElement {
  const { titles, ignoredColumns, leftOut, notes, linkCount } = dryRun;
  const cautions = [
    !titles.balance &&
      "No column is headed “Balance”, so every wallet opens empty. A later import cannot add balances.",
    titles.password &&
      linkCount > 0 &&
      `The file has no usable password for ${plural(linkCount, "user")}. Only bcrypt hashes can be kept, up to a cost of 13.`,
    notes.count > 0 &&
      `The import leaves ${plural(notes.count, "row")} for you to settle by hand, listed below.`,
    ...leftOut,
  ];
  return (
    <>
      {cautions.map(
        (text) =>
          text && (
            <Message key={text} tone="warning">
              {text}
            </Message>
          ),
      )}
      {ignoredColumns.length > 0 && (
        <Message
          tone="neutral"
          className="wrap-anywhere"
        >{`Columns that are not read: ${ignoredColumns.join(", ")}.`}</Message>
      )}
    </>
  );
}

function Figures({ dryRun }: { dryRun: DryRun }): ReactElement {
  const counts: [string, number][] = [
    ...dryRun.levels.map(({ level, count }): [string, number] => [`New ${levelLabels[level]}s`, count]),
    ["New, but banned", dryRun.bannedCount],
    ["Keep their password", dryRun.passwordCount],
    ["Need a welcome link", dryRun.linkCount],
    ["Already have an account", dryRun.existingCount],
    ["Left out by you", dryRun.skippedCount],
  ];
  return (
    <Facts boxed>
      <CountFacts counts={counts} />
      <MoneyFact label="Balances" pesewas={dryRun.creditPesewas} />
      {dryRun.debtorCount > 0 && (
        <MoneyFact label={plural(dryRun.debtorCount, "debt")} pesewas={dryRun.debtPesewas} />
      )}
    </Facts>
  );
}

function Sample({ users }: { users: DryRun["sample"] }): ReactElement {
  return (
    <div>
      <h3 className="text-sm font-medium">The first rows, as they were read</h3>
      <ul className="divide-y divide-line text-sm">
        {users.map(({ line, phone, firstName, lastName, username, level, status, openingPesewas }) => (
          <li key={line} className="flex items-center justify-between gap-3 py-2">
            <div className="min-w-0">
              <p className="truncate font-medium">{`${firstName} ${lastName}`.trim() || username}</p>
              <p className="text-muted">
                {`${formatPhone(phone)} · ${levelLabels[level]}${status === "Banned" ? " · Banned" : ""}`}
              </p>
            </div>
            <p className="text-right font-semibold">
              {openingPesewas < 0 && "Owes "}
              <Money pesewas={Math.abs(openingPesewas)} />
            </p>
          </li>
        ))}
      </ul>
    </div>
  );
}
