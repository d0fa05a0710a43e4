import type { ReactElement } from "react";
import { CopyButton } from "../../ui/copy-button";

type Props = { label: string; text: string; what: string };

export function CopyLine({ label, text, what }: Props): ReactElement {
  return (
    <div className="flex items-center gap-2 rounded-xl bg-sunken px-3.5 py-3">
      <p className="min-w-0 flex-1 text-sm">
        <span className="block text-xs text-muted">{label}</span>
        <code className="wrap-anywhere font-mono">{text}</code>
      </p>
      <CopyButton text={text} what={what} />
    </div>
  );
}
