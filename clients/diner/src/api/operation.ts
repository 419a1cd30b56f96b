export interface Operation<Data, Variables> {
  name: string;
  text: string;
  /** The SHA-256 of `text`. */
  hash: string;
  /** Never set: it carries the types. */
  types?: (variables: Variables) => Data;
}

export interface GraphqlError {
  message: string;
  extensions?: { code?: string };
}

export interface Result<Data> {
  data?: Data | null;
  errors?: GraphqlError[];
}
