import type { ReactElement } from "react";
import type { LinkedText } from "#values/linked-text";

/** Text that a loader has split with `splitLinks`. Its links open in a new tab, so that the shop stays open. */
export function Linked({ text }: { text: LinkedText }): ReactElement {
  return (
    <>
      {text.map((piece, place) =>
        typeof piece === "string" ? (
          piece
        ) : (
          <a
            key={place}
            href={piece.href}
            target="_blank"
            rel="noreferrer"
            className="relative font-semibold underline"
          >
            {piece.text}
          </a>
        ),
      )}
    </>
  );
}
