import { sessionCookieName } from "#values/live";

export interface Call {
  /** POST when there is a body, and else GET. */
  method?: string;
  /** A session's token or an API key, sent as the API takes it. */
  bearer?: string;
  /** A session's token, sent as a browser sends it. */
  session?: string;
  json?: object;
  /** Fields, or text that is already encoded. */
  form?: Record<string, string> | string;
  headers?: Record<string, string>;
}

/** One request to a running shop or its sandbox. A redirect is returned, not followed. */
export function send(
  url: string,
  { method, bearer, session, json, form, headers }: Call = {},
): Promise<Response> {
  const body = json ? JSON.stringify(json) : typeof form === "object" ? `${new URLSearchParams(form)}` : form;
  return fetch(url, {
    method: method ?? (body === undefined ? "GET" : "POST"),
    headers: {
      // workerd drops a connection after five idle seconds, and a call that reuses it just then is reset.
      Connection: "close",
      ...(bearer && { Authorization: `Bearer ${bearer}` }),
      ...(session && { Cookie: `${sessionCookieName}=${session}` }),
      ...(json && { "Content-Type": "application/json" }),
      ...(form !== undefined && { "Content-Type": "application/x-www-form-urlencoded" }),
      ...headers,
    },
    body,
    redirect: "manual",
  });
}

/** A running shop's JSON API as one caller. Paths start after `/api`. Anything but a 2xx fails the test. */
export class Api {
  constructor(
    private readonly shopUrl: string,
    private readonly token?: string,
  ) {}

  get<T>(path: string): Promise<T> {
    return this.json("GET", path);
  }

  post<T>(path: string, body?: object): Promise<T> {
    return this.json("POST", path, body);
  }

  put<T>(path: string, body?: object): Promise<T> {
    return this.json("PUT", path, body);
  }

  /** The response as it came, for a test that expects a refusal. */
  send(method: string, path: string, json?: object): Promise<Response> {
    return send(`${this.shopUrl}/api${path}`, { method, bearer: this.token, json });
  }

  private async json<T>(method: string, path: string, body?: object): Promise<T> {
    const response = await this.send(method, path, body);
    if (!response.ok)
      throw new Error(`${method} ${path} answered ${response.status}: ${await response.text()}`);
    return response.json();
  }
}
