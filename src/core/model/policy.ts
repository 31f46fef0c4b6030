export const DEFAULT_POLICY = {
  working_window: 3,
  active_window: 8,
  archive_window: 20,
  thread_stale_window: 40,
  closed_narrative_max_lines: 150,
  review_every: 10,
  verify_invariants_every: 40,
  continuity_max_facts: 30,
  continuity_max_lines: 600,
  core_min_uses: 12,
  core_min_reviews: 5,
  enabled: false,
};

export type Policy = typeof DEFAULT_POLICY;
