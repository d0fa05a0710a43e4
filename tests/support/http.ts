import { type APIRequestContext, type APIResponse, expect } from "@playwright/test";

/** The shop's JSON API as one caller. Paths start after `/api`. Anything but a 2xx fails the test. */
export class Api {
  constructor(
    private readonly request: APIRequestContext,
    private readonly token: string,
    private readonly shopUrl = "",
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
  send(method: string, path: string, body?: object): Promise<APIResponse> {
    const headers = { Authorization: `Bearer ${this.token}` };
    // The runtime closes an idle connection, and a call that picks it up just then is reset unread.
    return this.request.fetch(`${this.shopUrl}/api${path}`, { method, headers, data: body, maxRetries: 2 });
  }

  private async json<T>(method: string, path: string, body?: object): Promise<T> {
    const response = await this.send(method, path, body);
    if (!response.ok()) await expect(response).toBeOK();
    return response.json();
  }
}
