import { Eye, EyeOff } from "lucide-react";
import { type ReactElement, useState } from "react";
import { Button } from "./button";
import { Field, type FieldProps } from "./field";
import { useHydrated } from "./use-hydrated";

/** Once scripts run it can show what was typed, since a small keyboard makes slips common. */
export function PasswordField(props: FieldProps): ReactElement {
  const [shown, setShown] = useState(false);
  const Icon = shown ? EyeOff : Eye;
  const toggle = useHydrated() && (
    <Button
      variant="quiet"
      size="icon"
      // Keeps the focus in the field, and with it the phone's keyboard open.
      onMouseDown={(event) => event.preventDefault()}
      onClick={() => setShown(!shown)}
    >
      <Icon size={20} />
      <span className="sr-only">{`${shown ? "Hide" : "Show"} ${props.label}`}</span>
    </Button>
  );
  return (
    <Field
      {...props}
      type={shown ? "text" : "password"}
      autoCapitalize="none"
      autoCorrect="off"
      spellCheck={false}
      action={toggle}
    />
  );
}
