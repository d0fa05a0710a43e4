import { type FormProps, Form as RemixForm, useLocation } from "@remix-run/react";
import { type ReactElement, useContext, useEffect, useRef, useState } from "react";
import { Button, type ButtonProps } from "../ui/button";
import { Message } from "../ui/message";
import { useHydrated } from "../ui/use-hydrated";
import type { Failure, FormValues } from "./failure";
import { FormContext } from "./form-context";
import { useFailure } from "./use-failure";
import { useShowRefusal } from "./use-show-refusal";
import { useSubmission } from "./use-submission";

type Props = FormProps & {
  /** Sent as `intent`. Tells apart the forms of one route, for the action and for its refusals. */
  intent?: string;
  /** Hidden fields. A list is sent as one field for each item, and `undefined` is not sent. */
  values?: Record<string, string | number | readonly string[] | undefined>;
  /** The fields that show their own errors. Any other refusal shows at the top of the form. */
  fields?: readonly string[];
  /** Sends an `idempotencyKey`, which lasts through retries. `address-key.server.ts` makes it outlast a reload. */
  movesMoney?: boolean;
  /** Empties the fields after a success, for a form that stays on the page. */
  resetOnSuccess?: boolean;
  /** Called once a send has been answered without a refusal, and the answer is on the screen. */
  onSuccess?: () => void;
  /** A refusal from a loader, for a form that uses GET. */
  failure?: Failure | null;
};

/** A form that works without scripts, cannot be sent twice, keeps what was typed and shows refusals. */
export function Form(props: Props): ReactElement {
  const {
    intent,
    values = {},
    fields = [],
    movesMoney,
    resetOnSuccess,
    onSuccess,
    failure: given,
    children,
    ...rest
  } = props;
  const form = useRef<HTMLFormElement>(null);
  const [refusal, forgetRefusal] = useFailure(intent);
  const failure = given ?? refusal;
  const [current, setCurrent] = useState<FormValues | null>(null);
  const { pending, key, successes, begin } = useSubmission(refusal, onSuccess);
  const keyedAction = useKeyedAction();

  useEffect(() => {
    if (resetOnSuccess && successes > 0) form.current?.reset();
    // Also on mount, since people type before scripts arrive.
    if (form.current) setCurrent(readValues(form.current));
  }, [resetOnSuccess, successes]);

  // A loader's refusal goes by its message, since it is a new object after each live update.
  const isUnplaced = useShowRefusal(form, given ? given.message : refusal);

  const errors = Object.fromEntries(
    Object.entries(failure?.errors ?? {}).filter(([name]) => fields.includes(name)),
  );
  return (
    <RemixForm
      method="post"
      className="flex flex-col gap-4"
      noValidate
      {...rest}
      action={rest.action ?? (movesMoney ? keyedAction : undefined)}
      ref={form}
      onChange={(event) => {
        setCurrent(readValues(event.currentTarget));
        rest.onChange?.(event);
      }}
      onSubmit={(event) => {
        rest.onSubmit?.(event);
        if (event.defaultPrevented) return;
        if (begin()) forgetRefusal();
        else event.preventDefault();
      }}
    >
      {intent && <input type="hidden" name="intent" value={intent} />}
      {movesMoney && <input type="hidden" name="idempotencyKey" value={key} />}
      {failure && (Object.keys(errors).length === 0 || isUnplaced) && (
        // biome-ignore lint/a11y/noAutofocus: without scripts, only this brings a refusal into view
        <div data-refusal tabIndex={-1} autoFocus className="col-span-full outline-none">
          <Message tone="danger">{failure.message}</Message>
        </div>
      )}
      {Object.entries(values).flatMap(([name, value = []]) =>
        [value]
          .flat()
          .map((item, place) => <input key={`${name} ${place}`} type="hidden" name={name} value={item} />),
      )}
      <FormContext.Provider value={{ pending, errors, returned: failure?.values ?? {}, current }}>
        {children}
      </FormContext.Provider>
    </RemixForm>
  );
}

type SubmitProps = ButtonProps & {
  /** Whether the input is complete. Asked only once scripts run, so the button works without them. */
  ready?: (values: FormValues) => boolean;
};

export function SubmitButton({ ready, disabled, ...rest }: SubmitProps): ReactElement {
  const { pending, current } = useContext(FormContext);
  const incomplete = ready !== undefined && current !== null && !ready(current);
  return <Button {...rest} type="submit" pending={pending} disabled={disabled || incomplete} />;
}

/**
 * Where a dialog with a key in its address posts without scripts. A post to the page's own address that gets no
 * answer takes that page's place in the history, so Back would skip the page that can look the key up.
 */
function useKeyedAction(): string | undefined {
  const { pathname, search } = useLocation();
  return !useHydrated() && new URLSearchParams(search).has("key") ? `${pathname}${search}&sent` : undefined;
}

function readValues(form: HTMLFormElement): FormValues {
  return Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)]));
}
