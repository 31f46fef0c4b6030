/** What the server offers. `verify` is never among them, since it runs what it reads. */
export { lint } from "../app/lint.ts";
export { recall } from "../app/recall.ts";
export { log } from "../app/record.ts";
export { planReview } from "../app/review.ts";
export { status } from "../app/status.ts";
export { trace } from "../app/trace.ts";
export { add, close, supersede } from "../app/write.ts";
