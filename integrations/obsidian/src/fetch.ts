/** Obsidian's `requestUrl` as a `fetch`. The window's own would be stopped by CORS. */

import type { Fetch } from "nightproof-client";
import { requestUrl } from "obsidian";

export const obsidianFetch: Fetch = async (url, { method, headers, body }) => {
  const reply = await requestUrl({ url, method, headers, body, contentType: headers["Content-Type"], throw: false });
  const content = reply.arrayBuffer.byteLength ? reply.arrayBuffer : null;
  return new Response(content, { status: reply.status, headers: reply.headers });
};
