import { type ReactElement, type ReactNode, useContext } from "react";
import { Message } from "../ui/message";
import type { FormValues } from "./failure";
import { FormContext } from "./form-context";
import { isPreviewed, previewStamp } from "./previewed";

type Props = {
  /** The fields that the preview was made from, and what they held. */
  of: FormValues;
  /** Takes the preview's place once one of those fields has changed. It says how to get a new one. */
  whenStale: string;
  children: ReactNode;
};

/**
 * What a form's fields come to, with the buttons that act on it. It goes in the same `Form` as those fields,
 * so that its action can check `isPreviewed`: without scripts, nothing hides a preview that is out of date.
 */
export function Preview({ of, whenStale, children }: Props): ReactElement {
  const { current } = useContext(FormContext);
  const previewed = previewStamp(of);
  const isStale = current !== null && !isPreviewed({ ...current, previewed }, Object.keys(of));
  return (
    <>
      <input type="hidden" name="previewed" value={previewed} />
      {isStale && <Message tone="info">{whenStale}</Message>}
      {/* It stays in the page, so that undoing the edit brings back whatever was ticked or typed in it. */}
      <div hidden={isStale} className="flex flex-col gap-4">
        {children}
      </div>
    </>
  );
}
