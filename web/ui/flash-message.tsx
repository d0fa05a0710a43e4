import { useRouteLoaderData } from "@remix-run/react";
import { type ReactElement, useEffect, useRef } from "react";
import type { Flash } from "../flash.server";
import { Message } from "./message";

/** The message that came with the last redirect. Each layout places it above its page. */
export function FlashMessage(): ReactElement | null {
  const flash = useRouteLoaderData<{ flash: Flash | null }>("root")?.flash;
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
