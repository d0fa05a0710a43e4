import { type ReactElement, useContext } from "react";
import type { OpeningHours } from "#domain/selling/hours";
import { describeShift, parseShift, runsPastMidnight } from "#values/weekdays";
import type { FormValues } from "../../forms/failure";
import { Form, SubmitButton } from "../../forms/form";
import { FormContext } from "../../forms/form-context";
import { KeptCheckbox } from "../../ui/checkbox";
import { Field, Select } from "../../ui/field";
import { Message } from "../../ui/message";

type Day = { day: string; isOpen: boolean; opens: string; closes: string };

const ENDS = ["opens", "closes"] as const;

export function WeekForm({ hours, days }: { hours: OpeningHours; days: Day[] }): ReactElement {
  const fields = days.flatMap(({ day }) => ENDS.map((end) => `${end}${day}`));
  return (
    <Form intent="week" aria-label="The week" fields={fields} resetOnSuccess replace>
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
        <DayRow key={row.day} {...row} />
      ))}
      <p className="text-sm text-muted">
        Opening, then closing, in Ghana time. 18:00 to 02:00 runs past midnight, and the same time twice is 24
        hours.
      </p>
      <SwitchedOffNote keepsHours={hours.keepsHours} />
      <SubmitButton className="sm:self-start">Save Changes</SubmitButton>
    </Form>
  );
}

/** One day's fields, and how the shop reads them. */
function DayRow(saved: Day): ReactElement {
  const { day } = saved;
  const typed = useTyped();
  const times = {
    opens: typed?.[`opens${day}`] ?? saved.opens,
    closes: typed?.[`closes${day}`] ?? saved.closes,
  };
  const isOpen = typed ? day in typed : saved.isOpen;
  const shift = parseShift(times, day);
  const reading = isOpen ? shift.ok && describeShift(shift.value) : "Does not open";
  const isOvernight = isOpen && shift.ok && runsPastMidnight(shift.value);
  return (
    <div className="grid grid-cols-2 items-start gap-x-3 sm:grid-cols-3">
      <div className="max-sm:col-span-2">
        <KeptCheckbox name={day} label={day} defaultChecked={saved.isOpen} />
      </div>
      {ENDS.map((end) => (
        <Field
          key={end}
          autoComplete="off"
          name={`${end}${day}`}
          label={`${day} ${end}`}
          hideLabel
          defaultValue={saved[end]}
        />
      ))}
      <p
        className={`col-span-2 mt-1 min-h-5 text-sm sm:col-start-2 ${isOvernight ? "font-medium text-warning" : "text-muted"}`}
      >
        {/* Without scripts this cannot follow typing, so it says that it shows the saved hours. */}
        {typed ? reading : `At present: ${reading}`}
      </p>
    </div>
  );
}

/** Repeats that the hours are switched off, since on a phone the switch is a screen above the Save button. */
function SwitchedOffNote({ keepsHours }: Pick<OpeningHours, "keepsHours">): ReactElement | null {
  const typed = useTyped();
  if (typed ? "keepsHours" in typed : keepsHours) return null;
  return <Message tone="info">These hours are switched off. Tick the box above Sunday to use them.</Message>;
}

/** The fields' current values, or null while they are still the saved ones. */
function useTyped(): FormValues | null {
  const { current, returned } = useContext(FormContext);
  return current ?? ("whenClosed" in returned ? returned : null);
}
