import type { LucideIcon } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { Card } from "./card";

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
