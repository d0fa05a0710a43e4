import { Link, type LinkProps } from "@remix-run/react";
import { LoaderCircle } from "lucide-react";
import type { ComponentProps, ReactElement } from "react";
import { classNames } from "./class-names";

const VARIANTS = {
  primary: "bg-accent text-on-accent",
  secondary: "border border-line bg-surface text-ink shadow-card",
  soft: "bg-accent-soft text-accent",
  danger: "bg-danger text-surface",
  softDanger: "bg-danger-soft text-danger",
  quiet: "text-muted hover:bg-sunken",
};

const SIZES = {
  normal: "",
  small: "min-h-11 px-3.5 text-sm whitespace-nowrap",
  icon: "size-11 min-h-11 shrink-0 px-0",
};

export type ButtonLook = { variant?: keyof typeof VARIANTS; size?: keyof typeof SIZES; className?: string };
export type ButtonProps = ComponentProps<"button"> & ButtonLook & { pending?: boolean };

/** While `pending` it ignores taps, but is not disabled: that would drop the keyboard's focus. */
export function Button(props: ButtonProps): ReactElement {
  const { variant, size, className, pending, children, onClick, type = "button", ...rest } = props;
  return (
    <button
      {...rest}
      type={type}
      className={buttonClasses({ variant, size, className })}
      aria-busy={pending || undefined}
      onClick={pending ? (event) => event.preventDefault() : onClick}
    >
      {pending && <LoaderCircle size={18} className="animate-spin" />}
      {children}
    </button>
  );
}

export function ButtonLink({ variant, size, className, ...rest }: LinkProps & ButtonLook): ReactElement {
  return <Link {...rest} className={buttonClasses({ variant, size, className })} />;
}

export function buttonClasses({ variant = "primary", size = "normal", className }: ButtonLook): string {
  return classNames("button", VARIANTS[variant], SIZES[size], className);
}
