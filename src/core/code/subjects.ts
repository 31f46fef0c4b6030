/** The subject of a commit is shown and cached, and may hold a secret. This masks them in place, with one scan for all. */
export async function maskSubjects(commits: { subject: string }[]): Promise<void> {
  if (commits.length === 0) return;
  const { findSensitive } = await import("../secrets/scan.ts");
  const subjects = (await findSensitive(commits.map(({ subject }) => subject).join("\n"))).masked.split("\n");
  for (const [at, commit] of commits.entries()) commit.subject = subjects[at] ?? "";
}
