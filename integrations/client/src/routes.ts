/** What each route takes and gives, read from the generated schema. */

import type { components, paths } from "./schema.js";

export type Schemas = components["schemas"];
export type Method = "GET" | "POST" | "PATCH" | "DELETE";
export type Path<M extends Method> = {
  [P in keyof paths]: Lowercase<M> extends keyof paths[P] ? P : never;
}[keyof paths];

type Operation<M extends Method, P extends Path<M>> = paths[P][Lowercase<M> & keyof paths[P]];
type Json<T> = T extends { content: { "application/json": infer Content } } ? Content : never;
type Field<T, Name extends string> = Name extends keyof T ? NonNullable<T[Name]> : never;
type Part<Name extends string, T> = [T] extends [never]
  ? { [N in Name]?: never }
  : Partial<T> extends T
    ? { [N in Name]?: T }
    : { [N in Name]: T };

export type Body<M extends Method, P extends Path<M>> = Json<Field<Operation<M, P>, "requestBody">>;
export type Query<M extends Method, P extends Path<M>> = Field<Field<Operation<M, P>, "parameters">, "query">;
export type Reply<M extends Method, P extends Path<M>> =
  Operation<M, P> extends { responses: infer Replies } ? Json<Replies[keyof Replies]> : never;

export interface Abortable {
  signal?: AbortSignal;
}

export interface Scoped extends Abortable {
  /** Unset: the client's. */
  namespace?: string;
}

export type Call<M extends Method, P extends Path<M>> = Abortable & {
  /** False for a route that refuses a namespace. */
  scoped?: boolean;
} & Part<"path", Field<Field<Operation<M, P>, "parameters">, "path">> &
  Part<"query", Query<M, P>> &
  ([Body<M, P>] extends [never] ? { body?: never } : { body: Body<M, P> });

/** A request's fields, less those that a verb takes by position. */
export type Options<Fields, Taken extends keyof Fields = never> = Omit<Fields, Taken> & Abortable;
