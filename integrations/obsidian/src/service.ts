/** The service's routes for one vault. */

import type { Nightproof, Schemas } from "nightproof-client";

export type Mark = Schemas["Mark"];
export type Parcel = Required<Pick<Schemas["SentNotes"], "notes" | "gone" | "settings">>;

export class VaultService {
  constructor(
    readonly client: Nightproof,
    readonly folder: string,
    private readonly settings: () => Promise<Parcel["settings"]>,
  ) {}

  send(parcel: Parcel): Promise<Schemas["Received"]> {
    return this.client.request("POST", "/v1/notes", { body: { ...parcel, folder: this.folder } });
  }

  async marks(path: string, text: string): Promise<Mark[]> {
    const body = { folder: this.folder, settings: await this.settings(), path, text };
    return (await this.client.request("POST", "/v1/notes/marks", { body })).results;
  }

  /** Resolves when the note's claims have been checked. */
  async check(path: string, signal: AbortSignal): Promise<void> {
    const body = { folder: this.folder, settings: await this.settings(), path };
    const { id } = await this.client.request("POST", "/v1/notes/check", { body, signal });
    await this.client.followSweep(id, { signal });
  }
}
