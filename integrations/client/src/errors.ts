/** What a call can throw. Each message is one line that can be shown to a user. */

export class NightproofError extends Error {
  override name = "NightproofError";
}

/** No reply came. A write may be sent again: a repeat gets the first one's id. */
export class UnreachableError extends NightproofError {
  override name = "UnreachableError";
}

export class ApiError extends NightproofError {
  override name = "ApiError";

  constructor(
    readonly status: number,
    message: string,
    readonly field: string | null = null,
  ) {
    super(message);
  }
}

export class NotFoundError extends ApiError {
  override name = "NotFoundError";
}
