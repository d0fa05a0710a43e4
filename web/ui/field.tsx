import { ChevronDown, CircleAlert } from "lucide-react";
import {
  type ComponentProps,
  type FocusEvent,
  type ReactElement,
  type ReactNode,
  useContext,
  useId,
  useState,
} from "react";
import type { Result } from "#values/result";
import { FormContext } from "../forms/form-context";
import { classNames } from "./class-names";

type Labelled = {
  name: string;
  label: string;
  /** Keeps the label for screen readers only. */
  hideLabel?: boolean;
  hint?: ReactNode;
  /** Inside a `Form` this comes from the action's refusal. */
  error?: string;
  className?: string;
};

export type FieldProps = Labelled &
  Omit<ComponentProps<"input">, "prefix" | "onInput" | "onBlur"> & {
    prefix?: ReactNode;
    /** An icon button at the end of the field. */
    action?: ReactNode;
    /** Run on leaving the field, so that a disabled button is never the only sign of a mistake. */
    check?: (typed: string) => Result<unknown>;
  };

export function Field({ prefix, action, check, ...props }: FieldProps): ReactElement {
  const [problem, setProblem] = useState<string>();
  const { frame, control } = useControl({
    ...props,
    error: props.error ?? problem,
    onInput: () => setProblem(undefined),
    onBlur: ({ target: { value } }: FocusEvent<HTMLInputElement>) => {
      const result = value ? check?.(value) : undefined;
      if (result && !result.ok) setProblem(result.message);
    },
  });
  return (
    <Frame {...frame}>
      {prefix && (
        <span className="pointer-events-none absolute inset-y-0 left-3.5 flex items-center font-medium text-muted">
          {prefix}
        </span>
      )}
      <input
        {...control}
        className={classNames(
          "control",
          typeof prefix === "string" ? "pl-14" : !!prefix && "pl-11",
          !!action && "pr-12",
        )}
      />
      {action && <span className="absolute inset-y-0 right-0.5 flex items-center">{action}</span>}
    </Frame>
  );
}

/** It has no length limit: cutting a pasted "+233…" to ten digits would give another person's number. */
export function PhoneField(props: FieldProps): ReactElement {
  return <Field type="tel" inputMode="numeric" {...props} />;
}

export function AmountField(props: FieldProps): ReactElement {
  return <Field inputMode="decimal" autoComplete="off" prefix="GH₵" placeholder="0.00" {...props} />;
}

/** A value and its label, or a word that is both. */
export type Option = [value: string, label: string] | string;
/** `options` follow any `<option>` children. */
type SelectProps = Labelled & ComponentProps<"select"> & { options?: readonly Option[] };

export function Select({ options = [], children, ...props }: SelectProps): ReactElement {
  const { frame, control } = useControl(props);
  return (
    <Frame {...frame}>
      <select {...control} className="control appearance-none pr-10">
        {children}
        {options.map((option) => {
          const [value, label] = typeof option === "string" ? [option, option] : option;
          return (
            <option key={value} value={value}>
              {label}
            </option>
          );
        })}
      </select>
      <ChevronDown
        size={18}
        className="pointer-events-none absolute top-1/2 right-3 -translate-y-1/2 text-muted"
      />
    </Frame>
  );
}

export function Textarea(props: Labelled & ComponentProps<"textarea">): ReactElement {
  const { frame, control } = useControl(props);
  return (
    <Frame {...frame}>
      <textarea {...control} className="control py-3" />
    </Frame>
  );
}

type FrameProps = Omit<Labelled, "name"> & { id: string };

function useControl<Props extends Labelled & { value?: unknown; defaultValue?: unknown }>(props: Props) {
  const { label, hideLabel, hint, error: given, className, ...rest } = props;
  const { errors, returned, current } = useContext(FormContext);
  const id = useId();
  const refused = returned[props.name];
  const corrected = refused !== undefined && current !== null && !isSameText(current[props.name], refused);
  const error = given ?? (corrected ? undefined : errors[props.name]);
  const kept = props.value === undefined ? refused : undefined;
  return {
    frame: { id, label, hideLabel, hint, error, className } satisfies FrameProps,
    control: {
      ...rest,
      ...(kept !== undefined && { defaultValue: kept }),
      // Without scripts, only this brings a refused field into view.
      ...(current === null && props.name in errors && { autoFocus: true }),
      id,
      "aria-invalid": error ? true : undefined,
      "aria-describedby": error || hint ? `${id}note` : undefined,
    },
  };
}

/** A browser sends each line break as CRLF, though the field itself holds LF. */
function isSameText(typed: string | undefined, sent: string): boolean {
  return typed?.replace(/\r\n/g, "\n") === sent.replace(/\r\n/g, "\n");
}

function Frame(props: FrameProps & { children: ReactNode }): ReactElement {
  const { id, label, hideLabel, hint, error, className, children } = props;
  return (
    <div className={className}>
      <label htmlFor={id} className={hideLabel ? "sr-only" : "mb-1.5 block text-sm font-medium"}>
        {label}
      </label>
      <div className="relative">{children}</div>
      {error ? (
        <p id={`${id}note`} role="alert" className="mt-1.5 flex gap-1.5 text-sm text-danger">
          <CircleAlert size={16} className="mt-0.5" />
          {error}
        </p>
      ) : (
        hint && (
          <p id={`${id}note`} className="mt-1.5 text-sm text-muted">
            {hint}
          </p>
        )
      )}
    </div>
  );
}
