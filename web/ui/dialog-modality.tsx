import { Content, Root } from "@radix-ui/react-dialog";
import {
  forwardRef,
  type KeyboardEventHandler,
  type MutableRefObject,
  type ReactElement,
  type RefObject,
  useImperativeHandle,
} from "react";

type PanelProps = {
  panel: RefObject<HTMLDivElement>;
  /** Receives Radix's handler for the panel's keys, which makes Tab go round. */
  keyHandler: MutableRefObject<KeyboardEventHandler | undefined>;
};

type Props = PanelProps & { onEscape: () => void; onFocusLost: () => void };

/**
 * Has Radix make an open `Dialog` modal: it traps the focus, hides the page from screen readers and hears Escape.
 * Radix's `Overlay` is left out, because the content security policy refuses its scroll lock's `<style>`.
 */
export function Modality({ onEscape, onFocusLost, ...props }: Props): ReactElement {
  return (
    <Root open>
      <Content
        asChild
        onEscapeKeyDown={onEscape}
        // Radix puts the focus back where it last saw it arrive, which is nowhere if it has not moved since loading.
        onFocusOutside={() => props.panel.current?.contains(document.activeElement) || onFocusLost()}
      >
        <ExistingPanel {...props} />
      </Content>
    </Root>
  );
}

/** Hands Radix the panel that is already on the screen. Drawing it anew inside `Content` would empty its fields. */
const ExistingPanel = forwardRef<HTMLDivElement | null, PanelProps & { onKeyDown?: KeyboardEventHandler }>(
  ({ panel, keyHandler, onKeyDown }, ref) => {
    useImperativeHandle<HTMLDivElement | null, HTMLDivElement | null>(ref, () => panel.current, [panel]);
    useImperativeHandle(keyHandler, () => onKeyDown, [onKeyDown]);
    return null;
  },
);
