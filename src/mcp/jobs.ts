/** What the server offers. `verify` is never among them, since it runs what it reads. */
export { lint } from "../lint/lint.ts";
export { recall } from "../recall/recall.ts";
export { planReview } from "../review/review.ts";
export { status } from "../status/status.ts";
export { trace } from "../trace/trace.ts";
export { log } from "../write/log.ts";
export { add, close, supersede } from "../write/writers.ts";
