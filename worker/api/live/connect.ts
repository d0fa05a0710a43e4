import { getCookie } from "hono/cookie";
import { listenerOf } from "#domain/office/live";
import { identify, identifyBearer } from "#domain/people/accounts";
import { hostCookieName } from "#values/cookies";
import { areas, sessionCookieName } from "#values/live";
import { refuse } from "#values/result";
import { type ApiContext, bearerToken, refusalResponse } from "../context";
import { refuseOverLimit } from "../rate-limit";

export async function connectLive(c: ApiContext): Promise<Response> {
  const { shop, openSocket } = c.env;
  const bearer = bearerToken(c);
  const origin = c.req.header("Origin");
  // Stops cross-site WebSocket hijacking: a browser sends its cookie whichever site opens the socket.
  if (!bearer && origin && origin !== new URL(c.req.url).origin) {
    return refusalResponse(c, refuse("forbidden", "Another site cannot open this socket."));
  }
  const cookie = getCookie(c, hostCookieName(c.req.url, sessionCookieName));
  const caller =
    (await refuseOverLimit(c, bearer ?? cookie)) ??
    (await (bearer ? identifyBearer(shop, bearer) : identify(shop, cookie)));
  if (!caller.ok) return refusalResponse(c, caller);
  if (c.req.header("Upgrade")?.toLowerCase() !== "websocket") {
    return refusalResponse(c, refuse("invalid_input", "Connect to this address with a WebSocket."));
  }
  const area = areas.find((one) => one === c.req.query("area"));
  return openSocket({ ...listenerOf(caller.value, shop.now()), area });
}
