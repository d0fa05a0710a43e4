import { Link } from "@remix-run/react";
import { Phone } from "lucide-react";
import type { ReactElement } from "react";
import type { BestAgent, Overview, QuietAgent } from "#domain/office/overview";
import { formatCedis } from "#values/money";
import { plural } from "#values/text";
import { buttonClasses } from "../../ui/button";
import { Card } from "../../ui/card";

export function BestAgents({ agents }: { agents: BestAgent[] }): ReactElement {
  const mostPesewas = agents[0]?.salesPesewas ?? 0;
  return (
    <Card title="Best agents">
      <p className="-mt-3 text-sm text-muted">
        {agents.length > 0
          ? "By what they bought and their stores sold in this period."
          : "No agent sold anything in this period."}
      </p>
      <ol className="text-sm">
        {agents.map(({ id, username, count, salesPesewas, profitPesewas }) => (
          <li key={id}>
            <Link to={`/admin/users/${id}`} className="block pt-3">
              <span className="flex justify-between gap-3 font-semibold">
                <span className="truncate text-accent">{username}</span> {formatCedis(salesPesewas)}
              </span>
              <svg aria-hidden="true" width="100%" height={8} className="my-1">
                <rect width="100%" height={8} rx={4} className="fill-sunken" />
                <rect
                  width={`${((100 * salesPesewas) / mostPesewas).toFixed(1)}%`}
                  height={8}
                  rx={4}
                  className="fill-accent"
                />
              </svg>
              <span className="text-xs text-muted">{`${plural(count, "order")}, ${formatCedis(profitPesewas)} of your profit`}</span>
            </Link>
          </li>
        ))}
      </ol>
    </Card>
  );
}

export function QuietAgents({ agents, count, among, recentDays }: Overview["quiet"]): ReactElement {
  const who = `${plural(among, "agent")} who sold in the last ${recentDays} days`;
  return (
    <Card title="Agents who have gone quiet">
      <p className="-mt-3 mb-2 text-sm text-muted">
        {among === 0
          ? `No agent has sold in the last ${recentDays} days.`
          : `${count || "None"} of the ${who}. Quiet is three times an agent's usual wait between orders, or a fortnight.`}
      </p>
      <ul className="divide-y divide-line text-sm">
        {agents.map((agent) => (
          <Quiet key={agent.id} {...agent} />
        ))}
      </ul>
      {count > agents.length && (
        <p className="mt-2 text-sm text-muted">{`These are the ${agents.length} who sold most.`}</p>
      )}
    </Card>
  );
}

function Quiet({ id, username, phone, quietDays, salesPesewas, activeDays }: QuietAgent): ReactElement {
  return (
    <li className="flex items-center gap-3">
      <Link to={`/admin/users/${id}`} className="min-w-0 grow py-2.5">
        <span className="block truncate font-semibold text-accent">{username}</span>{" "}
        <span className="text-xs text-muted">
          {`Last order ${plural(quietDays, "day")} ago. Before that, ${formatCedis(salesPesewas)} on ${plural(activeDays, "day")}.`}
        </span>
      </Link>
      <a
        href={`tel:${phone}`}
        aria-label={`Call ${username}`}
        className={buttonClasses({ variant: "soft", size: "icon" })}
      >
        <Phone size={18} />
      </a>
    </li>
  );
}
