{ { name } }:
  stage: test
  image: node:22
  needs: []
  variables:
    GIT_DEPTH: "0"
  before_script:
    - |
      {{install}}
  script:
    - |
      if [ -n "$CI_MERGE_REQUEST_DIFF_BASE_SHA" ]; then
        set -- --range "${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$CI_MERGE_REQUEST_DIFF_BASE_SHA}"
      elif [ "$CI_COMMIT_BRANCH" != "$CI_DEFAULT_BRANCH" ]; then
        git fetch --quiet origin "$CI_DEFAULT_BRANCH"
        set -- --range "$(git rev-parse FETCH_HEAD)"
      elif git cat-file -e "$CI_COMMIT_BEFORE_SHA^{commit}" 2>/dev/null; then
        set -- --range "$CI_COMMIT_BEFORE_SHA"
      fi
      # The first run writes the report. The second prints the findings and decides the job.
      {{lint}} --format gitlab --output "$CI_PROJECT_DIR/gl-code-quality-report.json" "$@" || true
      {{lint}} "$@"
  artifacts:
    when: always
    reports:
      codequality: gl-code-quality-report.json
