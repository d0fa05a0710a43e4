import { X } from "lucide-react";
import { type ReactElement, useEffect, useRef, useState } from "react";
import type { Flash } from "../http/flash.server";
import { useRootData } from "../layout/root-data";
import { Button } from "./button";
import { Message } from "./message";

/** Anything higher than this is under the top bar, or off the screen. */
const TOP_BAR_PX = 56;
const FLOATING = "fixed inset-x-4 top-18 z-30 mx-auto max-w-lg rounded-xl bg-surface shadow-lg";

/**
 * The message that came with the last redirect. Each layout places it above its page.
 * When that spot is scrolled away it floats, so that nobody loses their place in a long list.
 */
export function FlashMessage(): ReactElement | null {
  const { flash } = useRootData();
  const spot = useRef<HTMLDivElement>(null);
  const [floating, setFloating] = useState<Flash | null>(null);
  const [dismissed, setDismissed] = useState<Flash | null>(null);
  useEffect(() => {
    const top = spot.current?.getBoundingClientRect().top ?? TOP_BAR_PX;
    if (window.scrollY === 0 || top >= TOP_BAR_PX) return;
    setFloating(flash);
    // Back at the top of the page it returns to its spot, or it would cover the tabs.
    const settle = (): unknown => window.scrollY < TOP_BAR_PX && setFloating(null);
    window.addEventListener("scroll", settle, { passive: true });
    return () => window.removeEventListener("scroll", settle);
  }, [flash]);

  if (!flash || flash === dismissed) return null;
  const floats = flash === floating;
  return (
    <div ref={spot}>
      <div className={floats ? FLOATING : "mb-4"}>
        <Message tone={flash.tone} className={floats ? "max-h-[50dvh] overflow-y-auto pr-12" : undefined}>
          {flash.text}
        </Message>
        {floats && (
          <Button
            variant="quiet"
            size="icon"
            className="absolute top-0 right-0"
            onClick={() => setDismissed(flash)}
          >
            <X size={18} />
            <span className="sr-only">Dismiss</span>
          </Button>
        )}
      </div>
    </div>
  );
}
