import { isRouteErrorResponse, useLocation, useRouteError } from "@remix-run/react";
import { CloudAlert, SearchX } from "lucide-react";
import { type ReactElement, useContext } from "react";
import { PageContext } from "../layout/page-context";
import { errorTitle } from "../layout/root-data";
import { buttonClasses } from "./button";
import { Card } from "./card";

/** The not-found and error pages. A route exports it as `ErrorBoundary` to keep its parent's bars around it. */
export function ErrorView(): ReactElement {
  const error = useRouteError();
  const { pathname, search } = useLocation();
  const requestId = useContext(PageContext).requestId();
  const refusal = isRouteErrorResponse(error) && error.status < 500 ? error : null;
  const missing = refusal?.status === 404;
  const home = pathname.startsWith("/admin/") ? "/admin" : "/home";
  const Icon = missing ? SearchX : CloudAlert;

  let explanation = "The fault is ours. If you were paying, check your transactions before you pay again.";
  if (missing)
    explanation = "There is nothing at this address. Check the link, or start again from the home page.";
  else if (typeof refusal?.data === "string" && refusal.data) explanation = refusal.data;

  // Plain links load a fresh document, which also mends whatever broke in this one.
  return (
    <Card className="mx-auto flex w-full max-w-md flex-col items-center py-10 text-center">
      <span className="mb-4 grid size-14 place-items-center rounded-full bg-sunken text-muted">
        <Icon size={26} />
      </span>
      <h1 className="text-xl font-bold">{errorTitle(error)}</h1>
      <p className="mt-2 text-sm text-muted">{explanation}</p>
      <div className="mt-6 flex flex-wrap justify-center gap-3">
        {!missing && (
          <a href={pathname.replace(/^\/+/, "/") + search} className={buttonClasses({})}>
            Try again
          </a>
        )}
        <a href={home} className={buttonClasses({ variant: missing ? "primary" : "secondary" })}>
          Go to home
        </a>
      </div>
      {!missing && (
        <p className="mt-6 text-xs text-muted">
          Request ID <span className="block font-mono select-all">{requestId}</span>
        </p>
      )}
    </Card>
  );
}
