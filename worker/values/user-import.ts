// The limits of an import in the admin, and what the owner says another shop's levels and statuses mean here.
import { refuse } from "./result";

/** Leaves room for the form within a request's 2 MB. */
export const maxUploadBytes = 1.5 * 1024 * 1024;
export const maxUploadUsers = 10_000;
export const uploadTooLarge = refuse(
  "too_large",
  "A file can be at most 1.5 MB here. Split it, and import each part.",
  "file",
);

export const leaveOut = "leave-out";

/** Admin is no choice, so that no file and no mapping can make one. */
export const mappingChoices = {
  level: ["Customer", "Agent", "SuperAgent", leaveOut],
  status: ["Active", "Banned", leaveOut],
} as const;

export type MappedColumn = keyof typeof mappingChoices;
export type Choice<Column extends MappedColumn> = (typeof mappingChoices)[Column][number];

/** `word` is as the file has it, in any case. A choice that is not among `mappingChoices` counts as none. */
export interface MappedWord {
  column: MappedColumn;
  word: string;
  choice: string;
}
