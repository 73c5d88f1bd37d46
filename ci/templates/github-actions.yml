# Gates libunwind or elfutils with unwindcheck. Copy it to .github/workflows/unwindcheck.yml in the unwinder's
# repository, fill in the two variables, and make "merge" a required check.
name: unwindcheck

on:
  pull_request:
  push:
    branches: [main, master]

permissions:
  contents: read

env:
  # Where unwindcheck is cloned from, and the commit or tag to use.
  UNWINDCHECK_REPOSITORY: ""
  UNWINDCHECK_REF: ""

jobs:
  shard:
    runs-on: ubuntu-latest
    container: debian:12
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    env:
      SHARD: ${{ matrix.shard }}
      SHARDS: ${{ strategy.job-total }}
    steps:
      - name: Get unwindcheck
        run: |
          apt-get update && apt-get install --yes --no-install-recommends ca-certificates git
          git clone --no-checkout "${UNWINDCHECK_REPOSITORY:?fill it in}" "$HOME/unwindcheck"
          git -C "$HOME/unwindcheck" checkout --quiet "${UNWINDCHECK_REF:?fill it in}"
      - uses: actions/checkout@v4
      # A new finding (status 1) is left for the merge to report. --html makes the shard keep its instructions.
      - name: Check
        run: |
          "$HOME/unwindcheck/ci/setup" checkout
          mkdir -p "$RUNNER_TEMP/shards"
          "$HOME/unwindcheck/ci/check" --source . --shard "$SHARD/$SHARDS" \
            --json "$RUNNER_TEMP/shards/$SHARD.json" --html "$RUNNER_TEMP/shard.html" || test $? = 1
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: ${{ runner.temp }}/shards
          overwrite: true

  merge:
    needs: shard
    # Also after a shard has failed: a required check that is skipped counts as passed.
    if: ${{ always() }}
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - name: Get unwindcheck
        run: |
          apt-get update && apt-get install --yes --no-install-recommends ca-certificates git
          git clone --no-checkout "${UNWINDCHECK_REPOSITORY:?fill it in}" "$HOME/unwindcheck"
          git -C "$HOME/unwindcheck" checkout --quiet "${UNWINDCHECK_REF:?fill it in}"
          "$HOME/unwindcheck/ci/build" unwindcheck
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: shards
          merge-multiple: true
      - name: Merge
        run: |
          mkdir -p report
          status=0
          "$HOME/unwindcheck/build/bin/unwindcheck" merge shards/*.json --json report/report.json \
            --junit report/junit.xml --markdown report/summary.md --html report/report.html || status=$?
          if [ -f report/summary.md ]; then cat report/summary.md >>"$GITHUB_STEP_SUMMARY"; fi
          exit "$status"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: report
          path: report
          overwrite: true
