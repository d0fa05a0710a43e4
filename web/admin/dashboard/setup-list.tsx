import { Link } from "@remix-run/react";
import { ChevronRight, CircleDashed } from "lucide-react";
import type { ReactElement } from "react";
import type { SetupStep } from "#domain/office/dashboard";
import { Card } from "../../ui/card";

export function SetupList({ steps }: { steps: SetupStep[] }): ReactElement | null {
  if (steps.length === 0) return null;
  return (
    <Card title="Left to set up" className="mb-4">
      <ul className="-m-2">
        {steps.map(({ title, why, to }) => (
          <li key={title}>
            <Link to={to} className="flex items-center gap-3 rounded-xl p-2 text-sm hover:bg-sunken">
              <CircleDashed size={20} className="text-warning" />
              <span className="flex-1 font-semibold">
                {title} <span className="block font-normal text-muted">{why}</span>
              </span>
              <ChevronRight size={18} className="text-muted" />
            </Link>
          </li>
        ))}
      </ul>
    </Card>
  );
}
