/** What differs between a vault and what was sent of it, in requests of a size that the service takes. */

const BATCH_NOTES = 100;
const BATCH_BYTES = 4 * 2 ** 20;

export interface NoteFile {
  path: string;
  stat: { mtime: number; size: number };
}

/** A note to send, a path that is gone, or both: a rename, which keeps its memories only within one request. */
export interface Change {
  file?: NoteFile;
  gone?: string;
}

export function stampOf({ stat }: NoteFile): string {
  return `${stat.mtime}:${stat.size}`;
}

/** `sent` has each path's stamp, and `renamed` each new path's old one. */
export function changesOf(
  files: readonly NoteFile[],
  sent: ReadonlyMap<string, string>,
  renamed: ReadonlyMap<string, string>,
): Change[] {
  const present = new Set(files.map(({ path }) => path));
  const gone = new Set([...sent.keys()].filter((path) => !present.has(path)));
  // A file keeps its stamp when it is moved, which finds the renames that were made while Obsidian was closed.
  const byStamp = new Map([...gone].map((path) => [sent.get(path), path]));
  const arrived = files
    .filter(({ path }) => !sent.has(path))
    .map((file): Change => {
      const old = renamed.get(file.path) ?? byStamp.get(stampOf(file));
      return old !== undefined && gone.delete(old) ? { file, gone: old } : { file };
    });
  const edited = files.filter((file) => sent.has(file.path) && sent.get(file.path) !== stampOf(file));
  return [...edited.map((file) => ({ file })), ...arrived, ...[...gone].map((path) => ({ gone: path }))];
}

export function batchesOf(changes: readonly Change[]): Change[][] {
  const batches: Change[][] = [];
  let bytes = 0;
  for (const change of changes) {
    const last = batches.at(-1);
    const size = change.file?.stat.size ?? 0;
    if (last && last.length < BATCH_NOTES && bytes + size <= BATCH_BYTES) {
      last.push(change);
      bytes += size;
    } else {
      batches.push([change]);
      bytes = size;
    }
  }
  return batches;
}
