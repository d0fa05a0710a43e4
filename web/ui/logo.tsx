import type { ReactElement } from "react";
import { useRootData } from "../layout/root-data";

/** `src` previews another logo than the shop's. Empty, it gives the default mark. */
export function Logo({ className = "size-8", src }: { className?: string; src?: string }): ReactElement {
  const { look } = useRootData();
  const logo = src ?? look.logo;
  if (logo)
    return <img src={logo} alt="" className={`shrink-0 rounded-lg bg-white object-contain ${className}`} />;
  return (
    <svg viewBox="0 0 32 32" aria-hidden className={`shrink-0 ${className}`}>
      <rect width="32" height="32" rx="9" className="fill-wallet" />
      <path d="M9.5 22v-3M16 22v-7.5" strokeWidth="3.5" strokeLinecap="round" className="stroke-white" />
      <path d="M22.5 22V10" strokeWidth="3.5" strokeLinecap="round" className="stroke-mtn" />
    </svg>
  );
}

/** Goes under the name in a bar. */
export function Tagline(): ReactElement {
  return (
    <small className="block truncate text-xs font-normal text-muted">{useRootData().look.tagline}</small>
  );
}
