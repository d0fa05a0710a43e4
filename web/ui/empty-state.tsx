import { useLocation } from "@remix-run/react";
import { type LucideIcon, SearchX } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { ButtonLink } from "./button";
import { Card } from "./card";
import { hasFilter } from "./list-address";

type Props = {
  icon: LucideIcon;
  title: string;
  /** What to do next. */
  children: ReactNode;
  action?: ReactNode;
};

export function EmptyState({ icon: Icon, title, children, action }: Props): ReactElement {
  return (
    <Card className="flex flex-col items-center py-10 text-center">
      <span className="mb-3 grid size-12 place-items-center rounded-full bg-accent-soft text-accent">
        <Icon size={22} />
      </span>
      <p className="font-semibold">{title}</p>
      <p className="mt-1 max-w-xs text-sm text-muted">{children}</p>
      {action && <div className="mt-5">{action}</div>}
    </Card>
  );
}

/** An empty list. When a search or an old page link is the cause, it offers the way back instead. */
export function NoRecords({
  searchHint = "Try fewer words, or part of a number.",
  ...props
}: Omit<Props, "title"> & { searchHint?: string }): ReactElement {
  const { pathname, search } = useLocation();
  const params = new URLSearchParams(search);
  if (!params.get("q") && !params.get("cursor") && !hasFilter(params))
    return <EmptyState title="No records found" {...props} />;
  return (
    <EmptyState
      icon={SearchX}
      title="No records found"
      action={
        <ButtonLink to={pathname} variant="secondary" size="small" preventScrollReset>
          Show all
        </ButtonLink>
      }
    >
      {`Nothing here matches. ${searchHint}`}
    </EmptyState>
  );
}
