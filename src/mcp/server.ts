import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import * as z from "zod";
import { packageVersion } from "../core/host/package.ts";
import { FACT_KINDS } from "../write/requests.ts";
import type * as library from "./jobs.ts";

/** The jobs are handed in, so that this chunk holds the SDK and no second copy of memlint. */
export async function serve(jobs: typeof library, root: string | undefined): Promise<void> {
  const server = new McpServer(
    { name: "memlint", version: packageVersion() },
    {
      instructions:
        "Project memory. Call status and recall before a task, add and close as you go, and log at the end. Leave gates to people.",
    },
  );

  // The SDK turns bad arguments, and anything that a job throws, into a tool error.
  const tool = <Shape extends z.ZodRawShape>(
    name: string,
    access: "reads" | "adds" | "changes",
    description: string,
    shape: Shape,
    run: (input: z.infer<z.ZodObject<Shape>>) => Promise<object>,
  ): void => {
    const annotations = {
      readOnlyHint: access === "reads",
      destructiveHint: access === "changes",
      openWorldHint: false,
    };
    const inputSchema: z.ZodType = z.strictObject(shape);
    server.registerTool(name, { description, inputSchema, annotations }, async (input) => {
      const result = await run(input as z.infer<z.ZodObject<Shape>>);
      return { content: [{ type: "text", text: JSON.stringify(result) }], structuredContent: { ...result } };
    });
  };
  const text = (description: string): z.ZodString => z.string().min(1).describe(description);
  const texts = (description: string): z.ZodOptional<z.ZodArray<z.ZodString>> =>
    z.array(z.string().min(1)).optional().describe(description);
  const flag = (description: string): z.ZodOptional<z.ZodBoolean> => z.boolean().optional().describe(description);
  const count = (description: string): z.ZodOptional<z.ZodInt> => z.int().min(1).optional().describe(description);
  const dryRun = flag("Return the diff and write nothing");

  tool(
    "status",
    "reads",
    "Health of the project's memory, open gaps, gates, the last log, and the one next step.",
    {},
    () => jobs.status({ root }),
  );
  tool(
    "recall",
    "reads",
    "The facts, decisions and logs that matter for a task, best first. With no arguments, what every task should know.",
    {
      words: z.string().optional().describe("What the task is about"),
      paths: texts("Files or folders that it touches"),
      limit: count("Most entries, 20 by default"),
      budget: count("Most tokens, 2000 by default"),
    },
    (input) => jobs.recall({ ...input, root }),
  );
  tool(
    "lint",
    "reads",
    "Check memory for broken links, decay, supersession and contradictions.",
    { rules: texts("Only these rules or families"), staged: flag("Check what would be committed") },
    (input) => jobs.lint({ ...input, root }),
  );
  tool(
    "trace",
    "reads",
    "What an item or a file serves, up to the Vision, and what serves it.",
    { target: text("An id, or a path in the project") },
    ({ target }) => jobs.trace(target, { root }),
  );
  tool(
    "review",
    "reads",
    "The review's report: what needs a person, progress, and the housekeeping that is due. It changes nothing.",
    {},
    () => jobs.planReview({ root }),
  );
  tool(
    "add",
    "adds",
    "Add a fact to memory, and get its id.",
    {
      kind: z.enum(FACT_KINDS),
      text: text("One or two sentences"),
      id: text("Lower-case words joined by hyphens; made from the text by default").optional(),
      serves: texts("Ids of what it serves; a gap serves the Vision by default"),
      verify: text("Its acceptance command").optional(),
      dryRun,
    },
    (input) => jobs.add({ ...input, root }),
  );
  tool(
    "close",
    "changes",
    "Tick an open thread or gap.",
    {
      id: text("The thread's id"),
      note: text("How it ended").optional(),
      dropped: flag("It was given up"),
      force: flag("Close a gap that open work serves, or that is not verified"),
      dryRun,
    },
    (input) => jobs.close({ ...input, root }),
  );
  tool(
    "supersede",
    "changes",
    "Mark a fact as no longer true, and list what was built on it.",
    {
      id: text("The old fact's id"),
      by: text("The id of the fact that replaces it").optional(),
      retarget: flag("Point the links to it at its successor"),
      dryRun,
    },
    (input) => jobs.supersede({ ...input, root }),
  );
  tool(
    "log",
    "adds",
    "Write this session's log. What was created, closed and superseded is worked out from git.",
    {
      summary: text("What the session did"),
      used: texts("Ids of the facts that it relied on"),
      agent: text("Who did the work").optional(),
      dryRun,
    },
    (input) => jobs.log({ ...input, root }),
  );

  await server.connect(new StdioServerTransport());
}
