import type { ReactElement, ReactNode } from "react";
import { type Back, BackLink } from "./back-link";

type Props = {
  title: string;
  description?: ReactNode;
  back?: Back;
  /** Buttons beside the title. */
  children?: ReactNode;
};

export function PageHeader({ title, description, back, children }: Props): ReactElement {
  return (
    <div className="mb-3 sm:mb-6">
      {back && <BackLink {...back} />}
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
