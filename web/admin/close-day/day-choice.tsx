import { ChevronLeft, ChevronRight } from "lucide-react";
import type { ReactElement } from "react";
import { dayMs, dayOf } from "#values/dates";
import { Form, SubmitButton } from "../../forms/form";
import { Button, ButtonLink } from "../../ui/button";
import { Field } from "../../ui/field";

type Props = { day: string | undefined; today: string };

export function DayChoice({ day, today }: Props): ReactElement {
  const daysOn = (days: number): string => `?day=${dayOf(Date.parse(day ?? today) + days * dayMs)}`;
  const look = { variant: "secondary", size: "small" } as const;
  return (
    <div className="mb-3 flex flex-wrap items-end justify-between gap-2 md:mb-4">
      <Form key={day} method="get" className="flex items-end gap-2 max-sm:w-full">
        <Field
          name="day"
          label="Day"
          type="date"
          max={today}
          defaultValue={day ?? today}
          className="min-w-0 flex-1"
        />
        <SubmitButton variant="secondary">Show</SubmitButton>
      </Form>
      <nav aria-label="Other days" className="flex gap-2 max-sm:w-full max-sm:*:flex-1">
        <ButtonLink to={daysOn(-1)} {...look}>
          <ChevronLeft size={18} /> Day before
        </ButtonLink>
        {day && day < today ? (
          <ButtonLink to={daysOn(1)} {...look}>
            Day after <ChevronRight size={18} />
          </ButtonLink>
        ) : (
          <Button disabled {...look}>
            Day after <ChevronRight size={18} />
          </Button>
        )}
      </nav>
    </div>
  );
}
