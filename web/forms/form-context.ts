import { createContext } from "react";
import type { FormValues } from "./failure";

/** What a `Form` tells the fields and buttons inside it. */
export type FormState = {
  pending: boolean;
  errors: Record<string, string>;
  /** What the server sent back with a refusal. */
  returned: FormValues;
  /** What the fields hold now; null until scripts run. */
  current: FormValues | null;
};

export const FormContext = createContext<FormState>({
  pending: false,
  errors: {},
  returned: {},
  current: null,
});
