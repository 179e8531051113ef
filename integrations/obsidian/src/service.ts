/** The service's routes for one vault. */

import type { Nightproof } from "nightproof-client";

export interface Mark {
  memory_id: string;
  review_id: string | null;
  state: "doubted" | "conflicting" | "accepted";
  line: number;
  start: number;
  end: number;
  quote: string;
  replacement: string | null;
  evidence: { quote: string; url: string | null; title: string | null }[];
}
export interface Parcel {
  notes: { path: string; text: string; saved_at: string }[];
  gone: string[];
  settings: Record<string, string>;
}
export interface Receipt {
  failed: { where: string; reason: string }[];
  ignored: { where: string; reason: string }[];
}

export class VaultService {
  constructor(
    readonly client: Nightproof,
    readonly folder: string,
    private readonly settings: () => Promise<Parcel["settings"]>,
  ) {}

  send(parcel: Parcel): Promise<Receipt> {
    return this.post("/v1/notes", { ...parcel, folder: this.folder });
  }

  async marks(path: string, text: string): Promise<Mark[]> {
    return (
      await this.post<{ results: Mark[] }>("/v1/notes/marks", {
        folder: this.folder,
        path,
        text,
        settings: await this.settings(),
      })
    ).results;
  }

  /** Resolves when the note's claims have been checked. */
  async check(path: string, signal: AbortSignal): Promise<void> {
    const { id } = await this.post<{ id: string }>("/v1/notes/check", {
      folder: this.folder,
      path,
      settings: await this.settings(),
    });
    await this.client.followSweep(id, { signal });
  }

  private post<T>(route: string, body: object): Promise<T> {
    return this.client.request("POST", route as "/v1/logins", { body }) as Promise<T>;
  }
}
