/** HTTP to the service. */

import { ApiError, NightproofError, NotFoundError, UnreachableError } from "./errors.js";
import { pause, within } from "./waiting.js";

export const DEFAULT_PORT = 7411;
const PAUSE_MS = 1000;

export interface Outgoing {
  method: string;
  headers: Record<string, string>;
  body?: string | ArrayBuffer;
  signal: AbortSignal;
}

/** The part of the standard `fetch` that the client uses. */
export type Fetch = (url: string, request: Outgoing) => Promise<Response>;

export interface TransportOptions {
  url?: string;
  key?: string;
  fetch?: Fetch;
  /** For each request. Five minutes by default, since `check` waits for its sources. */
  timeoutMs?: number;
}

interface Received {
  status: number;
  headers: Headers;
  content: ArrayBuffer;
}

export class Transport {
  readonly url: string;
  // Private at run time too, so that logging a client does not print its key.
  readonly #headers: Record<string, string> = {};
  readonly #fetch: Fetch;
  readonly #timeoutMs: number;

  constructor({ url = `http://127.0.0.1:${DEFAULT_PORT}`, key, fetch, timeoutMs = 300_000 }: TransportOptions) {
    if (!/^https?:\/\/[^/@\s]+(\/[^?#\s]*)?$/i.test(url)) {
      throw new NightproofError(`The URL of Nightproof must look like http://127.0.0.1:${DEFAULT_PORT}.`);
    }
    if (key && !/^[!-~]+$/.test(key.trim())) {
      throw new NightproofError("The key has characters that no key has. Copy it again.");
    }
    this.url = url.replace(/\/+$/, "");
    if (key) this.addHeader("Authorization", `Bearer ${key.trim()}`);
    // A browser's own fetch refuses to be called as another object's method.
    this.#fetch = (address, request) => (fetch ?? globalThis.fetch)(address, request);
    this.#timeoutMs = timeoutMs;
  }

  addHeader(name: string, value: string): void {
    this.#headers[name] = value;
  }

  async json(method: string, path: string, query: object, body?: object, signal?: AbortSignal): Promise<unknown> {
    const content = await this.send(method, path, query, body, signal);
    try {
      return parsed(content);
    } catch {
      throw new NightproofError(`${this.url} did not answer in JSON. Is another program on that port?`);
    }
  }

  async send(method: string, path: string, query: object, body?: object, outer?: AbortSignal): Promise<ArrayBuffer> {
    const url = this.url + path + queryString(query);
    const { type, content } = encoded(body);
    const headers = type ? { ...this.#headers, "Content-Type": type } : { ...this.#headers };
    const waited = `Nightproof at ${this.url} did not answer within ${this.#timeoutMs / 1000} s.`;
    const late = () => new UnreachableError(`${waited} Run \`nightproof doctor\`.`);
    const reply = await within(this.#timeoutMs, late, outer, (signal) =>
      this.#patiently(url, { method, headers, body: content, signal }),
    );
    if (reply.status >= 300) throw refusal(this.url + path, reply);
    return reply.content;
  }

  /** Waits for a service that is returning from a purge. It has not acted on the request meanwhile. */
  async #patiently(url: string, request: Outgoing): Promise<Received> {
    let reply = await this.#exchange(url, request);
    while (reply.headers.has("Nightproof-Returning")) {
      await pause(PAUSE_MS, request.signal);
      reply = await this.#exchange(url, request).catch(() => reply);
    }
    return reply;
  }

  async #exchange(url: string, request: Outgoing): Promise<Received> {
    try {
      const reply = await this.#fetch(url, request);
      return { status: reply.status, headers: reply.headers, content: await reply.arrayBuffer() };
    } catch (cause) {
      const advice = url.startsWith("https:")
        ? "Check that it runs, and its certificate."
        : "Start it with `nightproof up`.";
      throw new UnreachableError(`Nightproof cannot be reached at ${this.url}. ${advice}`, { cause });
    }
  }
}

function queryString(query: object): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== null);
  const text = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return text && `?${text}`;
}

function encoded(body?: object): { type?: string; content?: string | ArrayBuffer } {
  if (!body) return {};
  if (body instanceof ArrayBuffer) return { type: "application/gzip", content: body };
  try {
    return { type: "application/json", content: JSON.stringify(body, wellFormed) };
  } catch (cause) {
    throw new NightproofError("The request cannot be written as JSON.", { cause });
  }
}

/** Cutting a JavaScript string can leave half an emoji, for which the service would refuse the whole request. */
function wellFormed(_name: string, value: unknown): unknown {
  return typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\uFFFD") : value;
}

function parsed(content: ArrayBuffer): unknown {
  return JSON.parse(new TextDecoder().decode(content));
}

function refusal(url: string, { status, content }: Received): ApiError {
  const Refusal = status === 404 ? NotFoundError : ApiError;
  try {
    const { message, field } = parsed(content) as { message?: unknown; field?: string | null };
    if (typeof message === "string") return new Refusal(status, message, field);
  } catch {
    // A proxy's page, or another program's.
  }
  return new Refusal(status, `${url} answered ${status}.`);
}
