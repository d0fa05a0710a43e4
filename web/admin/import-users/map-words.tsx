import type { ReactElement } from "react";
import type { DryRun } from "#domain/office/user-import";
import { plural } from "#values/text";
import { leaveOut, mappingChoices } from "#values/user-import";
import { Form, SubmitButton } from "../../forms/form";
import { Card } from "../../ui/card";
import { Select } from "../../ui/field";

const LABELS: Record<string, string> = { SuperAgent: "Super Agent", [leaveOut]: "Leave these rows out" };

type Props = { id: string; dryRun: DryRun; isSettled: boolean; onEdit: () => void };

export function MapWords({ id, dryRun: { unknownWords, titles }, isSettled, onEdit }: Props): ReactElement {
  const values = {
    id,
    column: unknownWords.map(({ column }) => column),
    word: unknownWords.map(({ word }) => word),
  };
  return (
    <Card title="What do these words mean here?">
      <Form intent="map" values={values} onChange={onEdit} replace preventScrollReset>
        <div className="grid grid-cols-1 gap-4 wrap-anywhere sm:grid-cols-2">
          {unknownWords.map(({ column, word, choice, rows }, at) => (
            <Select
              key={`${column} ${word}`}
              name={`choice${at}`}
              label={`${titles[column]} “${word}” (${plural(rows, "row")})`}
              hint={/admin/i.test(word) && "An import makes no Admin. Promote them afterwards, under Users."}
              defaultValue={choice}
              options={mappingChoices[column].map((one) => [one, LABELS[one] ?? one])}
            >
              <option value="">Choose a {column}</option>
            </Select>
          ))}
        </div>
        <SubmitButton variant={isSettled ? "secondary" : "primary"} className="sm:self-start">
          Check again
        </SubmitButton>
      </Form>
    </Card>
  );
}
