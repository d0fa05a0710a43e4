import { useNavigate } from "@remix-run/react";
import { X } from "lucide-react";
import { type ReactElement, type ReactNode, useEffect, useId, useRef } from "react";
import { Button, ButtonLink, type ButtonLook } from "./button";
import { ConnectionNotice } from "./navigation-status";

/** The address of the page beneath, or a function for a dialog that exists only once scripts run. */
export type Close = string | (() => void);

export type DialogProps = {
  title: string;
  close: Close;
  /** False keeps it open on Escape and on a tap outside. */
  dismissible?: boolean;
  children: ReactNode;
};

const STAY = { replace: true, preventScrollReset: true };

/** Open for as long as it is rendered. The server draws it open, and scripts then make it modal. */
export function Dialog({ title, close, dismissible = true, children }: DialogProps): ReactElement {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  const navigate = useNavigate();
  useEffect(() => (dialog.current ? makeModal(dialog.current) : undefined), []);

  function dismiss(): void {
    if (!dismissible) return;
    if (typeof close === "string") navigate(close, STAY);
    else close();
  }

  return (
    <dialog
      ref={dialog}
      open
      aria-labelledby={titleId}
      className="fixed inset-0 z-40 flex size-full max-h-none max-w-none items-end justify-center bg-scrim text-left text-ink outline-none backdrop:hidden sm:items-center sm:p-6"
      onCancel={(event) => {
        // A file input's own "cancel" bubbles up to here.
        if (event.target !== event.currentTarget) return;
        event.preventDefault();
        dismiss();
      }}
      // Browsers close a dialog on a second Escape whatever the page says.
      onClose={({ currentTarget }) => currentTarget.open || currentTarget.showModal()}
      // The second half of a double tap on whatever opened it lands out here.
      onMouseDown={(event) => event.target === event.currentTarget && event.detail < 2 && dismiss()}
    >
      <div className="max-h-[94dvh] w-full overflow-y-auto overscroll-contain rounded-t-3xl bg-surface ring-1 ring-line outline-none px-5 pt-3 pb-5 motion-safe:animate-rise sm:max-w-md sm:rounded-3xl sm:px-6 sm:pt-4 sm:pb-6">
        <div className="mb-2 flex min-h-11 items-center justify-between gap-3">
          <h2 id={titleId} tabIndex={-1} className="text-lg font-bold outline-none">
            {title}
          </h2>
          {dismissible && (
            <CloseButton close={close} variant="quiet" size="icon" className="-mr-2.5">
              <X size={20} />
              <span className="sr-only">Close</span>
            </CloseButton>
          )}
        </div>
        <ConnectionNotice className="mb-3" />
        {children}
      </div>
    </dialog>
  );
}

export function CloseButton({
  close,
  ...rest
}: ButtonLook & { close: Close; children: ReactNode }): ReactElement {
  return typeof close === "string" ? (
    <ButtonLink to={close} {...STAY} {...rest} />
  ) : (
    <Button onClick={close} {...rest} />
  );
}

/** Traps the focus without taking it from someone who is already typing, and gives it back at the end. */
function makeModal(dialog: HTMLDialogElement): () => void {
  const focused = document.activeElement instanceof HTMLElement ? document.activeElement : null;
  const typing = dialog.contains(focused);
  dialog.removeAttribute("open");
  dialog.showModal();
  if (typing) focused?.focus();
  return () => focused?.focus({ preventScroll: true });
}
