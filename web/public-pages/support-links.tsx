import { Mail, Megaphone, MessageCircle, Phone } from "lucide-react";
import type { ReactElement } from "react";
import type { SupportEntry } from "#domain/people/shop-settings";

const ICONS = { chat: MessageCircle, email: Mail, channel: Megaphone, call: Phone };

export function SupportLinks({ entries }: { entries: SupportEntry[] }): ReactElement {
  if (entries.length === 0) {
    return <p className="p-3 text-sm text-muted">The shop has not given its contact details yet.</p>;
  }
  return (
    <ul>
      {entries.map(({ kind, label, href, detail }) => {
        const Icon = ICONS[kind];
        return (
          <li key={kind}>
            <a
              href={href}
              target={href.startsWith("http") ? "_blank" : undefined}
              rel="noreferrer"
              className="flex items-center gap-3 rounded-xl px-3 py-2 hover:bg-sunken"
            >
              <Icon size={20} className="text-accent" />
              <span className="min-w-0 text-sm font-semibold">
                {label} <span className="block font-normal text-muted">{detail}</span>
              </span>
            </a>
          </li>
        );
      })}
    </ul>
  );
}
