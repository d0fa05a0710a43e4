import { Form, useLocation } from "@remix-run/react";
import type { ReactElement, ReactNode } from "react";
import { Button, ButtonLink, type ButtonLook } from "../../ui/button";
import { listParams, useListAddress } from "../../ui/list-address";

/** Hidden fields that keep the list's search, filters and page when a GET form opens a dialog. */
export function KeepList(): ReactElement {
  return (
    <>
      {listParams(useLocation()).map(([name, value]) => (
        <input key={name} type="hidden" name={name} value={value} />
      ))}
    </>
  );
}

type BulkBarProps = { id: string; label: string; count: number | undefined; children: ReactNode };

/** The buttons for a table's ticked rows. Its `id` is the `form` of their checkboxes. Only scripts can count them. */
export function BulkBar({ id, label, count, children }: BulkBarProps): ReactElement {
  return (
    <Form
      id={id}
      aria-label={label}
      preventScrollReset
      className="sticky bottom-[calc(var(--tab-bar)+0.5rem)] z-10 mt-3 flex flex-wrap items-center gap-2 rounded-2xl border border-edge bg-surface p-3 shadow-lg"
    >
      <KeepList />
      <p aria-live="polite" className="grow px-1 text-sm font-semibold max-sm:w-full">
        {count === undefined ? "For those ticked:" : `${count} selected`}
      </p>
      {children}
    </Form>
  );
}

type RowButtonProps = Pick<ButtonLook, "variant"> & {
  /** The parameters of the dialog that it opens. */
  opens: Record<string, string>;
  disabled?: boolean;
  children: ReactNode;
};

export function RowButton({ opens, disabled, variant, children }: RowButtonProps): ReactElement {
  const to = useListAddress(opens);
  return disabled ? (
    <Button variant="secondary" size="small" disabled>
      {children}
    </Button>
  ) : (
    <ButtonLink
      to={to}
      variant={variant}
      size="small"
      className="border border-current/20"
      preventScrollReset
    >
      {children}
    </ButtonLink>
  );
}

/** The small second line of a cell. On a phone it shows once its row is opened. */
export function Note({ children }: { children: ReactNode }): ReactElement {
  return (
    <div className="row-detail mt-0.5 text-xs font-normal text-muted wrap-anywhere lg:max-w-44">
      {children}
    </div>
  );
}

export function UserCell({
  username,
  userPhone,
  storeAgent,
}: {
  username: string;
  userPhone: string;
  storeAgent?: string | null;
}): ReactElement {
  return (
    <>
      <div className="wrap-anywhere lg:max-w-44 lg:min-w-24">
        {storeAgent ? `${username} of ${storeAgent}` : username}
      </div>
      <Note>{userPhone}</Note>
    </>
  );
}
