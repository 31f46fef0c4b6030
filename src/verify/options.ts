export const tiers = ["minimal", "standard", "thorough", "full"] as const;
export type VerifyTier = (typeof tiers)[number];

/** What `.memlint.json` may set as well as the caller. Each key is the flag of the same name. */
export interface VerifySettings {
  tests?: string;
  regression?: string;
  reproduction?: string;
  lintHook?: string[];
  fixHook?: string;
  judgeHook?: string;
  setup?: string;
  maxAttempts?: number;
  k?: number;
  requireRed?: boolean;
  fanout?: number;
  jobs?: number;
  protect?: string[];
  allow?: string[];
  allowTestEdits?: boolean;
  via?: string;
  /** Seconds, per command. */
  timeout?: number;
  tier?: VerifyTier;
  envelope?: boolean;
}

/** Only the caller gives these: the hook can read the configuration, and a cloned file must not open up the machine. */
export interface VerifyFlags extends VerifySettings {
  holdout?: string;
  mount?: string[];
  allowUnsafeHost?: boolean;
}
