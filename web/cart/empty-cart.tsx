import { type ReactElement, useState } from "react";
import { Button } from "../ui/button";
import { CloseButton, Dialog } from "../ui/dialog";

export function EmptyCart({ disabled, onEmpty }: { disabled: boolean; onEmpty: () => void }): ReactElement {
  const [isAsking, setIsAsking] = useState(false);
  const close = (): void => setIsAsking(false);
  return (
    <>
      <Button variant="quiet" size="small" disabled={disabled} onClick={() => setIsAsking(true)}>
        Empty cart
      </Button>
      {isAsking && (
        <Dialog title="Empty the cart?" close={close}>
          <div className="flex gap-3">
            <CloseButton close={close} variant="secondary">
              Keep it
            </CloseButton>
            <Button variant="danger" className="flex-1" onClick={onEmpty}>
              Remove every row
            </Button>
          </div>
        </Dialog>
      )}
    </>
  );
}
