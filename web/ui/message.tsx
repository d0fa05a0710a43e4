import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { classNames } from "./class-names";
import { TONE_CLASSES, type Tone } from "./tone";

const ICONS = {
  success: CircleCheck,
  warning: TriangleAlert,
  danger: CircleAlert,
  info: Info,
  neutral: Info,
};

type Props = { tone: Tone; className?: string; children: ReactNode };

export function Message({ tone, className, children }: Props): ReactElement {
  const Icon = ICONS[tone];
  return (
    <div
      role={tone === "danger" ? "alert" : "status"}
      className={classNames(
        "flex gap-2.5 rounded-xl px-3.5 py-3 text-sm font-medium",
        TONE_CLASSES[tone],
        className,
      )}
    >
      <Icon size={20} />
      <div className="min-w-0 flex-1">{children}</div>
    </div>
  );
}
