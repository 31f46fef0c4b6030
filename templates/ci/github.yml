name: { { name } }

on: [pull_request, push]

permissions:
  contents: read

jobs:
  memlint:
    if: github.event_name == 'pull_request' || github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Install memlint
        run: |
          {{install}}
      - name: Check what the change does to memory
        env:
          BEFORE: ${{ github.event.before }}
        run: |
          if [ -n "$GITHUB_BASE_REF" ]; then
            set -- --range "origin/$GITHUB_BASE_REF"
          elif git cat-file -e "$BEFORE^{commit}" 2>/dev/null; then
            set -- --range "$BEFORE"
          fi
          {{enter}}
          {{lint}} --format github "$@"
