import { Check, Copy, Share2 } from "lucide-react";
import { type ReactElement, useRef, useState } from "react";
import { Button } from "./button";
import { useHydrated } from "./use-hydrated";

type Props = {
  /** Text that is too long to send with the page is fetched on a tap, and kept while `version` stands. */
  text: string | { url: string; version: string };
  /** Ends each button's name for a screen reader: "Copy the price list". */
  what: string;
};

type Way = "copy" | "share";
type Progress = { way: Way; step: "working" | "done" | "failed" };

/** Copy, and Share where the device has a share sheet. They sit in a row that wraps. */
export function ShareButtons({ text, what }: Props): ReactElement {
  const hydrated = useHydrated();
  const [progress, setProgress] = useState<Progress | null>(null);
  const fetched = useRef<{ version: string; body: string }>();

  // A browser honours a tap only for a few seconds. After a slow fetch, the kept text lets the next tap work.
  async function load({ url, version }: Exclude<Props["text"], string>): Promise<string> {
    if (fetched.current?.version === version) return fetched.current.body;
    const response = await fetch(url, { redirect: "error", signal: AbortSignal.timeout?.(60_000) });
    if (!response.ok) throw new Error(`${url} answered ${response.status}`);
    fetched.current = { version, body: await response.text() };
    return fetched.current.body;
  }

  async function send(way: Way): Promise<void> {
    setProgress({ way, step: "working" });
    try {
      const body = typeof text === "string" ? text : await load(text);
      await (way === "copy" ? navigator.clipboard.writeText(body) : navigator.share({ text: body }));
      setProgress({ way, step: "done" });
    } catch (error) {
      const wasDismissed = error instanceof DOMException && error.name === "AbortError";
      setProgress(wasDismissed ? null : { way, step: "failed" });
    }
  }

  const isAt = (way: Way, step: Progress["step"]): boolean => progress?.way === way && progress.step === step;
  const copyLabel = isAt("copy", "done") ? "Copied" : "Copy";
  return (
    <>
      <Button
        variant="secondary"
        size="small"
        aria-label={`${copyLabel} ${what}`}
        disabled={!hydrated}
        pending={isAt("copy", "working")}
        onBlur={() => isAt("copy", "done") && setProgress(null)}
        onClick={() => send("copy")}
      >
        {isAt("copy", "done") ? <Check size={16} className="text-success" /> : <Copy size={16} />}
        {copyLabel}
      </Button>
      {hydrated && "share" in navigator && (
        <Button
          variant="secondary"
          size="small"
          aria-label={`Share ${what}`}
          pending={isAt("share", "working")}
          onClick={() => send("share")}
        >
          <Share2 size={16} />
          Share
        </Button>
      )}
      {progress?.step === "failed" && (
        <p role="alert" className="order-last basis-full text-sm text-danger">
          {`Could not ${progress.way} ${what}. Check your connection and tap again.`}
        </p>
      )}
    </>
  );
}
