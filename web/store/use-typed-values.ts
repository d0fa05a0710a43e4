import { useContext } from "react";
import type { FormValues } from "../forms/failure";
import { FormContext } from "../forms/form-context";

/** What the fields hold. Without scripts, that is known only after a refusal. */
export function useTypedValues(): FormValues {
  const { current, returned } = useContext(FormContext);
  return current ?? returned;
}
