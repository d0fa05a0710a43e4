import { Check, Copy } from "lucide-react";
import { type ReactElement, useState } from "react";
import { Button } from "./button";
import { useHydrated } from "./use-hydrated";

/** Keeps its place while it cannot work (no scripts, or no clipboard), so nothing shifts when it can. */
export function CopyButton({ text, what }: { text: string; what: string }): ReactElement {
  const [copied, setCopied] = useState(false);
  const usable = useHydrated() && navigator.clipboard !== undefined;
  return (
    <Button
      variant="quiet"
      size="icon"
      className={`-my-2 -mr-3 ${usable ? "" : "invisible"}`}
      aria-label={copied ? `Copied ${what}` : `Copy ${what}`}
      onBlur={() => setCopied(false)}
      onClick={() =>
        navigator.clipboard.writeText(text).then(
          () => setCopied(true),
          () => setCopied(false),
        )
      }
    >
      {copied ? <Check size={18} className="text-success" /> : <Copy size={18} />}
    </Button>
  );
}
