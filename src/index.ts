export { lint } from "./app/lint.ts";
export type { LayerOptions, LintOptions } from "./app/options.ts";
export { type GraphOptions, loadGraph, trace } from "./app/trace.ts";
export { type VerifyOptions, type VerifyProgress, type VerifyResult, verify } from "./app/verify.ts";
export { MemlintError } from "./model/errors.ts";
export type { Finding, LintResult, Related, Severity, Summary } from "./model/finding.ts";
export type * from "./model/view.ts";
