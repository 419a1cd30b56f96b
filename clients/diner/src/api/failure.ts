import type { RefusalFragment } from "@/generated/types";
import { t } from "@/lib/language";
import type { GraphqlError } from "./operation";

/** Anything that went wrong, in words for the diner. */
export class Failure extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly field: readonly string[] = [],
  ) {
    super(message);
  }

  /** Whether a mutation may have taken effect all the same. */
  get inDoubt(): boolean {
    return ["NETWORK", "UNAVAILABLE", "INTERNAL"].includes(this.code);
  }

  /** Whether a request's fate is still unknown. Being told to slow down says nothing of what was sent before. */
  leavesOpen(sentBefore: boolean): boolean {
    return this.inDoubt || (sentBefore && this.code === "RATE_LIMITED");
  }

  isAt(...names: string[]): boolean {
    return names.some((name) => this.field.includes(name));
  }
}

export const refused = ({ code, message, field }: RefusalFragment): Failure => new Failure(code, message, field ?? []);

export const invalid = (field: string, message: string): Failure => new Failure("INVALID_INPUT", message, [field]);

export const fromError = ({ message, extensions }: GraphqlError): Failure =>
  new Failure(extensions?.code ?? "INTERNAL", message);

export const unreachable = (): Failure =>
  new Failure("NETWORK", t("No connection. Check your network and try again.", "网络连接失败，请检查网络后重试。"));

export function asFailure(error: unknown): Failure {
  if (error instanceof Failure) return error;
  console.error(error);
  return new Failure("INTERNAL", t("Something went wrong. Please try again.", "出了点问题，请重试。"));
}
