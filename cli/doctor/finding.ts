/** A `fault` makes the command fail. A `note` is something that it could not, or need not, judge. */
export type Finding =
  { level: "fine" | "note"; text: string } | { level: "fault"; text: string; fix: string };

export const fine = (text: string): Finding => ({ level: "fine", text });
export const note = (text: string): Finding => ({ level: "note", text });
export const fault = (text: string, fix: string): Finding => ({ level: "fault", text, fix });

export function howToSet(name: string, isRemote: boolean): string {
  return `Put ${name} in a settings file and run "npx cedi-bundles ${isRemote ? "deploy" : "start"} --env-file FILE".`;
}
