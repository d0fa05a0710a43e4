import type { ReactElement } from "react";

/** An outside service's reply as it was stored, hidden until it is asked for. */
export function RawReply({ text }: { text: string | undefined }): ReactElement | null {
  if (!text) return null;
  return (
    <details>
      <summary className="link w-fit py-3.5 text-xs">Raw reply</summary>
      <p className="rounded-lg bg-sunken p-2 font-mono text-xs wrap-anywhere">{text}</p>
    </details>
  );
}
