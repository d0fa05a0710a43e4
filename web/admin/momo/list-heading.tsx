import { useSearchParams } from "@remix-run/react";
import type { ReactElement } from "react";
import { ButtonLink } from "../../ui/button";

type View = { title: string; link: string };

/** Names the messages on show, and links to the other view of them. */
export function ListHeading({ waiting, all }: { waiting: View; all: View }): ReactElement {
  const [params] = useSearchParams();
  const search = params.get("q")?.trim();
  const isWaiting = !search && !params.has("all");
  const title = search ? `Transaction ${search}` : (isWaiting ? waiting : all).title;
  return (
    <div className="mb-3 flex flex-wrap items-center justify-between gap-3">
      <h2 className="text-lg font-bold wrap-anywhere">{title}</h2>
      <ButtonLink to={isWaiting ? "?all" : "/admin/momo"} variant="secondary" size="small">
        {(isWaiting ? all : waiting).link}
      </ButtonLink>
    </div>
  );
}
