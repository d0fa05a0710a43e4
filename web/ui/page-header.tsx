import { Link } from "@remix-run/react";
import { ChevronLeft } from "lucide-react";
import type { ReactElement, ReactNode } from "react";

type Props = {
  title: string;
  description?: ReactNode;
  back?: { to: string; label: string };
  /** Buttons beside the title. */
  children?: ReactNode;
};

export function PageHeader({ title, description, back, children }: Props): ReactElement {
  return (
    <div className="mb-4 sm:mb-6">
      {back && (
        <Link to={back.to} className="link -mt-2 -ml-1 inline-flex min-h-11 items-center gap-0.5 text-sm">
          <ChevronLeft size={18} />
          {back.label}
        </Link>
      )}
      <div className="flex flex-wrap items-center justify-between gap-3">
        <div className="min-w-0">
          <h1 className="text-xl font-bold tracking-tight sm:text-2xl">{title}</h1>
          {description && <p className="mt-0.5 text-sm text-muted">{description}</p>}
        </div>
        {children && <div className="flex flex-wrap gap-2">{children}</div>}
      </div>
    </div>
  );
}
