import { type ReactElement, useEffect, useRef } from "react";
import { useRootData } from "../root-data";
import { Message } from "./message";

/** The message that came with the last redirect. Each layout places it above its page. */
export function FlashMessage(): ReactElement | null {
  const { flash } = useRootData();
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (flash) box.current?.scrollIntoView({ block: "nearest" });
  }, [flash]);

  if (!flash) return null;
  return (
    <div ref={box} className="mb-4">
      <Message tone={flash.tone}>{flash.text}</Message>
    </div>
  );
}
