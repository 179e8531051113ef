/** A host on loopback whose replies a test writes. */

import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import type { TestContext } from "node:test";

export interface Asked {
  method: string;
  path: string;
  query: Record<string, string>;
  headers: IncomingHttpHeaders;
  body: Record<string, unknown>;
}

/** Anything but a `Response` is sent as JSON. `HANG_UP` closes the connection, as a service that dies does. */
export type Replier = (asked: Asked) => unknown;
export const HANG_UP = Symbol("hang up");
export const never = () => new Promise<never>(() => undefined);

export function refusal(status: number, message: string, field: string | null = null): Response {
  return Response.json({ message, field }, { status });
}

export async function serve(t: TestContext, reply: Replier) {
  const host = { url: "", asked: [] as Asked[], reply };
  const server = createServer((request, response) => {
    void text(request).then(async (content) => {
      const { pathname, searchParams } = new URL(request.url ?? "", host.url);
      const { method = "", headers } = request;
      const body = JSON.parse(content || "{}") as Asked["body"];
      const asked = { method, path: pathname, query: Object.fromEntries(searchParams), headers, body };
      host.asked.push(asked);
      const given = await host.reply(asked);
      if (given === HANG_UP) return request.socket.destroy();
      const whole = given instanceof Response ? given : Response.json(given);
      return response.writeHead(whole.status, Object.fromEntries(whole.headers)).end(await whole.text());
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  host.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  t.after(() => server.close().closeAllConnections());
  return host;
}
