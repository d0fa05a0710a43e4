import { useNavigate } from "@remix-run/react";
import { X } from "lucide-react";
import {
  type KeyboardEventHandler,
  type ReactElement,
  type ReactNode,
  useCallback,
  useEffect,
  useId,
  useRef,
  useState,
} from "react";
import { Button, ButtonLink, type ButtonLook } from "./button";
import type { Modality } from "./dialog-modality";
import { ConnectionNotice } from "./navigation-status";
import { useHydrated } from "./use-hydrated";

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

/** Open for as long as it is rendered. It works as the server draws it, and Radix makes it modal on arriving. */
export function Dialog({ title, close, dismissible = true, children }: DialogProps): ReactElement {
  const panel = useRef<HTMLDivElement>(null);
  const heading = useRef<HTMLHeadingElement>(null);
  const keyHandler = useRef<KeyboardEventHandler>();
  const titleId = useId();
  const navigate = useNavigate();
  const [LoadedModality, loadModality] = useModality();

  function dismiss(): void {
    if (!dismissible) return;
    if (typeof close === "string") navigate(close, STAY);
    else close();
  }
  useCloseRequest(dismiss);

  // Radix returns the focus only to its own `Trigger`, and these dialogs are opened by links and forms.
  useEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    if (!panel.current?.contains(opener)) heading.current?.focus();
    return () => opener?.focus({ preventScroll: true });
  }, []);

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: Escape and the Close button do the same
    <div
      className="pointer-events-auto fixed inset-0 z-40 flex items-end justify-center bg-scrim text-left text-ink sm:items-center sm:p-6"
      onPointerDown={loadModality}
      onKeyDown={loadModality}
      // The second half of a double tap on whatever opened it lands out here.
      onMouseDown={(event) => event.target === event.currentTarget && event.detail < 2 && dismiss()}
    >
      <div
        ref={panel}
        role="dialog"
        aria-modal
        aria-labelledby={titleId}
        tabIndex={-1}
        onKeyDown={(event) => keyHandler.current?.(event)}
        className="max-h-[94dvh] w-full overflow-y-auto overscroll-contain rounded-t-3xl bg-surface ring-1 ring-line outline-none px-5 pt-3 pb-5 motion-safe:animate-rise sm:max-w-md sm:rounded-3xl sm:px-6 sm:pt-4 sm:pb-6"
      >
        <div className="mb-2 flex min-h-11 items-center justify-between gap-3">
          <h2 ref={heading} id={titleId} tabIndex={-1} className="text-lg font-bold outline-none">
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
      {LoadedModality && (
        <LoadedModality
          panel={panel}
          keyHandler={keyHandler}
          onEscape={dismiss}
          onFocusLost={() => heading.current?.focus()}
        />
      )}
    </div>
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

/**
 * Radix weighs 15 kB, a tenth of the page budget, so it is fetched when a dialog is opened. A dialog that
 * came with the page waits for the first tap or key.
 */
function useModality(): [typeof Modality | undefined, () => void] {
  const [chunk, setChunk] = useState<{ Modality: typeof Modality }>();
  const [cameWithPage] = useState(!useHydrated());
  const load = useCallback(() => {
    import("./dialog-modality").then(setChunk, () => "The dialog works without it.");
  }, []);
  useEffect(() => (cameWithPage ? undefined : load()), [cameWithPage, load]);
  return [chunk?.Modality, load];
}

/** Hears Android's Back button, and Escape until Radix has arrived, in browsers that have `CloseWatcher`. */
function useCloseRequest(onclose: () => void): void {
  // After every draw, because a watcher fires only once.
  useEffect(() => {
    const { CloseWatcher } = window as { CloseWatcher?: new () => { destroy(): void } };
    const watcher = CloseWatcher && Object.assign(new CloseWatcher(), { onclose });
    return () => watcher?.destroy();
  });
}
