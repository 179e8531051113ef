/** The TypeScript client of Nightproof. It runs wherever there is a `fetch`. */

import type { Schemas } from "./routes.js";

export type { Details, Message } from "./chat.js";
export { Nightproof, type Following, type Results } from "./client.js";
export type { ClientOptions } from "./connection.js";
export { ApiError, NightproofError, NotFoundError, UnreachableError } from "./errors.js";
export type { Body, Query, Reply, Schemas } from "./routes.js";
export type { Fetch, Outgoing } from "./transport.js";

export type Draft = Schemas["Draft"];
export type Memory = Schemas["Memory"];
export type Question = Schemas["Question"];
export type Recalled = Schemas["Recalled"];
export type Report = Schemas["Report"];
