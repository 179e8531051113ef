/**
 * Keeps the service in step with the vault. There is no queue to lose: each round compares the files with what was
 * last sent, so the catch-up at the start, an edit and a retry are all the same.
 */

import { ApiError } from "nightproof-client";
import type { Parcel, VaultService } from "../service.js";
import { batchesOf, changesOf, stampOf, type Change, type NoteFile } from "./changes.js";

/** Longer than the two seconds between Obsidian's saves, so that a half-typed sentence is not sent. */
const QUIET_MS = 5000;
const LONGEST_RETRY_MS = 300_000;
const STALE = "";

export interface Ledger {
  /** Where the notes went, and under which of the vault's settings. When it differs, all are sent again. */
  terms: string;
  sent: [path: string, stamp: string][];
}

export interface Shelf {
  files(): NoteFile[];
  read(path: string): Promise<string>;
  settings(): Promise<Parcel["settings"]>;
  load(): Ledger | null;
  save(ledger: Ledger): void;
}

export interface Listener {
  /** A round has ended, with this error or none. */
  ended(error?: unknown): void;
  sent(): void;
  refused(where: string, reason: string): void;
}

export class Outbox {
  private readonly sent: Map<string, string>;
  private readonly renamed = new Map<string, string>();
  private terms: string;
  private rounds: Promise<unknown> = Promise.resolve();
  private timer?: ReturnType<typeof setTimeout>;
  private failures = 0;
  private isStopped = false;

  constructor(
    private readonly service: Pick<VaultService, "send">,
    private readonly destination: string,
    private readonly shelf: Shelf,
    private readonly listener: Listener,
  ) {
    const ledger = shelf.load();
    this.sent = new Map(ledger?.sent);
    this.terms = ledger?.terms ?? "";
  }

  noteChange(): void {
    this.schedule(QUIET_MS);
  }

  noteRename(path: string, old: string): void {
    this.renamed.set(path, this.renamed.get(old) ?? old);
    this.renamed.delete(old);
    this.noteChange();
  }

  /** Sends what has changed. If that fails, it throws, and tries again later by itself. */
  flush(everything = false): Promise<void> {
    const round = this.rounds.then(async () => {
      try {
        await this.round(everything);
        this.failures = 0;
        if (!this.isStopped) this.listener.ended();
      } catch (error) {
        this.schedule(Math.min(QUIET_MS * 2 ** this.failures++, LONGEST_RETRY_MS));
        if (!this.isStopped) this.listener.ended(error);
        throw error;
      }
    });
    this.rounds = round.catch(() => undefined);
    return round;
  }

  stop(): void {
    this.isStopped = true;
    clearTimeout(this.timer);
  }

  private schedule(ms: number): void {
    clearTimeout(this.timer);
    if (!this.isStopped) this.timer = setTimeout(() => void this.flush().catch(() => undefined), ms);
  }

  private async round(everything: boolean): Promise<void> {
    const settings = await this.shelf.settings();
    const terms = JSON.stringify([this.destination, settings]);
    // Copied, because Obsidian changes a file's object in place.
    const files = this.shelf.files().map(({ path, stat }) => ({ path, stat: { ...stat } }));
    if (everything || terms !== this.terms) {
      for (const { path } of files) if (this.sent.has(path)) this.sent.set(path, STALE);
      this.terms = terms;
    }
    for (const batch of batchesOf(changesOf(files, this.sent, this.renamed))) await this.deliver(batch, settings);
  }

  private async deliver(changes: Change[], settings: Parcel["settings"]): Promise<void> {
    const { notes, ready } = await this.readAll(changes);
    if (this.isStopped || !ready.length) return;
    try {
      const { failed } = await this.service.send({ notes, gone: ready.flatMap(({ gone }) => gone ?? []), settings });
      for (const { where, reason } of failed) this.listener.refused(where, reason);
    } catch (error) {
      if (!isAboutNotes(error)) throw error;
      const [only] = ready;
      if (ready.length > 1) {
        // One note that is refused must not hold up the others for good.
        const half = Math.ceil(ready.length / 2);
        await this.deliver(ready.slice(0, half), settings);
        return this.deliver(ready.slice(half), settings);
      }
      this.listener.refused(only?.file?.path ?? only?.gone ?? "", error.message);
      // The old path of a refused note is still to be reported.
      if (only?.file && only.gone) {
        this.record([{ file: only.file }]);
        return this.deliver([{ gone: only.gone }], settings);
      }
    }
    this.record(ready);
  }

  /** A note that cannot be read is left for the next round. */
  private async readAll(changes: Change[]): Promise<{ notes: Parcel["notes"]; ready: Change[] }> {
    const notes: Parcel["notes"] = [];
    const ready: Change[] = [];
    for (const change of changes) {
      if (change.file) {
        const { path, stat } = change.file;
        const text = await this.shelf.read(path).catch(() => null);
        if (text === null) continue;
        notes.push({ path, text, saved_at: new Date(stat.mtime).toISOString() });
      }
      ready.push(change);
    }
    return { notes, ready };
  }

  private record(changes: Change[]): void {
    if (this.isStopped) return;
    for (const { file, gone } of changes) {
      if (gone) this.sent.delete(gone);
      if (file) {
        this.sent.set(file.path, stampOf(file));
        this.renamed.delete(file.path);
      }
    }
    this.shelf.save({ terms: this.terms, sent: [...this.sent] });
    this.listener.sent();
  }
}

function isAboutNotes(error: unknown): error is ApiError {
  return (
    error instanceof ApiError &&
    (error.status === 413 || (error.status === 422 && /^(notes|gone)\b/.test(error.field ?? "")))
  );
}
