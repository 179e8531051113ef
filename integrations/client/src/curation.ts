/** The verbs of someone who looks after the memories: rulings, undoing, trust, forgetting in bulk, and keys. */

import { Connection } from "./connection.js";
import { NightproofError } from "./errors.js";
import type { Abortable, Options, Query, Schemas } from "./routes.js";

type Previewed = Options<Schemas["Previewed"]>;

export class Curation extends Connection {
  /** The open questions, most worth an answer first. Without `limit`, one morning's. */
  async reviews({ signal, ...query }: Options<Query<"GET", "/v1/reviews">> = {}): Promise<Schemas["Question"][]> {
    return (await this.request("GET", "/v1/reviews", { query, signal })).results;
  }

  /** `text` goes with `correct`. `keep` names the memory that is right when a conflict is accepted. */
  rule(
    id: string,
    ruling: Schemas["Ruling"]["ruling"],
    { signal, ...fields }: Options<Schemas["Ruling"], "ruling"> = {},
  ): Promise<Schemas["Ruled"]> {
    return this.request("POST", "/v1/reviews/{review_id}", {
      path: { review_id: id },
      body: { ...fields, ruling },
      signal,
    });
  }

  /** Takes a memory out of force. Unlike `delete`, this can be undone. */
  retract(id: string, { signal, ...body }: Previewed = {}): Promise<Schemas["Ripple"]> {
    return this.request("POST", "/v1/memories/{memory_id}/retract", { path: { memory_id: id }, body, signal });
  }

  undo(id: string, { signal, ...body }: Previewed = {}): Promise<Schemas["Ripple"]> {
    return this.request("POST", "/v1/revisions/{revision_id}/undo", { path: { revision_id: id }, body, signal });
  }

  undoSweep(id: string, { signal, ...body }: Previewed = {}): Promise<Schemas["Ripple"]> {
    return this.request("POST", "/v1/sweeps/{sweep_id}/undo", { path: { sweep_id: id }, body, signal });
  }

  /** 0 is distrust. Null leaves the weight to the reputation table and to learning. */
  trust(id: string, weight: number | null, { signal, ...fields }: Previewed = {}): Promise<Schemas["Ripple"]> {
    return this.request("PATCH", "/v1/sources", { body: { ...fields, id, trust: weight }, signal });
  }

  /** Forgets a source for good, with its passages, its evidence and the memories that came from it. */
  deleteSource(id: string, { signal, ...fields }: Previewed = {}): Promise<Schemas["Forgotten"]> {
    return this.request("DELETE", "/v1/sources", { query: { ...fields, id }, signal });
  }

  /** Forgets a whole namespace for good, and returns how many memories it held. */
  async deleteAll(namespace: string, { signal }: Abortable = {}): Promise<number> {
    if (!namespace) throw new NightproofError("deleteAll needs the name of the namespace.");
    return (await this.request("DELETE", "/v1/namespaces", { query: { namespace }, signal })).memories;
  }

  /** Returns the secret, which is never shown again. Without `namespaces` it holds for all. */
  async addKey(name: string, role: Schemas["Grant"]["role"], namespaces?: string[]): Promise<string> {
    return (await this.request("POST", "/v1/keys", { body: { name, role, namespaces }, scoped: false })).key;
  }

  async listKeys(): Promise<Schemas["Key"][]> {
    return (await this.request("GET", "/v1/keys", { scoped: false })).results;
  }

  async revokeKey(name: string): Promise<void> {
    await this.request("DELETE", "/v1/keys", { query: { name }, scoped: false });
  }
}
