/** A connection to the service, in one namespace. */

import { NotFoundError } from "./errors.js";
import type { Abortable, Call, Method, Path, Reply } from "./routes.js";
import { Transport, type TransportOptions } from "./transport.js";

export interface ClientOptions extends TransportOptions {
  namespace?: string;
}

interface AnyCall extends Abortable {
  path?: Record<string, string>;
  query?: { namespace?: string };
  body?: { namespace?: string };
  scoped?: boolean;
}

export class Connection {
  readonly url: string;
  readonly namespace: string;
  protected readonly transport: Transport;

  constructor({ namespace = "default", ...options }: ClientOptions = {}) {
    this.namespace = namespace;
    this.transport = new Transport(options);
    this.url = this.transport.url;
  }

  /** From now on its changes are marked as an assistant's over MCP, and it cannot erase. */
  forAssistant(): this {
    this.transport.addHeader("Nightproof-Via", "mcp");
    return this;
  }

  /** Any route. The namespace goes into the body where there is one, and otherwise into the query. */
  async request<M extends Method, P extends Path<M>>(
    method: M,
    route: P,
    ...[call]: object extends Call<M, P> ? [call?: Call<M, P>] : [call: Call<M, P>]
  ): Promise<Reply<M, P>> {
    const { path = {}, query = {}, body, scoped = true, signal } = (call ?? {}) as AnyCall;
    const scope = (fields: { namespace?: string }) =>
      scoped ? { ...fields, namespace: fields.namespace ?? this.namespace } : fields;
    const address = (route as string).replace(/\{(\w+)\}/g, (_, name: string) => segment(path[name] ?? ""));
    const reply = await this.transport.json(method, address, body ? query : scope(query), body && scope(body), signal);
    return reply as Reply<M, P>;
  }
}

function segment(id: string): string {
  // It would name the collection, or its parent.
  if (/^[. ]*$/.test(id)) throw new NotFoundError(404, `There is nothing with the id ${JSON.stringify(id)}.`);
  return encodeURIComponent(id);
}
