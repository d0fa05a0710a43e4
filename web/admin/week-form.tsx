import { type ComponentProps, type ReactElement, useContext } from "react";
import type { OpeningHours } from "#domain/hours/closure";
import { Checkbox } from "../ui/checkbox";
import { Field, Select } from "../ui/field";
import { Form, SubmitButton } from "../ui/form";
import { FormContext } from "../ui/form-context";

type Day = { day: string; isOpen: boolean; opens: string; closes: string };

const ENDS = ["opens", "closes"] as const;

export function WeekForm({ hours, days }: { hours: OpeningHours; days: Day[] }): ReactElement {
  const fields = days.flatMap(({ day }) => ENDS.map((end) => `${end}${day}`));
  return (
    <Form intent="week" aria-label="The week" fields={fields} replace>
      <Select name="whenClosed" label="While the shop is closed" defaultValue={hours.whenClosed}>
        <option value="queue">Queue orders</option>
        <option value="refuse">Refuse orders</option>
      </Select>
      <KeptCheckbox
        name="keepsHours"
        label="Keep these hours"
        hint="Off, the shop is open day and night."
        defaultChecked={hours.keepsHours}
      />
      {days.map((row) => (
        <div key={row.day} className="grid grid-cols-2 items-start gap-x-3 sm:grid-cols-3">
          <div className="max-sm:col-span-2">
            <KeptCheckbox name={row.day} label={row.day} defaultChecked={row.isOpen} />
          </div>
          {ENDS.map((end) => (
            <Field
              key={end}
              autoComplete="off"
              name={`${end}${row.day}`}
              label={`${row.day} ${end}`}
              hideLabel
              defaultValue={row[end]}
            />
          ))}
        </div>
      ))}
      <p className="text-sm text-muted">
        Opening, then closing, in Ghana time. 18:00 to 02:00 runs past midnight, and the same time twice is 24
        hours.
      </p>
      <SubmitButton className="sm:self-start">Save Changes</SubmitButton>
    </Form>
  );
}

/** Keeps its tick through a refusal when there are no scripts. */
function KeptCheckbox(props: ComponentProps<typeof Checkbox>): ReactElement {
  const { returned } = useContext(FormContext);
  return (
    <Checkbox
      {...props}
      defaultChecked={"whenClosed" in returned ? props.name in returned : props.defaultChecked}
    />
  );
}
